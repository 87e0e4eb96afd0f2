package treeload

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// BehaviorTree.CPP has no defaults, and throws on reading a key that was never written. So a converted tree starts with a
// node that gives each key its default, unless the program has set it. That node is dropped when the file is loaded here.

const preludeName = "defaults for BehaviorTree.CPP"

// startTrees names the main tree, and puts the prelude in each tree that runs by itself.
func (x *exporter) startTrees(roots []*document.Element) {
	called := map[string]bool{}
	for _, root := range roots {
		root.WalkNodes(func(e *document.Element) { called[x.callee(e)] = true })
	}
	main := strings.TrimSpace(x.root.Get(document.Main))
	prelude := x.prelude(len(roots) > 1)
	for _, t := range x.root.All(document.Tree) {
		name := treeName(t)
		if name != main && (called[name] || x.params[name] != nil) {
			continue
		}
		main = cmp.Or(main, name)
		if slices.ContainsFunc(x.paramPorts(name), func(p *document.Element) bool { return p.Get("default") != "" }) {
			x.warn(t.At, "BehaviorTree.CPP gives the main tree's parameters no defaults")
		}
		if prelude != nil && len(t.Children) == 1 {
			t.Children = []*document.Element{{Name: "Sequence", Children: []*document.Element{prelude, t.Children[0]}}}
		}
	}
	if main != "" && len(x.trees) > 1 {
		x.root.Set(document.Main, main)
	}
}

// prelude returns nil if no key needs one. With all, it covers the keys that this file does not mention too.
func (x *exporter) prelude(all bool) *document.Element {
	each := element("ParallelAll")
	for _, name := range slices.Sorted(maps.Keys(x.keys)) {
		d := x.keys[name]
		switch value := firstValue(d); {
		case !x.mentioned[name] && !all:
		case value != "" && expression.IsASCII(name):
			// A copy fails if its source has no value.
			each.Children = append(each.Children,
				element("SetBlackboard", "output_key", "_probe_"+name, "value", "{"+name+"}", "_onFailure", name+" := "+value))
		case d.fallback != "":
			x.warn(cmp.Or(d.at, x.root.At), "BehaviorTree.CPP cannot give the key %q its default; the program must set it", name)
		}
	}
	if len(each.Children) == 0 {
		return nil
	}
	once := element("RunOnce", "name", preludeName)
	once.Children = []*document.Element{{Name: "ForceSuccess", Children: []*document.Element{each}}}
	return once
}

// firstValue returns a key's default as a literal of BehaviorTree.CPP's scripts, or "" if they have none for it.
func firstValue(d declaration) string {
	switch d.typ {
	case blackboard.TypeBool:
		truth, _ := strconv.ParseBool(fold(d.fallback))
		return strconv.FormatBool(truth)
	case blackboard.TypeInt:
		v, _ := parseInt(d.fallback)
		return strconv.Itoa(v)
	case blackboard.TypeFloat:
		v, _ := parseNumber(d.fallback)
		return expression.Float(v)
	case blackboard.TypeName:
		if d.fallback == "" && len(d.choices) > 0 {
			d.fallback = d.choices[0]
		}
		if !strings.Contains(d.fallback, "'") {
			return "'" + d.fallback + "'"
		}
	}
	return ""
}

// dropPrelude takes a tree's prelude away, and the Sequence that was put round it.
func dropPrelude(t *document.Element) {
	if len(t.Children) != 1 {
		return
	}
	top := t.Children[0]
	if len(top.Children) < 2 || top.Children[0].Get("name") != preludeName {
		return
	}
	top.Children = top.Children[1:]
	if len(top.Children) == 1 && len(top.Attrs) == 0 {
		t.Children = top.Children
	}
}
