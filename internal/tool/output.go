package tool

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// WriteFile replaces a file in one step, so that a failure leaves the old one whole.
func WriteFile(name string, content []byte) error {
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

// Write is [WriteFile] for what encode produces.
func Write(name string, encode func(io.Writer) error) error {
	var content bytes.Buffer
	if err := encode(&content); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return WriteFile(name, content.Bytes())
}

// CheckOutput tells, before any long work, whether a file has a place to go. An empty name asks for no file.
func CheckOutput(name string) error {
	if name == "" {
		return nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", name)
	}
	if info, err := os.Stat(filepath.Dir(name)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", name, filepath.Dir(name))
	}
	return nil
}

// SamePath reports whether two names, neither empty, lead to one file, which need not exist.
func SamePath(a, b string) bool {
	fileA, errA := os.Stat(a)
	fileB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(fileA, fileB)
	}
	return a != "" && b != "" && filepath.Clean(a) == filepath.Clean(b)
}
