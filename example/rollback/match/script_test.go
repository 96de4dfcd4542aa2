package match_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/internal/rig"
)

// output runs a command. A nil env is the environment of the test.
func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env = env
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &complaints)
	}
	return string(out)
}

func TestTheScriptPrintsTheSameSumsInWebAssembly(t *testing.T) {
	rig.SoakOnly(t, "it builds the script")
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("it needs Node.js")
	}
	program := filepath.Join(t.TempDir(), "script.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", program, "./testdata/script")
	root := strings.TrimSpace(output(t, nil, "go", "env", "GOROOT"))
	noEnv := []string{} // Go's loader has little room for one
	wantScript(t, output(t, noEnv, node, filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program))
}

// An int has 32 bits there, and 64 in WebAssembly.
func TestTheScriptPrintsTheSameSumsOn32Bits(t *testing.T) {
	rig.SoakOnly(t, "it builds the script")
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it needs a machine that can run linux/386")
	}
	wantScript(t, output(t, append(os.Environ(), "GOARCH=386"), "go", "run", "./testdata/script"))
}

func wantScript(t *testing.T, got string) {
	t.Helper()
	var want strings.Builder
	must(t, match.PlayScript(&want))
	if got != want.String() {
		t.Errorf("it prints\n%s\nbut on this platform\n%s", got, &want)
	}
}
