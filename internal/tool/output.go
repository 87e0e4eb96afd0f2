package tool

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/noumiso/noumiso/internal/atomicfile"
)

// Write replaces a file, in one step, with what encode produces.
func Write(name string, encode func(io.Writer) error) error {
	var content bytes.Buffer
	if err := encode(&content); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return atomicfile.Write(name, content.Bytes())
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
