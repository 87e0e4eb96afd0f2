package mapfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav"
)

// The limits hold for a map and the files that it refers to, together.
const (
	maxBytes    = 160 << 20 // holds the largest grid in UTF-16, with room to spare
	maxCells    = 2 * nav.MaxSide * nav.MaxSide
	maxElements = 1 << 22
	maxDetails  = 1 << 22
	maxDepth    = 64
	maxName     = 1 << 10
)

func longName() error { return overLimit("the name is longer than the limit of %d bytes", maxName) }

// quota counts something that a small file could ask too much of.
type quota struct {
	used, limit int
	of          string
}

func (q *quota) take(n int) error {
	if n > q.limit-q.used {
		return overLimit("the map passes the limit of %d %s", q.limit, q.of)
	}
	q.used += n
	return nil
}

// reader reads one map and what it refers to.
type reader struct {
	fsys fs.FS
	name string

	bytes, cells, elements, details quota
}

func newReader(fsys fs.FS, name string) *reader {
	return &reader{
		fsys: fsys, name: name,
		bytes:    quota{limit: maxBytes, of: "bytes, over all its files"},
		cells:    quota{limit: maxCells, of: "cells, over all its layers"},
		elements: quota{limit: maxElements, of: "XML elements or JSON objects"},
		details:  quota{limit: maxDetails, of: "properties and points"},
	}
}

func (r *reader) document(name string) (*document, error) {
	text, err := textfile.Read(r.fsys, name, maxBytes)
	if err != nil {
		return nil, err
	}
	d := &document{name, text}
	return d, d.locate(r.bytes.take(len(text)), min(len(text), r.bytes.limit-r.bytes.used))
}

// resolve returns the name of a file that another refers to.
func resolve(from, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(from), reference)
	switch {
	case path.IsAbs(reference) || strings.Contains(reference, ":"):
		return "", errors.New("the path is absolute; make it relative to the file that names it")
	case !fs.ValidPath(name):
		return "", errors.New("the path leaves the root folder of the file system")
	}
	return name, nil
}

// follow decodes a file that the map refers to. Its errors leave the naming of that file to the caller.
func follow[T any](r *reader, name string) (*T, *place, error) {
	d, err := r.document(name)
	var failure *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, errors.New("there is no such file; put it there, or correct the path")
	case errors.As(err, &failure):
		return nil, nil, errors.New(failure.Err.Error())
	case err != nil && d == nil:
		return nil, nil, errors.New(strings.TrimSpace(strings.TrimPrefix(err.Error(), name+":")))
	case err != nil:
		return nil, nil, err
	}
	content := new(T)
	return content, d.root(), r.decode(d, content)
}

// fault is an error at a place in a file.
type fault struct {
	line, column int
	message      string
}

func (f *fault) Error() string { return fmt.Sprintf("%d:%d: %s", f.line, f.column, f.message) }

func faultAt(text []byte, offset int, message string) error {
	line, column := textfile.Position(text, min(max(offset, 0), len(text)))
	return &fault{line, column, message}
}

// inPart says which part of a file an error is about.
func inPart(kind, name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %q: %w", kind, shorten(name, 200), err)
}

// shorten cuts text for a message.
func shorten(text string, most int) string {
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}
