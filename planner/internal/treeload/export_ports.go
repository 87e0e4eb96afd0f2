package treeload

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// ports rewrites the values of a node, whose kind is nil if it is unknown.
func (x *exporter) ports(e *document.Element, k *bt.Kind) {
	builtin, ports := k != nil && isNative(k), x.portsOf(e)
	for i := range e.Attrs {
		a := &e.Attrs[i]
		port := portOf(ports, a.Name)
		switch {
		case port == nil:
		case port.Type == bt.PortCondition:
			x.translate(a, expression.Translator.Condition)
		case port.Type == bt.PortScript:
			x.translate(a, expression.Translator.Script)
		case builtin && e.Is("SetBlackboard", "UnsetBlackboard", document.SubTree):
		case builtin && strings.HasPrefix(a.Name, "case_"):
			x.switchCase(a, e)
		default:
			x.value(a, port)
		}
	}
	// An empty port is one that is not given, but BehaviorTree.CPP would try to read it.
	e.Attrs = slices.DeleteFunc(e.Attrs, func(a document.Attr) bool { return k != nil && strings.TrimSpace(a.Value) == "" })
	switch {
	case !builtin:
	case e.Is(document.SubTree):
		x.call(e)
	case e.Is("SetBlackboard"):
		x.assignment(e)
	case e.Is("UnsetBlackboard"):
		x.warn(e.At, "BehaviorTree.CPP has no defaults, so it cannot read a key after UnsetBlackboard; assign the default instead")
	default:
		x.wholeNumbers(e, k)
	}
}

func (x *exporter) portsOf(e *document.Element) []bt.Port {
	name := fold(*e.Kind())
	switch k, model := x.kind(e), x.models[name]; {
	case k != nil:
		return append(bt.CommonPorts(), k.Ports...)
	case model == nil || len(model.Children) > maxPorts:
		return bt.CommonPorts()
	case x.modelPorts[name] == nil:
		x.modelPorts[name] = append(bt.CommonPorts(), kindOf(model, new(document.Report)).Ports...)
	}
	return x.modelPorts[name]
}

// key notes a name that the tree at hand reads or writes, and returns how to write it and its type, if that is known.
func (x *exporter) key(at bt.Position, name string) (string, blackboard.Type) {
	name, fromRoot := strings.CutPrefix(name, "@")
	d, known := x.keys[name]
	isArgument := x.arguments[x.tree][name] && !fromRoot
	switch {
	case x.mentioned[name], name == expression.Self && !known:
	case !known && !isArgument:
		x.warn(at, "the key %q is not declared, so it gets no first value in BehaviorTree.CPP; declare it, or give the game's palette", name)
	case d.scope != blackboard.Own:
		x.warn(at, "BehaviorTree.CPP does not share the key %q between agents", name)
	}
	x.mentioned[name] = x.mentioned[name] || known || !isArgument
	switch {
	case isArgument:
		return name, x.given[[2]string{x.tree, name}]
	case fromRoot || strings.HasPrefix(name, "_"): // which _autoremap leaves out
		return "@" + name, d.typ
	}
	return name, d.typ
}

func (x *exporter) translator(at bt.Position) expression.Translator {
	return expression.Translator{
		Key:   func(name string) (string, blackboard.Type) { return x.key(at, strings.Replace(name, rootMark, "@", 1)) },
		Lacks: func(what string) { x.warn(at, "BehaviorTree.CPP's scripts lack %s", what) },
		Copies: func(to, from string) {
			t, okTo := x.keys[to]
			f, okFrom := x.keys[from]
			if okTo && okFrom && firstValue(t) != firstValue(f) {
				x.warn(at, "while %q is unset this unsets %q, but BehaviorTree.CPP copies the default; give both the same one", from, to)
			}
		},
	}
}

// rootMark stands for the "@" of a name while its source is parsed.
const rootMark = "__root_"

func (x *exporter) translate(a *document.Attr, how func(expression.Translator, string) (string, error)) {
	source, _ := unbrace(a.Value)
	if source == "" {
		return
	}
	text, err := how(x.translator(a.ValueAt), expression.MarkRoots(source, rootMark))
	if err != nil {
		x.warn(a.ValueAt, "this is left as it is: %v", err)
		return
	}
	a.Value = text
}

// braceKey puts braces round a value that is one name, and reports whether it is.
func (x *exporter) braceKey(a *document.Attr) bool {
	name, _ := unbrace(a.Value)
	if name == "=" {
		name = a.Name
	}
	if !document.IsIdentifier(strings.TrimPrefix(name, "@")) {
		return false
	}
	name, _ = x.key(a.ValueAt, name)
	a.Value = "{" + name + "}"
	return true
}

