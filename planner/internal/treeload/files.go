package treeload

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// file is a tree file as it was read.
type file struct {
	name   string
	format document.Format
	text   []byte
	root   *document.Element // nil if it could not be read
}

// bundle is a file that was asked for, and after it all that it includes.
type bundle struct {
	fsys  fs.FS
	files []*file
	// partial is true if an include was refused.
	partial bool
	main    string // the name of its main tree, if it has one
}

func (b *bundle) top() *file { return b.files[0] }

// changed reports whether any file now reads otherwise. Times are no guide: some file systems have none.
func (b *bundle) changed(edits map[string]edit) bool {
	return slices.ContainsFunc(b.files, func(f *file) bool {
		text, err := textfile.Read(edited{b.fsys, edits}, f.name, MaxFileSize)
		return err != nil || !bytes.Equal(text, f.text)
	})
}

func (b *bundle) roots() (roots []*document.Element) {
	for _, f := range b.files {
		if f.root != nil {
			roots = append(roots, f.root)
		}
	}
	return roots
}

// readFile parses one file. A failure to open it is reported at the place that names it.
func readFile(fsys fs.FS, name string, namedAt bt.Position, report *document.Report) *file {
	f := &file{name: name}
	var err error
	f.format, err = document.FormatOf(name)
	if err == nil {
		f.text, err = textfile.Read(fsys, name, MaxFileSize)
	}
	if err == nil {
		f.root = document.Read(name, f.text, f.format, report)
		return f
	}
	var failure *fs.PathError
	message := err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		message = "there is no such file" + suggest.Hint(path.Base(name), neighbours(fsys, name))
	} else if errors.As(err, &failure) {
		message = failure.Err.Error()
	}
	if !strings.HasPrefix(message, name+":") {
		message = name + ": " + message
	}
	report.Add(namedAt, "%s", message)
	return f
}

func neighbours(fsys fs.FS, name string) (names []string) {
	entries, _ := fs.ReadDir(fsys, path.Dir(name)) // they only serve a hint
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

const tooManyEntries = "with this file there are over %d trees, keys and nodes of palettes"

func entriesOf(root *document.Element) int {
	return len(root.All(document.Tree)) + len(root.Entries(document.Keys)) + len(root.Entries(document.Palette))
}

// readBundle reads each file once, however often and in whatever cycle it is included.
func readBundle(fsys fs.FS, name string, report *document.Report) *bundle {
	name = path.Clean(name)
	b := &bundle{files: []*file{readFile(fsys, name, bt.Position{}, report)}}
	seen, size, entries := map[string]bool{name: true}, len(b.top().text), 0
	for i := 0; i < len(b.files); i++ {
		from := b.files[i]
		if from.root == nil {
			continue
		}
		entries += entriesOf(from.root)
		if entries > maxEntries {
			report.Add(from.root.At, tooManyEntries, maxEntries)
			b.files, b.top().root = b.files[:1], nil
			return b
		}
		for _, include := range from.root.All(document.Include) {
			name, ok := includedName(from.name, include, report)
			b.partial = b.partial || !ok
			if !ok || seen[name] {
				continue
			}
			f := readFile(fsys, name, include.At, report)
			size += len(f.text)
			if len(b.files) == maxFiles || size > maxTotalSize {
				report.Add(include.At, "with this include there are over %d files or %d bytes", maxFiles, maxTotalSize)
				b.partial = true
				return b
			}
			b.files, seen[name] = append(b.files, f), true
		}
	}
	return b
}

// includedName resolves an include against the folder of its file.
func includedName(from string, include *document.Element, report *document.Report) (string, bool) {
	typed := strings.ReplaceAll(strings.TrimSpace(include.Get("path")), `\`, "/")
	name := path.Join(path.Dir(from), typed)
	switch {
	case typed == "": // the reader has reported it
	case include.Get("ros_pkg") != "":
		report.Add(include.At, "ROS packages cannot be looked up; give the path from this file's folder")
	case path.IsAbs(typed) || strings.Index(typed, ":") == 1:
		report.Add(include.At, "the include %q is absolute; give the path from this file's folder", typed)
	case !fs.ValidPath(name):
		report.Add(include.At, "the include %q leaves the root folder that trees are loaded from", typed)
	default:
		return name, true
	}
	return "", false
}
