package docs_test

import (
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestEveryExportedEnumHasAString(t *testing.T) {
	t.Parallel()
	exports, noAPI := map[string]string{}, regexp.MustCompile(`/(internal|example|bench|cmd|docs)(/|$)`)
	list := []string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}
	for path := range strings.FieldsSeq(string(must(exec.Command("go", "list", "../...").Output()))) {
		if !noAPI.MatchString(path) {
			list = append(list, path)
		}
	}
	for line := range strings.Lines(string(must(exec.Command("go", list...).Output()))) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = export
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	constants := map[*types.Named]int{}
	for path := range exports {
		scope := must(compiled.Import(path)).Scope()
		for _, name := range scope.Names() {
			if c, ok := scope.Lookup(name).(*types.Const); ok && c.Exported() {
				// Constants of another public package's type, such as the states of a machine, do not make that an enum.
				enum, named := types.Unalias(c.Type()).(*types.Named)
				if named && c.Val().Kind() == constant.Int && (enum.Obj().Pkg() == c.Pkg() || exports[enum.Obj().Pkg().Path()] == "") {
					constants[enum]++
				}
			}
		}
	}
	for enum, count := range constants {
		if count > 1 && types.NewMethodSet(enum).Lookup(nil, "String") == nil {
			t.Errorf("%v has %d constants and no String method", enum, count)
		}
	}
	if len(constants) < 20 {
		t.Errorf("only %d enums were found", len(constants))
	}
}
