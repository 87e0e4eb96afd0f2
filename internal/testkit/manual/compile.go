package manual

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Compiler type-checks snippets against the real packages.
//
// A snippet may use names that its page leaves to the reader. A file of givens declares those: first the imports and what
// all pages share, and then, after a line such as "// trees.md", what that page alone has.
type Compiler struct {
	files    *token.FileSet
	importer types.Importer
	shared   string
	byPage   map[string]string
}

// NewCompiler reads a file of givens.
func NewCompiler(t *testing.T, givens string) *Compiler {
	t.Helper()
	text, heading := Read(t, givens), regexp.MustCompile(`(?m)^// (\S+\.md)$`)
	sections := heading.Split(text, -1)
	c := &Compiler{files: token.NewFileSet(), shared: sections[0], byPage: map[string]string{}}
	for i, m := range heading.FindAllStringSubmatch(text, -1) {
		c.byPage[m[1]] = sections[i+1]
	}

	file, err := parser.ParseFile(c.files, givens, c.shared, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	list := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	for _, spec := range file.Imports {
		list.Args = append(list.Args, strings.Trim(spec.Path.Value, `"`))
	}
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = export
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	return c
}

// Check returns a snippet's mistakes, at their places in its page. It may leave a result unused.
func (c *Compiler) Check(b Block) error {
	format := "%s%s\nfunc _() {\n//line %s:%d\n%s}\n"
	if strings.HasPrefix(b.Text, "func ") {
		format = "%s%s\n//line %s:%d\n%s"
	}
	file, err := parser.ParseFile(c.files, "givens", fmt.Sprintf(format, c.shared, c.byPage[filepath.Base(b.Page)], b.Page, b.Line, b.Text), 0)
	if err != nil {
		return err
	}
	var mistakes []error
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if !strings.Contains(err.Error(), "and not used") {
			mistakes = append(mistakes, err)
		}
	}}
	_, _ = config.Check("snippet", c.files, []*ast.File{file}, nil) // Error has had every error
	return errors.Join(mistakes...)
}
