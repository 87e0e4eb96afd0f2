package compile

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// conjuncts compiles formulas into conditions that must all hold, as small as they can be made, so that a failure
// names just the part that failed.
func (c *compiler) conjuncts(formulas []spec.Formula, s scope) (all []program.Condition) {
	for _, f := range formulas {
		all = join(all, program.IsAll, c.condition(f, s))
	}
	return all
}

func join(parts []program.Condition, op program.ConditionOp, next program.Condition) []program.Condition {
	if next.Op == op && !next.Negated {
		return append(parts, next.Parts...)
	}
	return append(parts, next)
}

func (c *compiler) condition(f spec.Formula, s scope) program.Condition {
	result := program.Condition{Op: program.IsAll}
	if !c.spend(f.Name.At, 8) {
		return result
	}
	if f.Op == spec.Or || f.Op == spec.Exists {
		result.Op = program.IsAny
	}
	switch f.Op {
	case spec.Source:
		if whole, ok := c.scan(f.Name); ok {
			return c.clause(f.Name, whole, s)
		}
	case spec.Atom:
		if a, ok := c.atom(f.Call, s); ok {
			return program.Condition{Op: program.IsFact, Atom: a}
		}
	case spec.Equal:
		left, _ := c.objectTerm(f.Args[0], s)
		right, _ := c.objectTerm(f.Args[1], s)
		return program.Condition{Op: program.IsSame, Atom: program.Atom{Args: []program.Term{left, right}}}
	case spec.Is:
		t, _ := c.objectTerm(f.Args[0], s)
		return member(t, c.findType(f.Args[1]))
	case spec.Not:
		return not(c.condition(f.Parts[0], s))
	default:
		c.eachBinding(f.Vars, s, func(s scope) {
			for _, part := range f.Parts {
				result.Parts = join(result.Parts, result.Op, c.condition(part, s))
			}
		})
	}
	return result
}

func member(t program.Term, of *program.ObjectType) program.Condition {
	return program.Condition{Op: program.IsMember, Atom: program.Atom{Args: []program.Term{t}}, Objects: of}
}

func not(c program.Condition) program.Condition {
	c.Negated = !c.Negated
	return c
}

// eachBinding writes out a quantifier.
func (c *compiler) eachBinding(vars []spec.Param, s scope, visit func(scope)) {
	if len(vars) == 0 {
		visit(s)
		return
	}
	if len(s) > 4*maxParams {
		c.refuse(vars[0].Name.At, "over %d variables are in use here", 4*maxParams)
		return
	}
	t := c.findType(vars[0].Type)
	for i := 0; t != nil && i < len(t.Members) && c.spend(vars[0].Name.At, 1+len(s)); i++ {
		v := program.Variable{Name: vars[0].Name.Value, Objects: t, Type: objectKeyType}
		c.eachBinding(vars[1:], append(slices.Clip(s), symbol{v, ^program.Term(t.Members[i])}), visit)
	}
}

func (c *compiler) scan(source spec.Text) (expression.Piece, bool) {
	if !c.spend(source.At, 4*len(source.Value)) {
		return expression.Piece{}, false
	}
	whole, err := expression.Scan(source.Value)
	if err != nil {
		c.refuse(source.Locate(err), "%v", err)
	}
	return whole, err == nil
}

// clause takes a source apart down to its facts. What is left over are plain expressions.
func (c *compiler) clause(source spec.Text, p expression.Piece, s scope) program.Condition {
	if len(p.Split("?")) > 1 {
		return c.test(source.Part(p), s)
	}
	result, parts := program.Condition{Op: program.IsAny}, p.Split("||", "or")
	if len(parts) == 1 {
		result.Op, parts = program.IsAll, p.Split("&&", "and")
	}
	if len(parts) > 1 {
		for _, part := range parts {
			result.Parts = join(result.Parts, result.Op, c.clause(source, part, s))
		}
		return result
	}
	if inner, ok := p.Inside(); ok {
		return c.clause(source, inner, s)
	}
	if operand, ok := p.Negated(); ok && !c.readsAgents(source.Part(p)) {
		return not(c.clause(source, operand, s))
	}
	if f, ok := c.special(source, p); ok {
		return c.condition(f, s)
	}
	if sides := p.Split("==", "!="); len(sides) == 2 && c.isObject(sides[0].String(), s) && c.isObject(sides[1].String(), s) {
		same := c.condition(spec.Formula{Op: spec.Equal, Call: spec.Call{Args: []spec.Text{source.Part(sides[0]), source.Part(sides[1])}}}, s)
		same.Negated = len(p.Split("!=")) == 2
		return same
	}
	return c.test(source.Part(p), s)
}

