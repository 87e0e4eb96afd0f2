package treeload

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/noumiso/noumiso/internal/textfile"
)

// Sources is treefile.Loader.Sources.
func (l *Loader) Sources() (all []Source) {
	trees, listed := map[string][]string{}, map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(l.owners)) {
		trees[l.owners[name]] = append(trees[l.owners[name]], strings.TrimPrefix(name, domainOwner))
	}
	for _, loaded := range l.bundles {
		for _, f := range loaded.files {
			if !listed[f.name] {
				all, listed[f.name] = append(all, Source{f.name, string(f.text), trees[f.name]}), true
			}
		}
	}
	for _, t := range l.library.Trees() {
		if text, ok := l.built(t.Name()); ok {
			all = append(all, Source{builtName(t.Name()), text, []string{t.Name()}})
		}
	}
	return all
}

// Edit is treefile.Loader.Edit.
func (l *Loader) Edit(name, text string) error { return l.edit(name, text, false) }

// CheckEdit is treefile.Loader.CheckEdit.
func (l *Loader) CheckEdit(name, text string) error { return l.edit(name, text, true) }

func (l *Loader) edit(name, text string, dry bool) error {
	var touched []int
	b := l.newBatch()
	for i, old := range l.bundles {
		if holds(old.files, name) {
			touched = append(touched, i)
			b.edits[name] = edit{[]byte(text), original(old.fsys, name)}
			b.keepMain(b.read(old.fsys, old.top().name, false), old.main)
		}
	}
	if len(touched) == 0 {
		return l.editBuilt(name, text, dry)
	}
	if err := l.apply(b, dry); err != nil || dry {
		return err
	}
	b.remember()
	for k, i := range touched {
		l.bundles[i] = b.bundles[k]
	}
	return nil
}

// edit is the text that stands for a file, and what the file itself held when that was given.
type edit struct{ text, original []byte }

// edited is a file system in which each edited file reads as its edit, so long as it is itself unchanged.
type edited struct {
	base  fs.FS
	edits map[string]edit
}

func original(fsys fs.FS, name string) []byte {
	text, _ := textfile.Read(fsys, name, MaxFileSize) // a file that has gone can still be edited
	return text
}

func (e edited) Open(name string) (fs.File, error) {
	if ed, ok := e.edits[name]; ok {
		if bytes.Equal(original(e.base, name), ed.original) {
			return fstest.MapFS{name: {Data: ed.text}}.Open(name)
		}
		delete(e.edits, name) // or undoing the change to the file would bring the edit back
	}
	return e.base.Open(name)
}

// Source is a treefile.Source.
type Source struct {
	Name, Text string
	Trees      []string
}
