package treeload

import (
	"regexp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// exporter rewrites a YAML or JSON file so that BehaviorTree.CPP loads it and runs it alike. Whatever it cannot carry
// over is still written so that it means the same here, and is noted.
type exporter struct {
	vocabulary
	root   *document.Element
	report *document.Report

	trees     map[string]*document.Element  // of the file and its includes
	arguments map[string]map[string]bool    // the names that each tree may be given
	given     map[[2]string]blackboard.Type // by tree and name, where a call or a default tells
	keys      map[string]declaration
	mentioned map[string]bool // keys

	modelPorts map[string][]bt.Port // by folded name
	budget     int                  // nodes that may yet be searched
	tree       string               // the one at hand
}

// exported has BehaviorTree.CPP's names for the nodes, and for their port "count", that we call otherwise.
var exported = map[string]struct{ name, count string }{
	"Selector":         {"Fallback", ""},
	"ReactiveSelector": {"ReactiveFallback", ""},
	"Repeat":           {"Repeat", "num_cycles"},
	"Retry":            {"RetryUntilSuccessful", "num_attempts"},
}

// isNative reports whether BehaviorTree.CPP has the node built in.
func isNative(k *bt.Kind) bool {
	return k.Builtin && slices.ContainsFunc(namesOf(k.Name, k.Aliases), func(name string) bool { return slices.Contains(native, name) })
}

func (x *exporter) warn(at bt.Position, format string, args ...any) {
	x.report.Warn(at, format, args...)
}

func treeName(t *document.Element) string { return strings.TrimSpace(t.Get(document.ID)) }

// export rewrites the first of the roots. The others are its includes.
func (x *exporter) export(roots []*document.Element) {
	if entriesOf(x.root) > maxEntries {
		x.report.Add(x.root.At, tooManyEntries, maxEntries)
		return
	}
	x.root.Walk(func(e *document.Element) {
		if !x.nameFirstPort(e, x.report) {
			x.report.Add(e.At, "XML needs the name of the port that follows %q; name it, or give the node's palette", e.Name)
		}
	})
	x.survey(roots)
	for _, t := range x.root.All(document.Tree) {
		wrapChildren(t)
		x.tree = treeName(t)
		for _, top := range t.Children {
			x.node(top)
		}
	}
	if x.root.CPP { // it came from XML, so the rest is in place
		return
	}
	for _, include := range x.root.All(document.Include) {
		if format, _ := document.FormatOf(include.Get("path")); format != document.XML {
			x.warn(include.At, "BehaviorTree.CPP includes only XML; convert %s too, and include the result", include.Get("path"))
		}
	}
	x.startTrees(roots)
	x.renameTrees()
}

// node rewrites e and all below it.
func (x *exporter) node(e *document.Element) {
	if tooWide(e, len(e.Attrs), x.report) {
		return
	}
	k := x.kind(e)
	if k != nil && !k.Builtin && x.models[fold(*e.Kind())] != nil && x.root.CPP {
		k = nil // the file knows best
	}
	if x.trees[x.callee(e)] != nil && !e.Is(document.SubTree) && !x.root.CPP {
		e.Attrs = slices.Insert(e.Without(document.ID), 0, document.Attr{Name: document.ID, Value: x.callee(e), At: e.At})
		e.Name, k = document.SubTree, x.kinds[fold(document.SubTree)]
	}
	x.respell(e, k)
	if !x.root.CPP {
		x.ports(e, k)
	}
	for _, child := range e.Children {
		x.node(child)
	}
	if k != nil && k.Role != bt.RoleSubtree {
		x.reshape(e, k)
	}
}

// respell writes names as a palette has them, since BehaviorTree.CPP knows no other case, no prefix and no alias.
func (x *exporter) respell(e *document.Element, k *bt.Kind) {
	ports, name := x.portsOf(e), e.Kind()
	switch model := x.models[fold(*name)]; {
	case k != nil:
		*name = x.spelling(*name, k)
	case model != nil:
		*name = model.Get(document.ID)
	}
	for i, a := range e.Attrs {
		if port := portOf(ports, a.Name); port != nil {
			e.Attrs[i].Name = port.Name
		}
	}
	if k == nil || !k.Builtin {
		return
	}
	if strings.HasPrefix(*name, builtinPrefix) {
		x.warn(e.At, "BehaviorTree.CPP cannot tell %s from the game's own node or tree of that name; rename that", *name)
	}
	if count := exported[k.Name].count; count != "" {
		if e.Attr("count") == nil {
			e.Set("count", k.Ports[0].Default)
		}
		e.Attr("count").Name = count
	}
}

func (x *exporter) spelling(written string, k *bt.Kind) string {
	names := namesOf(k.Name, k.Aliases)
	i := slices.IndexFunc(names, func(name string) bool { return fold(name) == strings.TrimPrefix(fold(written), fold(builtinPrefix)) })
	if isNative(k) && x.models[fold(written)] == nil && x.root.Get(document.XMLVersion) == "4" {
		i = slices.IndexFunc(names, func(name string) bool { return slices.Contains(native, name) })
	}
	name := names[max(i, 0)]
	if k.Builtin && x.declared[name] && x.root.CPP {
		return builtinPrefix + name
	}
	return name
}

// reshape leaves a node with as many children as its entry in a palette allows.
func (x *exporter) reshape(e *document.Element, k *bt.Kind) {
	if k.Role == bt.RoleDecorator || k.Role == bt.RoleService {
		wrapChildren(e)
	}
	if x.root.CPP {
		return
	}
	x.warnOfSkips(e)
	childless := len(e.Children) == 0
	switch {
	case !k.Builtin:
	case k.Name == "If" || k.Name == "ScriptCondition":
		x.reshapeIf(e, k.Ports[0].Name)
		return
	case (k.Name == "IfThenElse" || k.Name == "WhileDoElse") && !childless && hasPrecondition(e.Children[0]):
		// These may not reset their first child, whose preconditions BehaviorTree.CPP then passes over. A Sequence does.
		e.Children[0] = &document.Element{Name: "Sequence", Children: []*document.Element{e.Children[0]}}
	case k.Name == "Chance" && childless:
		e.Children = []*document.Element{{Name: "AlwaysSuccess"}}
	case k.Name == "Transition" && childless:
		e.Children = []*document.Element{element("ScriptCondition", "code", "true")}
	case k.Name == "Slot" && childless:
		e.Children = []*document.Element{{Name: "AlwaysFailure"}}
	}
	switch category := categoryOf(*k); {
	case category == "Condition" && !childless:
		x.reshapeCondition(e, k)
	case category != "Condition" && category != "Action" && len(e.Children) == 0:
		x.warn(e.At, "BehaviorTree.CPP needs a child below %s", k.Name)
	}
}

func hasPrecondition(e *document.Element) bool {
	return slices.ContainsFunc(bt.CommonPorts(), func(p bt.Port) bool { return p.Type == bt.PortCondition && e.Attr(p.Name) != nil })
}

// mustGuard reports whether a condition aborts, or hides a node that looks up through it.
func (x *exporter) mustGuard(e *document.Element) bool {
	return !slices.Contains([]string{"", "none"}, fold(e.Get("abort"))) || len(e.Children) == 1 && x.isOwnDecorator(e.Children[0])
}

// reshapeCondition puts a condition before its children in a Sequence, where that means the same.
func (x *exporter) reshapeCondition(e *document.Element, k *bt.Kind) {
	if portOf(k.Ports, "abort") == nil || x.mustGuard(e) || x.passesSkip(e, 0) {
		x.warn(e.At, "BehaviorTree.CPP gives a condition no children; put %s before them in a ReactiveSequence", k.Name)
		return
	}
	test, own := &document.Element{Name: e.Name, At: e.At}, e.Without("abort", "notify")
	e.Name, e.Attrs, e.Children = "Sequence", nil, append([]*document.Element{test}, e.Children...)
	for _, a := range own {
		if portOf(bt.CommonPorts(), a.Name) != nil {
			e.Attrs = append(e.Attrs, a)
		} else {
			test.Attrs = append(test.Attrs, a)
		}
	}
}

// readsAgents matches a member or a call. With an agent missing, neither such a test nor its negation holds.
var readsAgents = regexp.MustCompile(`\.\pL|\pL\(`)

// reshapeIf writes an If with BehaviorTree.CPP's own nodes, where they can do its work.
func (x *exporter) reshapeIf(e *document.Element, port string) {
	test := e.Attr(port)
	switch {
	case test == nil:
	case x.mustGuard(e) || len(e.Children) > 0 && readsAgents.MatchString(test.Value):
		*e.Kind(), test.Name = "If", "condition"
		wrapChildren(e)
	case len(e.Children) == 0:
		*e.Kind(), test.Name = "ScriptCondition", "code"
		e.Attrs = e.Without("abort", "notify")
	default:
		// A Precondition would not test again after an abort.
		gate := &document.Element{Name: "Sequence", Children: e.Children}
		gate.Set("_failureIf", "!("+test.Value+")")
		*e.Kind(), e.Attrs = "Sequence", e.Without(port, "abort", "notify")
		if slices.ContainsFunc(e.Attrs, func(a document.Attr) bool { return portOf(bt.CommonPorts(), a.Name) != nil }) {
			e.Children = []*document.Element{gate}
		} else {
			e.Attrs = append(e.Attrs, gate.Attrs...)
		}
	}
}

// isOwnDecorator reports whether a node is, or may hide, a Weight, an observer or the like.
func (x *exporter) isOwnDecorator(e *document.Element) bool {
	for range bt.MaxDepth {
		k, next := x.kind(e), e.Children
		if callee := x.trees[x.callee(e)]; callee != nil {
			next = callee.Children
		} else if k == nil || k.Role == bt.RoleComposite {
			return false
		} else if k.Name == "Weight" || k.Name == "Score" || e.Attr("abort") != nil {
			return true
		}
		if len(next) != 1 {
			return false
		}
		e = next[0]
	}
	return false
}

// warnOfSkips notes where BehaviorTree.CPP mishandles a node that is skipped.
func (x *exporter) warnOfSkips(e *document.Element) {
	if e.Is("IfThenElse", "WhileDoElse") && len(e.Children) > 0 && x.maySkip(e.Children[0], 0) {
		x.warn(e.At, "BehaviorTree.CPP throws if the first child of %s is skipped", e.Name)
	}
	if a := e.Attr("_onHalted"); a != nil && x.passesSkip(e, 0) {
		x.warn(a.At, "BehaviorTree.CPP also runs _onHalted when all that is below this node is skipped")
	}
}

func (x *exporter) maySkip(e *document.Element, depth int) bool {
	return e.Attr("_skipIf") != nil || e.Attr("_while") != nil || fold(e.Get("else")) == "skipped" ||
		e.Is("RunOnce") && fold(e.Get("then_skip")) != "false" || x.passesSkip(e, depth)
}

// passesSkip reports whether a node may be skipped because its children are.
func (x *exporter) passesSkip(e *document.Element, depth int) bool {
	children, skips := e.Children, 0
	if callee := x.trees[x.callee(e)]; callee != nil {
		children = callee.Children
	}
	for _, child := range children {
		x.budget--
		if x.budget > 0 && depth < bt.MaxDepth && x.maySkip(child, depth+1) {
			skips++
		}
	}
	choosesOne := e.Is("IfThenElse", "WhileDoElse") || strings.HasPrefix(fold(e.Name), "switch")
	return skips > 0 && (choosesOne || skips == len(children))
}

// wrapChildren leaves e a single child.
func wrapChildren(e *document.Element) {
	if len(e.Children) > 1 {
		e.Children = []*document.Element{{Name: "Sequence", At: e.At, Children: slices.Clone(e.Children)}}
	}
}
