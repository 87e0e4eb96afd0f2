package treeload

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// StandIn is treefile.Loader.StandIn.
func (l *Loader) StandIn(fsys fs.FS, name string) error {
	b := l.newBatch()
	loaded := readBundle(fsys, name, &b.report)
	for _, f := range loaded.files {
		b.add(f)
	}
	var kinds []bt.Kind
	for _, root := range loaded.roots() {
		for _, model := range root.Entries(document.Palette) {
			if !model.Is(document.SubTree) && !tooWide(model, len(model.Children), &b.report) {
				kinds = append(kinds, kindOf(model, &b.report))
			}
		}
	}
	for _, k := range kinds {
		known := b.kinds[fold(k.Name)]
		if known != nil && known.Builtin && covers(known, k) {
			l.offerChoices(known, k)
			continue
		}
		if fold(k.Name) == "" || known != nil && !known.Builtin {
			continue
		}
		b.kinds[fold(k.Name)] = &k
		l.library.StandIn(k)
	}
	// The keys are not remembered as a file's: they stand for the game's, which a file may add to.
	b.trees, b.domains = nil, nil
	return l.apply(b, false)
}

// offerChoices passes on the choices that a palette's entry adds to a built-in node's.
func (l *Loader) offerChoices(known *bt.Kind, k bt.Kind) {
	for _, p := range k.Ports {
		own := portOf(known.Ports, p.Name)
		for _, choice := range p.Choices {
			if own != nil && l.OnChoice != nil && !slices.ContainsFunc(own.Choices, func(c string) bool { return fold(c) == fold(choice) }) {
				l.OnChoice(own.Name, choice)
			}
		}
	}
}

// covers reports whether a known kind takes whatever a palette's entry allows.
func covers(known *bt.Kind, k bt.Kind) bool {
	return known.Role == bt.RoleSubtree || (known.MaxChildren != 0 || k.Role <= bt.RoleCondition) &&
		!slices.ContainsFunc(k.Ports, func(p bt.Port) bool { return portOf(known.Ports, p.Name) == nil }) &&
		!slices.ContainsFunc(known.Ports, func(p bt.Port) bool { return p.Required && portOf(k.Ports, p.Name) == nil })
}

// roles has the kinds of BehaviorTree.CPP, and ours, which a palette gives as the role of an entry.
var roles = map[string]bt.Role{
	"action": bt.RoleTask, "control": bt.RoleComposite,
	"task": bt.RoleTask, "condition": bt.RoleCondition, "service": bt.RoleService, "decorator": bt.RoleDecorator, "composite": bt.RoleComposite,
}

func kindOf(model *document.Element, report *document.Report) bt.Kind {
	k := bt.Kind{Name: strings.TrimSpace(model.Get(document.ID)), Doc: model.Get("doc")}
	role := cmp.Or(model.Get("role"), model.Name)
	var known bool
	k.Role, known = roles[fold(role)]
	if !known {
		report.Add(model.At, "unknown kind of node %q%s", role, hintOrList(role, []string{"Action", "Condition", "Control", "Decorator", "Service", "SubTree"}))
	}
	k.MinChildren, _ = strconv.Atoi(model.Get("min_children")) // without them, the role's limits apply
	k.MaxChildren, _ = strconv.Atoi(model.Get("max_children"))
	for _, e := range model.Ports() {
		port := bt.Port{
			Name: strings.TrimSpace(e.Get("name")), Aliases: splitList(e.Get("aliases")), Required: fold(e.Get("required")) == "true",
			Default: e.Get("default"), Choices: splitList(e.Get("choices")), Doc: e.Text,
		}
		// A type of another library's, such as "double", takes any text.
		for t := bt.PortText; t <= bt.PortScript; t++ {
			if t.String() == fold(e.Get("type")) && (t != bt.PortChoice || port.Choices != nil) {
				port.Type = t
			}
		}
		if held, isKey := strings.CutSuffix(fold(e.Get("type")), " key"); isKey {
			port.Type, port.Key = bt.PortKey, keyType(held)
		}
		k.Ports = append(k.Ports, port)
	}
	return k
}
