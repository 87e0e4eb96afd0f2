package treeload

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// passed returns the arguments of a call.
func passed(call *document.Element) []document.Attr {
	return slices.DeleteFunc(slices.Clone(call.Attrs), func(a document.Attr) bool { return !isPassed(a) })
}

func isPassed(a document.Attr) bool {
	return a.Name != document.ID && a.Name != "name" && !strings.HasPrefix(a.Name, "_") && strings.TrimSpace(a.Value) != ""
}

// survey finds the trees, and the names that each may be given.
func (x *exporter) survey(roots []*document.Element) {
	for _, root := range roots {
		for _, t := range root.All(document.Tree) {
			x.trees[treeName(t)], x.arguments[treeName(t)] = t, map[string]bool{}
		}
	}
	heirs := map[string][]string{} // the trees that see each one's arguments
	var give func(tree, name string)
	give = func(tree, name string) {
		if given := x.arguments[tree]; given != nil && !given[name] && len(given) < maxPorts {
			given[name] = true
			for _, heir := range heirs[tree] {
				give(heir, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(x.trees)) {
		x.trees[name].Walk(func(e *document.Element) {
			if remapsAll(e) {
				heirs[name] = append(heirs[name], x.callee(e))
			}
		})
	}
	for _, name := range slices.Sorted(maps.Keys(x.trees)) {
		for _, param := range x.paramPorts(name) {
			give(name, param.Get("name"))
			x.noteType(name, param.Get("name"), param.Get("default"))
		}
		x.trees[name].Walk(func(e *document.Element) {
			for _, a := range passed(e) {
				give(x.callee(e), a.Name)
				x.noteType(x.callee(e), a.Name, a.Value)
			}
		})
	}
}

// noteType learns a parameter's type from an argument. A float outweighs the rest.
func (x *exporter) noteType(tree, param, value string) {
	text, _ := unbrace(value)
	t, at := x.keys[text].typ, [2]string{tree, param}
	switch _, notInt := strconv.Atoi(text); {
	case notInt == nil:
		t = blackboard.TypeInt
	case isNumber(text):
		t = blackboard.TypeFloat
	case isBool(text):
		t = blackboard.TypeBool
	}
	if x.given[at] == 0 || t == blackboard.TypeFloat {
		x.given[at] = t
	}
}

func (x *exporter) paramPorts(tree string) []*document.Element {
	if model := x.params[tree]; model != nil {
		ports := model.Ports()
		return ports[:min(len(ports), maxPorts)]
	}
	return nil
}

// call rewrites a SubTree. Only with _autoremap does BehaviorTree.CPP let it see the agent's keys. It then drops the
// defaults of parameters, and shows the caller's arguments too, so both are spelled out.
func (x *exporter) call(e *document.Element) {
	callee, inherits, own := x.callee(e), remapsAll(e), x.arguments[x.tree]
	if x.trees[callee] == nil {
		x.warn(e.At, "BehaviorTree.CPP will need a tree %q, which is in none of these files", callee)
	}
	has := map[string]bool{}
	for i, a := range e.Attrs {
		has[a.Name] = true
		if isPassed(a) {
			x.argument(&e.Attrs[i], callee)
		} else if a.Name == "name" && x.arguments[callee]["name"] {
			x.warn(a.At, `BehaviorTree.CPP passes no argument called "name"; rename the parameter`)
		}
	}
	add := func(a document.Attr) { e.Attrs, has[a.Name] = append(e.Attrs, a), true }
	caller := x.tree
	x.tree = "" // what follows means the same in every caller
	for _, param := range x.paramPorts(callee) {
		name, fallback := param.Get("name"), param.Attr("default")
		if _, isKey := x.keys[name]; fallback == nil || has[name] || inherits && (own[name] || isKey) {
			continue
		}
		a := document.Attr{Name: name, Value: fallback.Value, At: e.At, ValueAt: fallback.ValueAt}
		if x.argument(&a, callee) {
			key, _ := unbrace(a.Value)
			a.Value = "{@" + strings.TrimPrefix(key, "@") + "}"
		}
		add(a)
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if _, isKey := x.keys[name]; isKey && !inherits && !has[name] {
			add(document.Attr{Name: name, Value: "{@" + name + "}"})
		}
	}
	x.tree = caller
	e.Set(document.AutoRemap, "true")
}

// expressive matches what makes an argument an expression rather than a word.
var expressive = regexp.MustCompile(`[-+*/%<>=!&|?(]`)

// argument rewrites one, and reports whether it is a key.
func (x *exporter) argument(a *document.Attr, callee string) bool {
	text, braced := unbrace(a.Value)
	_, isKey := x.keys[text]
	_, notPoint := parsePoint(text)
	uses := x.usesOf(callee, a.Name, map[[2]string]bool{})
	takes := func(types ...bt.PortType) bool {
		return slices.ContainsFunc(uses, func(p *bt.Port) bool { return slices.Contains(types, p.Type) })
	}
	needsKey := takes(bt.PortKey, bt.PortNumber, bt.PortPlace) && fold(text) != "self" && !takes(bt.PortText)
	unquoted, notQuoted := strconv.Unquote(strings.ReplaceAll(text, "'", `"`))
	switch {
	case isNumber(text) || isBool(text):
		if !isNumber(text) && !takes(bt.PortText) { // a word would be no bool to a script
			a.Value = zeroOrOne(fold(text) == "true")
		}
		// BehaviorTree.CPP makes it an int or a double, and then refuses it to a port of another type.
		if i := slices.IndexFunc(uses, func(p *bt.Port) bool { return p.Type != bt.PortText && p.Type != bt.PortNumber || isNotInt(p) }); i >= 0 {
			x.warn(a.ValueAt, "BehaviorTree.CPP cannot pass a literal number on to the port %s; pass a key", uses[i].Name)
		}
	case (braced || isKey || x.arguments[x.tree][text] || needsKey) && x.braceKey(a):
		return true
	case notQuoted == nil && !takes(bt.PortText) && !x.isKeyOrLiteral(unquoted):
		a.Value = unquoted
	case notPoint != nil && (braced || notQuoted == nil || expressive.MatchString(text) && !takes(bt.PortText, bt.PortChoice)):
		x.warn(a.ValueAt, "BehaviorTree.CPP takes a literal or a key for an argument, but no expression; work it out in a Script")
	}
	return false
}

func isBool(text string) bool { return fold(text) == "true" || fold(text) == "false" }

func isNotInt(p *bt.Port) bool {
	return strings.HasSuffix(p.Name, "msec") || strings.HasPrefix(p.Name, "case_")
}

// isKeyOrLiteral reports whether a text would be more than a word without its quotes.
func (x *exporter) isKeyOrLiteral(text string) bool {
	_, isKey := x.keys[text]
	return isKey || x.arguments[x.tree][text] || !document.IsIdentifier(text)
}

// usesOf lists the ports that a parameter fills as a whole, in its tree or further down.
func (x *exporter) usesOf(tree, param string, seen map[[2]string]bool) (ports []*bt.Port) {
	if x.trees[tree] == nil || seen[[2]string{tree, param}] {
		return nil
	}
	seen[[2]string{tree, param}] = true
	x.trees[tree].Walk(func(e *document.Element) {
		x.budget -= 1 + len(e.Attrs)
		if x.budget < 0 {
			return
		}
		callee := x.callee(e)
		if remapsAll(e) && e.Attr(param) == nil {
			ports = append(ports, x.usesOf(callee, param, seen)...)
		}
		for _, a := range e.Attrs {
			name, braced := unbrace(a.Value)
			if name != param && (name != "=" || a.Name != param) {
				continue
			}
			ports = append(ports, x.usesOf(callee, a.Name, seen)...)
			port := portOf(x.portsOf(e), a.Name)
			if port != nil && port.Type < bt.PortCondition && (braced || port.Type != bt.PortText) && !e.Is("SetBlackboard") {
				ports = append(ports, port)
			}
		}
	})
	return ports
}

var notInName = regexp.MustCompile(`[\x00-\x20\x7f<>&"'/\\:*?|.]`)

// renameTrees gives each tree a name that BehaviorTree.CPP allows: none with punctuation, and no node's.
func (x *exporter) renameTrees() {
	renamed, taken := map[string]string{}, map[string]bool{}
	for _, old := range slices.Sorted(maps.Keys(x.trees)) {
		name := notInName.ReplaceAllString(old, "_")
		for x.isReserved(name) || name != old && (x.trees[name] != nil || taken[name]) {
			name += "_"
		}
		// A tree of another file keeps its name until that file is converted.
		if t := x.trees[old]; name != old && slices.Contains(x.root.Children, t) {
			renamed[old], taken[name] = name, true
			x.warn(t.At, "BehaviorTree.CPP allows no tree called %q, so it is written as %q", old, name)
			t.Set(document.Formerly, strings.Join(append([]string{old}, splitList(t.Get(document.Formerly))...), ", "))
		}
	}
	labels := map[*document.Element]map[string]bool{}
	for _, section := range x.root.Children {
		labels[section] = map[string]bool{}
		section.Walk(func(e *document.Element) {
			if name := renamed[treeName(e)]; name != "" && e.Is(document.Tree, document.SubTree) {
				e.Set(document.ID, name)
			}
			if label := e.Attr("name"); label != nil && e.Is(document.SubTree) {
				if labels[section][label.Value] {
					x.warn(label.At, "BehaviorTree.CPP needs the SubTree nodes of a tree to have different names")
				}
				labels[section][label.Value] = true
			}
		})
	}
	if name := renamed[strings.TrimSpace(x.root.Get(document.Main))]; name != "" {
		x.root.Set(document.Main, name)
	}
}

// unbuilt are the nodes that BehaviorTree.CPP has and we do not, and the names that it keeps for itself.
var unbuilt = strings.Fields(`AsyncFallback AsyncSequence LoopBool LoopDouble LoopInt LoopString SkipUnlessUpdated TryCatch
	WaitValueUpdate WasEntryUpdated Root root`)

func (x *exporter) isReserved(name string) bool {
	k := x.kinds[fold(name)]
	return k != nil && slices.Contains(namesOf(k.Name, k.Aliases), name) || slices.Contains(unbuilt, name)
}
