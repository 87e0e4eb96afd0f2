package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// input is a file as the library's loaders want it: a name within a root folder.
type input struct {
	fs.FS
	name string
	root string
}

// open roots a file at root. Without one, the root is the working folder if the file is below it, or else the file's own.
func open(file, root string) (input, error) {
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
		return input{}, fmt.Errorf("%s: the file is not below the root %s", file, root)
	default:
		root, name = filepath.Dir(file), filepath.Base(file)
	}
	if _, err := os.Stat(root); err != nil {
		return input{}, fmt.Errorf("%s: %w", file, cause(err))
	}
	return input{os.DirFS(root), filepath.ToSlash(name), filepath.Clean(root)}, nil
}

// path returns where a file within the root is.
func (in input) path(name string) string {
	if in.root == "." {
		return name
	}
	return strings.TrimSuffix(in.root, string(filepath.Separator)) + string(filepath.Separator) + name
}

// place puts the root before the name of a file that starts each line of a loader's error.
func (in input) place(err error) error {
	if err == nil {
		return nil
	}
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return fmt.Errorf("%s: %w", in.path(in.name), failure.Err)
	}
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		if lines[i] = in.path(line); strings.Contains(line, "leaves the root folder") {
			lines[i] += "; widen that with --root"
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

// cause strips the operation and the path from an error of package os.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// writeFile replaces a file in one step, so that a failure leaves the old one whole.
func writeFile(name string, content []byte) error {
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s: this is not a plain file, so it is left as it is", name)
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".noumiso-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	if old != nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	_, errWrite := draft.Write(content)
	if err = cmp.Or(err, errWrite, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%s: %w", name, cause(err)), os.Remove(draft.Name()))
	}
	return nil
}