// special recognises a fact, "all(x: type, ...)" and "any(x: type, ...)".
func (c *compiler) special(source spec.Text, p expression.Piece) (f spec.Formula, ok bool) {
	f.Call, ok = source.CallOf(p)
	if !ok {
		return f, false
	}
	name := f.Name.Value
	if c.factByName[name] != nil || name != "all" && name != "any" || len(f.Args) == 0 {
		f.Op = spec.Atom
		// Of the functions, only isSet is true or false, and only clear and raise are statements.
		return f, c.factByName[name] != nil || len(f.Args) > 0 && !slices.Contains([]string{"isSet", "clear", "raise"}, name)
	}
	f.Op = spec.ForAll
	if name == "any" {
		f.Op = spec.Exists
	}
	_, args, _ := p.Call()
	for _, arg := range args[:max(len(args)-1, 1)] {
		v, ok := source.ParamOf(arg)
		if !ok || len(args) == 1 {
			c.refuse(f.Name.At, "%s takes variables and then one statement about them, as in %[1]s(x: room, clean(x))", name)
			return spec.Formula{Op: spec.And}, true
		}
		f.Vars = append(f.Vars, v)
	}
	f.Parts = spec.Sources(f.Args[len(f.Args)-1])
	return f, true
}

func (c *compiler) appendEffects(list []program.Effect, f spec.Formula, s scope) []program.Effect {
	if !c.spend(f.Name.At, 8) {
		return list
	}
	switch {
	case f.Op == spec.Source:
		if whole, ok := c.scan(f.Name); ok {
			for _, statement := range whole.Statements() {
				list = c.appendStatement(list, f.Name, statement, s)
			}
		}
	case f.Op == spec.Atom:
		return c.appendChange(list, f.Call, true, s)
	case f.Op == spec.Not && f.Parts[0].Op == spec.Atom:
		return c.appendChange(list, f.Parts[0].Call, false, s)
	case f.Op == spec.And || f.Op == spec.ForAll:
		c.eachBinding(f.Vars, s, func(s scope) {
			for _, part := range f.Parts {
				list = c.appendEffects(list, part, s)
			}
		})
	default:
		c.refuse(f.Name.At, "this is a condition, and cannot be an effect")
	}
	return list
}

func (c *compiler) appendChange(list []program.Effect, call spec.Call, value bool, s scope) []program.Effect {
	a, ok := c.atom(call, s)
	if !ok {
		return list
	}
	a.Fact.Written = true
	if a.Fact.Fixed {
		c.refuse(call.Name.At, "fact %q is fixed, so no effect can change it", a.Fact.Name)
	}
	return append(list, program.Effect{Atom: a, Value: value})
}

// appendStatement compiles a statement of a script, or one of "x", "!x" and "x = true" for a fact or a bool key.
func (c *compiler) appendStatement(list []program.Effect, source spec.Text, p expression.Piece, s scope) []program.Effect {
	subject, value := p, true
	if operand, ok := p.Negated(); ok {
		subject, value = operand, false
	} else if sides := p.Split("="); len(sides) == 2 {
		if f, ok := source.CallOf(sides[0]); ok && c.factByName[f.Name.Value] != nil {
			subject, value = sides[0], sides[1].String() == "true"
			if !value && sides[1].String() != "false" {
				c.refuse(source.Part(sides[1]).At, "a fact can only be made true or false")
			}
		}
	}
	if f, ok := c.special(source, subject); ok {
		if !value {
			f = spec.Formula{Op: spec.Not, Call: spec.Call{Name: f.Name}, Parts: []spec.Formula{f}}
		}
		return c.appendEffects(list, f, s)
	}
	if call, ok := source.CallOf(subject); ok && call.Name.Value == subject.String() {
		return append(list, c.flag(call.Name, value, s))
	}
	return append(list, c.statement(source.Part(p), s))
}
