// Command lanes translates the crowd's kernels from Go to AVX2 assembly that steers eight agents at once.
// Both paths thus have one source, and do the same operations in the same order.
//
// A kernel is a function marked //lanes:kernel. It takes up to three pointers, which must not overlap, and then the
// number of a lane, and may return a bool. Its twin, with AVX2 after the name, runs all the lanes and returns a bit
// for each. A kernel and what it calls may use:
//
//   - float32, int32, bool, and structs and arrays of them;
//   - fields behind its pointers: x[lane] is the lane's own, and a plain number is shared and only read;
//   - one slice, indexed by some x[lane], whose elements it only reads;
//   - if and else, of which both sides run, so that neither may index out of range;
//   - return at the end of a function, or of an if that is not in a loop or another if;
//   - range over a constant, which is unrolled;
//   - min and max, of anything but NaN, and the package's sqrt, abs and flip.
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
)

const output = "kernels_amd64.s"

func main() {
	text, err := translate(".")
	if err == nil {
		err = os.WriteFile(output, text, 0o666)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "lanes:", err)
		os.Exit(1)
	}
}

// source is a package with its types.
type source struct {
	types.Info
	files     *token.FileSet
	functions map[types.Object]*ast.FuncDecl
	kernels   []*ast.FuncDecl
}

func load(dir string) (*source, error) {
	pkg, err := build.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	s := &source{files: token.NewFileSet(), functions: map[types.Object]*ast.FuncDecl{}, Info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(s.files, filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// Kernels use no imports, so those are left unresolved. Other errors are the compiler's to report.
	_, _ = (&types.Config{Error: func(error) {}}).Check(pkg.Name, s.files, files, &s.Info)
	marks := func(c *ast.Comment) bool { return c.Text == "//lanes:kernel" }
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				s.functions[s.Defs[f.Name]] = f
				if f.Doc != nil && slices.ContainsFunc(f.Doc.List, marks) {
					s.kernels = append(s.kernels, f)
				}
			}
		}
	}
	return s, nil
}

// translate returns the assembly for the kernels of the package in dir.
func translate(dir string) (text []byte, err error) {
	s, err := load(dir)
	if err != nil {
		return nil, err
	}
	var t *tracer
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v: a kernel cannot do this: %v", s.files.Position(t.at), cause)
		}
	}()
	var out assembly
	for _, kernel := range s.kernels {
		t = &tracer{source: s, graph: newGraph(&out.constants)}
		t.trace(kernel)
		out.function(kernel.Name.Name+"AVX2", t.graph)
	}
	return out.bytes(), nil
}
