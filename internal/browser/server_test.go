package browser

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

const checkout = "../.."

// serve runs the documented server on a free port, and returns its URL. It is built first and not
// started with go run, which would leave it behind when killed.
func serve(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "serve.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "./example/serve")
	build.Dir = checkout
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the server: %v\n%s", err, out)
	}

	server := exec.CommandContext(t.Context(), binary, "-port", "0")
	server.Dir, server.Stderr = checkout, os.Stderr
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it ends by being killed

	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url := address.FindString(lines.Text()); url != "" {
			return url
		}
	}
	t.Fatal("the server ended without printing a loopback address")
	return ""
}
