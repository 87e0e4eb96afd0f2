package cli

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/internal/atomicfile"
)

// WriteFile replaces a file in one step, so that a failure leaves the old one whole.
func WriteFile(name string, content []byte) error { return atomicfile.Write(name, content) }

// WritePNG is [WriteFile] for a picture.
func WritePNG(name string, p *draw.Picture) error {
	return writeEncoded(name, func(w io.Writer) error { return png.Encode(w, p.Image()) })
}

// WriteGIF is [WriteFile] for an animation.
func WriteGIF(name string, g *draw.GIF) error { return writeEncoded(name, g.Encode) }

func writeEncoded(name string, encode func(io.Writer) error) error {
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
