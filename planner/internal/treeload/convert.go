package treeload

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// Convert is treefile.Convert.
func Convert(fsys fs.FS, from, to string, kinds []bt.Kind, xmlVersion int) ([]byte, error) {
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
	v := newVocabulary(kinds)
	v.learn(f.root)
	switch {
	case format == document.XML && f.format != document.XML:
		v.export(f.root, &report)
	case format != document.XML && f.format == document.XML:
		f.root.WalkNodes(v.dropFirstPortName)
	}
	switch xmlVersion {
	case 0:
	case 3:
		document.Downgrade(f.root, &report)
	case 4:
		document.Upgrade(f.root)
	default:
		report.Add(bt.Position{File: to}, "the XML has versions 3 and 4, not %d", xmlVersion)
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	text, err := document.Write(f.root, format)
	if err != nil && !errors.As(err, new(bt.Errors)) {
		err = bt.Errors{{At: bt.Position{File: from}, Message: err.Error()}}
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

// exported has BehaviorTree.CPP's names for the nodes, and for their port "count", that we call otherwise.
var exported = map[string]struct{ name, count string }{
	"Selector":         {"Fallback", ""},
	"ReactiveSelector": {"ReactiveFallback", ""},
	"Repeat":           {"Repeat", "num_cycles"},
	"Retry":            {"RetryUntilSuccessful", "num_attempts"},
}

// export spells out what YAML leaves unsaid, in the words that BehaviorTree.CPP's editors know.
func (v vocabulary) export(root *document.Element, report *document.Report) {
	for _, t := range root.All(document.Tree) {
		wrapChildren(t)
	}
	root.Walk(func(e *document.Element) {
		if !v.nameFirstPort(e, report) {
			report.Add(e.At, "XML needs the name of the port that follows %q; name it, or give the node's palette", e.Name)
		}
	})
	root.WalkNodes(func(e *document.Element) {
		k := v.kinds[fold(e.Name)]
		if k == nil || v.models[fold(e.Name)] != nil && !k.Builtin {
			return
		}
		if k.Role == bt.RoleDecorator || k.Role == bt.RoleService {
			wrapChildren(e)
		}
		other, ok := exported[k.Name]
		if !ok || !k.Builtin {
			return
		}
		if e.Is(k.Name) && v.models[fold(e.Name)] == nil && v.kind(&document.Element{Name: other.name}) == k {
			e.Name = other.name
		}
		if other.count != "" && e.Attr(other.count) == nil {
			if e.Attr("count") == nil {
				e.Set("count", k.Ports[0].Default)
			}
			e.Attr("count").Name = other.count
		}
	})
}

// wrapChildren leaves e a single child.
func wrapChildren(e *document.Element) {
	if len(e.Children) > 1 {
		e.Children = []*document.Element{{Name: "Sequence", At: e.At, Children: slices.Clone(e.Children)}}
	}
}
