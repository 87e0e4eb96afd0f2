package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Input is a file as the library's loaders want it: a name within a root folder.
type Input struct {
	fs.FS
	Name string
	root string
}

// Open roots a file at root. Without one, the root is the working folder if the file is below it, or else the file's own.
func Open(file, root string) (Input, error) {
	within := func(folder string) (string, bool) {
		from, errFolder := filepath.Abs(folder)
		to, errFile := filepath.Abs(file)
		name, err := filepath.Rel(from, to)
		return name, cmp.Or(errFolder, errFile, err) == nil && filepath.IsLocal(name)
	}
	name, ok := within(cmp.Or(root, "."))
	switch {
	case ok:
		root = cmp.Or(root, ".")
	case root != "":
		return Input{}, fmt.Errorf("%s: the file is not below the root %s", file, root)
	default:
		root, name = filepath.Dir(file), filepath.Base(file)
	}
	if _, err := os.Stat(root); err != nil {
		return Input{}, fmt.Errorf("%s: %w", file, cause(err))
	}
	return Input{os.DirFS(root), filepath.ToSlash(name), filepath.Clean(root)}, nil
}

// Path returns where a file within the root is.
func (in Input) Path(name string) string {
	if in.root == "." {
		return name
	}
	return strings.TrimSuffix(in.root, string(filepath.Separator)) + string(filepath.Separator) + name
}

// Place puts the root before the name of a file that starts each line of a loader's error.
func (in Input) Place(err error) error {
	if err == nil {
		return nil
	}
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return fmt.Errorf("%s: %w", in.Path(in.Name), failure.Err)
	}
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = widen(in.Path(line))
	}
	return errors.New(strings.Join(lines, "\n"))
}

// widen adds the flag that mends a reference to a file outside the root.
func widen(message string) string {
	if strings.Contains(message, "leaves the root folder") {
		return message + "; widen that with --root"
	}
	return message
}

// cause strips the operation and the path from an error of package os.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }
