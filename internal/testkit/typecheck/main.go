// Command typecheck checks the nested modules against the root module where their other dependencies cannot be had.
//
//	go run ./internal/testkit/typecheck DIR...
//
// It tolerates the imports that the root module cannot supply, and nothing else. Run it in the root module,
// and name a folder before those that import it.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const root = "github.com/noumiso/noumiso"

var errAbsent = errors.New("it is absent here")

// absent reports whether an import is of a library that only the nested modules require.
func absent(importPath string) bool {
	return slices.ContainsFunc([]string{
		"github.com/yohamta/donburi", "github.com/quasilyte/gmath", "github.com/kelindar/tile", "github.com/hajimehoshi/ebiten/v2",
	}, func(module string) bool { return importPath == module || strings.HasPrefix(importPath, module+"/") })
}

func main() {
	if err := check(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type checker struct {
	files    *token.FileSet
	compiled types.Importer
	checked  map[string]*types.Package
	faults   []error
}

func check(dirs []string) error {
	c := &checker{files: token.NewFileSet(), checked: map[string]*types.Package{}}
	c.compiled = importer.ForCompiler(c.files, "gc", exportData)
	for _, dir := range dirs {
		pkg, err := build.ImportDir(dir, 0)
		if err != nil {
			return err
		}
		importPath := path.Join(root, filepath.ToSlash(dir))
		c.checkFiles(importPath, dir, slices.Concat(pkg.GoFiles, pkg.TestGoFiles))
		c.checkFiles(importPath+"_test", dir, pkg.XTestGoFiles)
	}
	return errors.Join(c.faults...)
}

func (c *checker) checkFiles(importPath, dir string, names []string) {
	var parsed []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(c.files, filepath.Join(dir, name), nil, 0)
		if err != nil {
			c.faults = append(c.faults, err)
			return
		}
		parsed = append(parsed, file)
	}
	var faults []error
	config, info := types.Config{Importer: c, Error: func(err error) { faults = append(faults, err) }}, &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	c.checked[importPath], _ = config.Check(importPath, c.files, parsed, info) // Error has had every error
	promoted := unknowable(parsed, info)
	for _, err := range faults {
		var fault types.Error
		if !strings.Contains(err.Error(), errAbsent.Error()) && (!errors.As(err, &fault) || !promoted[fault.Pos]) {
			c.faults = append(c.faults, err)
		}
	}
}

// unknowable returns the places of the names that are selected from a struct which embeds an absent type.
func unknowable(files []*ast.File, info *types.Info) map[token.Pos]bool {
	places := map[token.Pos]bool{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if s, ok := pointee(info.TypeOf(selector.X)).(*types.Struct); ok {
				for field := range s.Fields() {
					if field.Embedded() && pointee(field.Type()) == types.Typ[types.Invalid] {
						places[selector.Sel.Pos()] = true
					}
				}
			}
		}
	}
	return places
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil {
		return nil
	}
	return t.Underlying()
}

func (c *checker) Import(importPath string) (*types.Package, error) {
	if pkg := c.checked[importPath]; pkg != nil {
		return pkg, nil
	}
	if absent(importPath) {
		// With the right name, go/types keeps quiet about whatever is selected from the package.
		return types.NewPackage(importPath, path.Base(strings.TrimSuffix(importPath, "/v2"))), errAbsent
	}
	return c.compiled.Import(importPath)
}

func exportData(importPath string) (io.ReadCloser, error) {
	list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", importPath)
	list.Stderr = os.Stderr
	name, err := list.Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(name)))
}
