package treeload

import (
	"cmp"
	"errors"
	"io/fs"
	"path"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// Conversion is a treefile.Conversion.
type Conversion struct {
	Kinds      []bt.Kind
	Keys       *blackboard.Schema
	XMLVersion int
	OnWarning  func(at bt.Position, message string)
}

// Convert is treefile.Convert.
func Convert(fsys fs.FS, from, to string, c Conversion) ([]byte, error) {
	var report document.Report
	format, err := document.FormatOf(to)
	if err != nil {
		report.Add(bt.Position{File: to}, "%v", err)
	}
	f := readFile(fsys, path.Clean(from), bt.Position{}, &report)
	if f.root != nil && f.root.Domains != nil {
		report.Add(f.root.Domains[0].At, "domains cannot be converted; keep them in a file of their own, and include it")
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	v := newVocabulary(c.Kinds)
	v.learn(f.root)
	v.warnOfDoubts(f.root, cmp.Or(c.Keys, new(blackboard.Schema)), &report)
	switch {
	case format == document.XML && (f.format != document.XML || !f.root.CPP):
		exportFile(fsys, f, v, c.Keys, &report)
	case format != document.XML && f.format == document.XML:
		f.root.WalkNodes(v.dropFirstPortName)
	}
	switch c.XMLVersion {
	case 0:
	case 3:
		document.Downgrade(f.root, &report)
	case 4:
		document.Upgrade(f.root)
	default:
		report.Add(bt.Position{File: to}, "the XML has versions 3 and 4, not %d", c.XMLVersion)
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	text, err := document.Write(f.root, format)
	if err != nil && !errors.As(err, new(bt.Errors)) {
		err = bt.Errors{{At: bt.Position{File: from}, Message: err.Error()}}
	}
	for _, w := range report.Warnings() {
		if err == nil && c.OnWarning != nil {
			c.OnWarning(w.At, w.Message)
		}
	}
	return text, err
}

// dropFirstPortName writes a node's first port as a designer would, where that leaves no doubt about its meaning.
func (v vocabulary) dropFirstPortName(e *document.Element) {
	k := v.kind(e)
	if k == nil || len(k.Ports) == 0 || e.Is(document.Categories...) {
		return
	}
	first := k.Ports[0]
	name := first.Name
	if other, ok := exported[k.Name]; ok && k.Builtin && other.count != "" {
		name = other.count
	} else if !first.Required {
		return
	}
	if a := e.Attr(name); a != nil && a.Name == name && a.Value != "" {
		a.Name = document.FirstPort
	}
}

// exportFile rewrites f for XML, and warns of what BehaviorTree.CPP will not load or will run otherwise.
func exportFile(fsys fs.FS, f *file, v vocabulary, game *blackboard.Schema, report *document.Report) {
	x := &exporter{
		vocabulary: v, root: f.root, report: report, trees: map[string]*document.Element{}, arguments: map[string]map[string]bool{},
		keys: map[string]declaration{}, mentioned: map[string]bool{}, budget: bt.MaxText,
		given: map[[2]string]blackboard.Type{}, modelPorts: map[string][]bt.Port{},
	}
	if game != nil {
		for _, slot := range game.Slots() {
			d := declarationOf(slot)
			d.fallback = defaultOf(slot)
			x.keys[d.name] = d
		}
	}
	// Includes only tell of trees and keys, so their mistakes are passed over.
	var aside batch
	roots := readBundle(fsys, f.name, &aside.report).roots()
	roots = append([]*document.Element{f.root}, roots[min(1, len(roots)):]...)
	for _, root := range roots {
		v.learn(root)
		for _, e := range root.Entries(document.Keys) {
			if d, ok := aside.readKey(e); ok {
				d.fallback, d.scope = cmp.Or(d.fallback, x.keys[d.name].fallback), cmp.Or(d.scope, x.keys[d.name].scope)
				x.keys[d.name] = d
			}
		}
	}
	x.export(roots)
}
