package bt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

const (
	subtreeKind = "SubTree"
	subtreePort = "ID"
	// unbound stands for each parameter of a subtree that no tree uses. A port that mentions it goes unchecked.
	unbound = "_unbound_parameter_"
)

// scope holds the arguments of one use of a definition. A name that is none of them is a key of the schema.
// The nil scope has none.
type scope struct {
	name      string
	usedAt    Position
	arguments map[string]argument
	caller    *scope // set if names fall through to it
	open      bool   // any name may be an argument

	dialect    expression.Dialect
	undeclared []string
}

// argument is in terms of the schema alone, so it means the same however far it is passed on.
type argument struct {
	text string // for a port that it fills
	term string // for an expression that mentions it
}

func newScope(d *Definition) *scope {
	s := &scope{name: d.Name, arguments: map[string]argument{}, undeclared: hidden.Of(d).Undeclared}
	if hidden.Of(d).CPP {
		s.dialect = expression.CPP
	}
	return s
}

func (s *scope) find(name string) (argument, bool) {
	for ; s != nil; s = s.caller {
		if a, ok := s.arguments[name]; ok {
			return a, true
		}
	}
	return argument{}, false
}

// argument returns the argument that text names as a whole: in braces, or if bare is true without them too.
func (s *scope) argument(text string, bare bool) (argument, bool) {
	if !bare && !braced(text) {
		return argument{}, false
	}
	return s.find(unbrace(text))
}

func (s *scope) expression(source string) string {
	if s == nil && !strings.Contains(source, "@") {
		return source
	}
	return expression.Substitute(source, func(name string) (string, bool) {
		a, ok := s.find(name)
		return a.term, ok
	})
}

func (s *scope) usesArgument(text string) bool {
	return s.expression(text) != (*scope)(nil).expression(text)
}

func (s *scope) mayBeGiven() bool { return s != nil && (s.open || s.caller.mayBeGiven()) }

// origin says, as the end of a message, where the arguments came from.
func (s *scope) origin() string {
	if s.usedAt == (Position{}) {
		return fmt.Sprintf(" (with the arguments of %q)", s.name)
	}
	return fmt.Sprintf(" (with the arguments given to %q at %v)", s.name, s.usedAt)
}

// yamlBools are YAML's other spellings of true and false.
var yamlBools = []string{"True", "TRUE", "False", "FALSE"}

// evaluate makes an argument of text that is written in this scope.
func (s *scope) evaluate(text string, schema *blackboard.Schema) argument {
	if a, ok := s.argument(text, true); ok && !s.isWord(text, a.term) {
		return a
	}
	term := s.expression(unbrace(text))
	switch point, isPoint := pointExpression(text); {
	case isPoint:
		term = point
	case s.isWord(text, term):
		term = strconv.Quote(text)
	case s.language().IsValue(term, schema.Lookup):
		term = bracket(term)
	case s.language() == expression.Native && slices.Contains(yamlBools, text):
		term = fold(text)
	case s.mayBeGiven() || strings.Contains(term, unbound):
		return unboundArgument()
	case braced(text):
		term = bracket(term) // its mistake is reported where it is used
	default:
		term = strconv.Quote(text)
	}
	return argument{text, term}
}

func unboundArgument() argument { return argument{"{" + unbound + "}", unbound} }

// bracket makes one operand of an expression. It leaves a name bare, so that it can be assigned to.
func bracket(term string) string {
	if strings.ContainsFunc(term, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return "(" + term + ")"
	}
	return term
}

// rootScope is for a definition that is compiled by itself. A parameter without a default is then a key.
func rootScope(d *Definition, schema *blackboard.Schema, detached bool) *scope {
	if len(d.Params) == 0 && !detached && !hidden.Of(d).CPP {
		return nil
	}
	s := newScope(d)
	s.open = detached && (len(d.Params) == 0 || hidden.Of(d).CPP)
	for _, param := range d.Params {
		if detached {
			s.arguments[param.Name] = unboundArgument()
		} else if param.Default != "" {
			s.arguments[param.Name] = newScope(d).evaluate(param.Default, schema)
		}
	}
	return s
}

func (p *Ports) subtree() (name *reading, autoremap bool) {
	name = p.declare(newPort(PortText, subtreePort, Required, "The name of the tree or subtree."))
	return name, p.Flag("_autoremap", false, "Whether the caller's own arguments are passed on, for names that this call does not give.")
}

// bind reads the arguments of a use of d.
func (p *Ports) bind(d *Definition, autoremap bool) *scope {
	s := newScope(d)
	s.usedAt = p.node.at
	if autoremap {
		s.caller = p.scope
	}
	var params []string
	for _, param := range d.Params {
		params = append(params, param.Name)
	}
	given := p.undeclared()
	if p.node.label != "" && slices.Contains(params, labelPort) {
		given = slices.Insert(given, 0, setting{name: labelPort, text: p.node.label})
	}
	for _, g := range given {
		name, text := strings.TrimSpace(g.name), strings.TrimSpace(g.text)
		switch {
		case text == "", name == labelPort && !slices.Contains(params, name):
		case len(params) > 0 && !slices.Contains(params, name) && !hidden.Of(d).CPP:
			p.refuseAt(g.at, fmt.Sprintf("subtree %q has no parameter %q%s", d.Name, name, suggest.Hint(name, params)))
		case text == "{=}":
			s.arguments[name] = p.scope.evaluate("{"+name+"}", p.schema)
		default:
			s.arguments[name] = p.scope.evaluate(text, p.schema)
		}
	}
	for _, param := range d.Params {
		if _, found := s.find(param.Name); found {
			continue
		}
		if _, err := p.schema.Lookup(param.Name); autoremap && (err == nil || s.mayBeGiven()) {
			continue
		}
		if param.Default == "" {
			p.refuseAt(p.node.at, fmt.Sprintf("subtree %q needs the argument %q", d.Name, param.Name))
		}
		s.arguments[param.Name] = newScope(d).evaluate(cmp.Or(param.Default, unbound), p.schema)
	}
	return s
}
