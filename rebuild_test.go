package noumiso_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Go compiles the methods of a generic type again in every package that can reach it through a field, exported or not.
// So one such field in the table slows every rebuild of every game.
func TestASmallGameCompilesFewInstantiations(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	const most = 320
	archive := strings.TrimSpace(goOutput(t, "list", "-export", "-f", "{{.Export}}", "./testdata/game"))
	var functions []string
	for line := range strings.Lines(goOutput(t, "tool", "nm", archive)) {
		if _, name, isCode := strings.Cut(line, " T "); isCode && strings.Contains(name, "[") && !strings.HasPrefix(name, "type:") {
			functions = append(functions, name)
		}
	}
	slices.Sort(functions)
	if len(functions) == 0 || len(functions) > most {
		t.Errorf("the game compiles %d instantiations, want 1 to %d:\n%s", len(functions), most, strings.Join(functions, ""))
	}
}

func goOutput(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}
