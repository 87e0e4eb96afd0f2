package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// compiler checks the types in a syntax tree and turns it into closures.
type compiler struct {
	source []rune
	scope  Scope
	reads  []blackboard.Slot
	depth  int

	dialect Dialect
	tokens  []lexer.Token

	agents  Agents
	needs   needs // of the value being compiled
	negated bool  // it stands under an odd number of nots
}

func (c *compiler) compile(node ast.Node) (term, error) {
	if c.depth > MaxDepth {
		return nil, tooDeep(start(node))
	}
	c.depth++
	defer func() { c.depth-- }()
	switch n := node.(type) {
	case *ast.BoolNode:
		return literal(n.Value), nil
	case *ast.IntegerNode:
		return literal(n.Value), nil
	case *ast.FloatNode:
		return literal(n.Value), nil
	case *ast.IdentifierNode:
		return c.identifier(n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n, c.compile)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.CallNode:
		return c.call(n)
	case *ast.StringNode:
		return spelled(n.Value, start(n)), nil
	}
	return nil, errorAt(start(node), "%q is not supported", c.text(node.Location()))
}

func (c *compiler) key(at file.Location) (term, error) {
	name := c.text(at)
	slot, err := c.scope(name)
	if err != nil {
		return nil, errorAt(at.From, "%v", err)
	}
	if slot.IsZero() {
		return nil, errorAt(at.From, "unknown key %q", name)
	}
	if !slices.Contains(c.reads, slot) {
		c.reads = append(c.reads, slot)
	}
	return read(slot), nil
}

// truth compiles a node that stands where a bool is wanted.
func (c *compiler) truth(node ast.Node) (typed[bool], error) {
	var t term
	var wanted needs
	var err error
	if n, ok := node.(*ast.ConditionalNode); ok && c.depth <= MaxDepth {
		c.depth++
		t, err = c.conditional(n, func(branch ast.Node) (term, error) { return c.truth(branch) })
		c.depth--
	} else {
		t, wanted, err = c.apart(node, c.compile)
	}
	if err != nil {
		return typed[bool]{}, err
	}
	slot := t.slot()
	switch x := nonzero(c.dialect, t).(type) {
	case typed[bool]:
		return c.settle(x, wanted), nil
	case typed[int], typed[float64]:
		if slot.IsZero() {
			return typed[bool]{}, errorAt(start(node), `a number is not true or false; compare it, as with "> 0"`)
		}
		name := c.text(node.Location())
		return typed[bool]{}, errorAt(start(node), `%q is a number, not true or false; compare it, as in "%s > 0"`, name, name)
	case typed[blackboard.Entity]:
		if key := x.key; !key.IsZero() {
			return computed(func(b *board) bool { return key.Get(b) != 0 && key.IsSet(b) }), nil
		}
	case whole:
		if x.kind() == blackboard.TypePoints {
			list := blackboard.Points{Slot: slot}
			return computed(func(b *board) bool { return list.Len(b) > 0 }), nil
		}
	case typed[geom.Vec]:
		if !slot.IsZero() {
			return computed(slot.IsSet), nil
		}
	}
	return typed[bool]{}, errorAt(start(node), "this has type %v, but true or false is wanted", t.kind())
}

func (c *compiler) unary(n *ast.UnaryNode) (term, error) {
	if c.text(n.Location()) == "!" || n.Operator == "not" {
		c.negated = !c.negated
		x, err := c.truth(n.Node)
		c.negated = !c.negated
		if err != nil {
			return nil, err
		}
		return not(x), nil
	}
	x, err := c.compile(n.Node)
	if err != nil {
		return nil, err
	}
	sign := 1
	if n.Operator == "-" {
		sign = -1
	}
	if t, ok := operate("*", count(c.dialect, x), literal(sign)); ok {
		return t, nil
	}
	return nil, errorAt(start(n), "%q does not apply to %v", n.Operator, x.kind())
}

func (c *compiler) binary(n *ast.BinaryNode) (term, error) {
	if c.dialect != Native && c.isComparison(n) {
		return c.comparison(n)
	}
	switch n.Operator {
	case "&&", "and", "||", "or":
		return c.logical(n)
	}
	left, err := c.compile(n.Left)
	if err != nil {
		return nil, err
	}
	right, err := c.compile(n.Right)
	if err != nil {
		return nil, err
	}
	return operateAt(n.Location().From, n.Operator, count(c.dialect, left), count(c.dialect, right))
}

func (c *compiler) logical(n *ast.BinaryNode) (term, error) {
	// The parser makes "a < b < c" an && of two comparisons that share b, which nesting would copy exponentially.
	if c.text(n.Location()) != n.Operator {
		return nil, errorAt(n.Location().From, "chained comparisons are not supported; write a < b && b < c")
	}
	x, err := c.truth(n.Left)
	if err != nil {
		return nil, err
	}
	y, err := c.truth(n.Right)
	if err != nil {
		return nil, err
	}
	left, right := x.eval, y.eval
	if n.Operator == "&&" || n.Operator == "and" {
		return computed(func(b *board) bool { return left(b) && right(b) }), nil
	}
	return computed(func(b *board) bool { return left(b) || right(b) }), nil
}

func (c *compiler) conditional(n *ast.ConditionalNode, branch func(ast.Node) (term, error)) (term, error) {
	if n.Cond == n.Exp1 {
		return nil, errorAt(start(n), `"?:" is not supported; write c ? a : b`)
	}
	negated := c.negated
	c.negated = false
	test, err := c.truth(n.Cond)
	c.negated = negated
	if err != nil {
		return nil, err
	}
	yes, yesNeeds, err := c.apart(n.Exp1, branch)
	if err != nil {
		return nil, err
	}
	no, noNeeds, err := c.apart(n.Exp2, branch)
	if err != nil {
		return nil, err
	}
	c.needEither(test, yesNeeds, noNeeds)
	x, y := unify(alike(c.dialect, yes, no))
	if t, ok := x.when(test, y); ok {
		return t, nil
	}
	return nil, errorAt(start(n.Exp2), `the two sides of ":" have different types, %v and %v`, yes.kind(), no.kind())
}

func (c *compiler) member(n *ast.MemberNode) (term, error) {
	t, err := c.compile(n.Node)
	if err != nil {
		return nil, err
	}
	if who, ok := asAgent(t); ok {
		return c.property(n, who)
	}
	v, ok := as[geom.Vec](t)
	name := c.text(n.Location())
	switch {
	case ok && name == "x":
		return apply(v, func(v geom.Vec) float64 { return v.X }), nil
	case ok && name == "y":
		return apply(v, func(v geom.Vec) float64 { return v.Y }), nil
	}
	return nil, errorAt(n.Location().From, "type %v has no .%s; only an agent has parts, and a vec, which has .x and .y", t.kind(), name)
}
