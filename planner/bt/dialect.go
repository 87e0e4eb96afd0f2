package bt

import (
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// This file has what is particular to a [Definition] that follows BehaviorTree.CPP.

func (s *scope) language() expression.Dialect {
	if s == nil {
		return expression.Native
	}
	return s.dialect
}

func (s *scope) isUndeclared(key string) bool {
	if s == nil {
		return false
	}
	_, found := slices.BinarySearch(s.undeclared, key)
	return found
}

// isWord reports whether text is a literal although, as term, it reads keys: without braces it can name only declared ones.
func (s *scope) isWord(text, term string) (word bool) {
	if s.language() != expression.Native && !braced(text) {
		expression.Substitute(term, func(name string) (string, bool) {
			word = word || s.isUndeclared(name)
			return "", false
		})
	}
	return word
}

// isLiteral reports whether what is written in a port names no key.
func (p *Ports) isLiteral(written string) bool {
	a := p.scope.evaluate(written, p.schema)
	_, err := p.schema.Lookup(a.term)
	return !braced(a.text) && err != nil
}

// present tests that the {key} in a port has a value. It is nil if it always has, as a declared key does.
func (p *Ports) present(written string) predicate {
	name := p.scope.evaluate(written, p.schema).term
	key, err := p.schema.Lookup(name)
	if err != nil || !p.scope.isUndeclared(name) {
		return nil
	}
	return key.IsSet
}

// matches compiles a case of a numbered Switch. Either side may be a literal, and one without a value matches nothing.
func (p *Ports) matches(variable *reading, key blackboard.Slot, r *reading) predicate {
	literal, value := p.isLiteral(variable.written), p.scope.evaluate(r.written, p.schema)
	var equal predicate
	switch {
	case !r.given:
	case !literal:
		equal = p.equals(key, r, r.written)
	case braced(value.text):
		r.text = value.text
		equal = p.equals(p.lookUp(r), r, variable.written)
	default:
		r.text = value.text
		if sameLiteral(variable.text, value.text) {
			return func(*blackboard.Board) bool { return true }
		}
	}
	if equal == nil {
		return func(*blackboard.Board) bool { return false }
	}
	for _, set := range []predicate{p.present(variable.written), p.present(r.written)} {
		if rest := equal; set != nil {
			equal = func(b *blackboard.Board) bool { return set(b) && rest(b) }
		}
	}
	return equal
}

func sameLiteral(a, b string) bool {
	x, okX := parseNumber(a)
	y, okY := parseNumber(b)
	return a == b || okX && okY && expression.Near(x, y)
}