func (x *exporter) value(a *document.Attr, port *bt.Port) {
	text, braced := unbrace(a.Value)
	switch {
	case text == "":
	case port.Type == bt.PortNumber && isNumber(text):
		a.Value = text
	case port.Type == bt.PortNumber && !x.braceKey(a):
		x.warn(a.ValueAt, "BehaviorTree.CPP takes a number or a key in a port, but no expression; work it out in a Script")
	case port.Type == bt.PortKey, port.Type == bt.PortPlace && fold(text) != "self", braced:
		x.braceKey(a)
	case port.Type == bt.PortFlag:
		if v, err := strconv.ParseBool(fold(text)); err == nil {
			a.Value = strconv.FormatBool(v)
		}
	case port.Type == bt.PortChoice:
		if i := slices.IndexFunc(port.Choices, func(c string) bool { return fold(c) == fold(text) }); i >= 0 {
			a.Value = port.Choices[i]
		}
	}
}

// wholeNumbers rewrites the numbers of one of BehaviorTree.CPP's own nodes, which are all integers.
func (x *exporter) wholeNumbers(e *document.Element, k *bt.Kind) {
	if seconds := e.Attr("seconds"); k.Name == "Delay" && seconds != nil && isNumber(seconds.Value) {
		v, _ := parseNumber(seconds.Value)
		seconds.Name, seconds.Value = "delay_msec", strconv.FormatFloat(v*1000, 'g', 12, 64)
	}
	for i, a := range e.Attrs {
		port := portOf(k.Ports, a.Name)
		v, err := parseNumber(a.Value)
		switch {
		case port == nil || port.Type != bt.PortNumber:
		case k.Name == "Delay" && a.Name != "delay_msec":
			x.warn(a.At, "BehaviorTree.CPP's Delay has only the port delay_msec")
		case err != nil:
		case v != math.Trunc(v) || math.Abs(v) > math.MaxInt32:
			x.warn(a.ValueAt, "BehaviorTree.CPP takes only a whole number of 32 bits for %s", a.Name)
		default:
			e.Attrs[i].Value = strconv.Itoa(int(v))
		}
	}
}

// typeOfKey returns the type of the key that a port names, or 0.
func (x *exporter) typeOfKey(port string) blackboard.Type {
	name, _ := unbrace(port)
	if x.arguments[x.tree][name] {
		return x.given[[2]string{x.tree, name}]
	}
	return x.keys[strings.TrimPrefix(name, "@")].typ
}

// switchCase writes a case as BehaviorTree.CPP would print the key's value, since it compares texts.
func (x *exporter) switchCase(a *document.Attr, of *document.Element) {
	text, braced := unbrace(a.Value)
	truth, notBool := strconv.ParseBool(fold(text))
	switch t := x.typeOfKey(of.Get("variable")); {
	case braced && x.braceKey(a), isNumber(text):
	case t == blackboard.TypeName, t == 0 && notBool != nil && x.keys[text].typ == 0:
		a.Value = strings.Trim(text, `"'`)
	case notBool == nil && t == blackboard.TypeBool:
		a.Value = zeroOrOne(truth)
	case t == 0:
		x.warn(a.ValueAt, "the variable's type is unknown, so BehaviorTree.CPP will take this case for a word")
	case !x.braceKey(a):
		x.warn(a.ValueAt, "BehaviorTree.CPP takes a literal or a key for a case, but no expression")
	}
}

func zeroOrOne(truth bool) string {
	if truth {
		return "1"
	}
	return "0"
}

// assignment makes a Script of a SetBlackboard, which in BehaviorTree.CPP would write every literal as a text.
func (x *exporter) assignment(e *document.Element) {
	target, value := e.Attr("output_key"), e.Attr("value")
	if target == nil || value == nil {
		return
	}
	key, _ := unbrace(target.Value)
	text, braced := unbrace(value.Value)
	truth, notBool := strconv.ParseBool(fold(text))
	_, notPoint := parsePoint(text)
	switch t := x.typeOfKey(key); {
	case braced && text == "=":
		text = value.Name
	case !braced && t == blackboard.TypeName:
		text = strconv.Quote(strings.Trim(text, `"'`))
	case !braced && t == blackboard.TypeBool && notBool == nil:
		text = strconv.FormatBool(truth)
	case !braced && (notPoint == nil || t == 0), t == blackboard.TypeVec, t == blackboard.TypeEntity, t == blackboard.TypePoints:
		if t == 0 && (isNumber(text) || notBool == nil) {
			x.warn(value.ValueAt, "BehaviorTree.CPP writes this as a text; use a Script")
		}
		target.Value, _ = x.key(target.ValueAt, key)
		return
	}
	*e.Kind(), value.Name, value.Value = "Script", "code", key+" := "+cmp.Or(text, "''")
	x.translate(value, expression.Translator.Script)
	e.Attrs = e.Without("output_key")
}
