package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A user copies a scene into their own module, where Go refuses internal packages. A scene also leaves out cmd/cli,
// which is no part of the API. Files are parsed one by one, so that build tags hide none.
func TestExamplesImportOnlyThePublicAPI(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			folders := strings.Split(strings.Trim(imported.Path.Value, `"`), "/")
			if slices.Contains(folders, "internal") || file.Name.Name != "main" && slices.Contains(folders, "cmd") {
				t.Errorf("%s must not import %s", name, imported.Path.Value)
			}
		}
		checked++
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d files were checked: %v", checked, err)
	}
}
