package browser

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
)

const checkout = "../.."

// The tests share one server, since it takes seconds to build the games. It holds no state.
var (
	sharedServer = sync.OnceValues(startSharedServer)
	serverDir    string
	serverCmd    *exec.Cmd
)

// serve returns the URL of the documented server, which runs on a free port.
func serve(t *testing.T) string {
	t.Helper()
	url, err := sharedServer()
	if err != nil {
		t.Fatal(err)
	}
	return url
}

// startSharedServer builds the server first. Started with go run, it would stay behind when killed.
func startSharedServer() (url string, err error) {
	serverDir, err = os.MkdirTemp("", "toki-serve")
	if err != nil {
		return "", err
	}
	binary := filepath.Join(serverDir, "serve.exe")
	build := exec.Command("go", "build", "-o", binary, "./example/serve")
	build.Dir = checkout
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the server: %w\n%s", err, out)
	}

	server := exec.Command(binary, "-port", "0")
	server.Dir = checkout
	server.Stderr = os.Stderr
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return "", err
	}
	serverCmd = server

	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url := address.FindString(lines.Text()); url != "" {
			return url, nil
		}
	}
	return "", errors.New("the server ended without printing a loopback address")
}

func stopSharedServer() {
	if serverCmd != nil {
		_ = serverCmd.Process.Kill() // it may have ended already
		_ = serverCmd.Wait()
	}
	_ = os.RemoveAll(serverDir) // no result depends on it
}
