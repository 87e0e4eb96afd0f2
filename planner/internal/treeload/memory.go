package treeload

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// memory is what earlier loads have left.
type memory struct {
	bundles []*bundle
	keys    map[string]declaration // those that files have declared
	owners  map[string]string      // the file that defines each tree, or "" if one did once
	edits   map[string]edit        // by file
}

func holds(files []*file, name string) bool {
	return slices.ContainsFunc(files, func(f *file) bool { return f.name == name })
}

// isElsewhere reports whether a file is no part of the batch, and stays loaded after it.
func (b *batch) isElsewhere(name string) bool {
	return name != "" && !holds(b.files, name) && slices.ContainsFunc(b.memory.bundles, func(old *bundle) bool {
		replaced := slices.ContainsFunc(b.bundles, func(fresh *bundle) bool { return fresh.top().name == old.top().name })
		return !replaced && holds(old.files, name)
	})
}

// keepMain refuses a reload that would leave agents on another tree than the file means them to run.
func (b *batch) keepMain(loaded *bundle, main string) {
	root := loaded.top().root
	loaded.main = main
	switch t := b.byName[main]; {
	case root == nil || main == "" || t == nil && b.incomplete:
	case t == nil:
		b.report.Add(root.At, "the tree %q is gone, but agents may be running it; give it back its name", main)
	case !slices.Contains([]string{"", main}, strings.TrimSpace(root.Get(document.Main))):
		b.report.Add(root.Attr(document.Main).ValueAt, "the main tree has been loaded as %q; restart the game to change that", main)
	default:
		t.runs = true
	}
}

// remember records a batch that has been loaded. What its files have dropped is free for others to take up.
func (b *batch) remember() {
	b.memory.edits = b.edits
	for name, d := range b.keys {
		if holds(b.files, d.at.File) {
			d.at = bt.Position{}
			b.keys[name] = d
		}
	}
	for name, owner := range b.owners {
		if holds(b.files, owner) {
			b.owners[name] = ""
		}
	}
	for _, d := range b.declarations {
		b.keys[d.name] = d
	}
	for _, t := range b.trees {
		b.owners[t.name] = t.file.name
	}
	for _, d := range b.domains {
		b.owners[domainOwner+d.Name] = d.At.File
	}
	for _, loaded := range b.bundles {
		for _, f := range loaded.files {
			f.root = nil // only the text is needed, to tell a change
		}
	}
}
