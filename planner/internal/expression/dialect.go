package expression

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Dialect is a way to read a source.
//
// A game can reach this type, so no method may mention a term: every game would then compile the methods of typed again.
type Dialect uint8

const (
	// Native is the language of the package's comment.
	Native Dialect = iota
	// CPP adds the rules of BehaviorTree.CPP's scripts. Comparisons and assignments chain, a line break is a space,
	// floats are equal within a tolerance, a number is true unless it is 0, and a bool is 0 or 1.
	CPP
	// TypedCPP is CPP with bools kept apart from numbers, which tells more about a key of unknown type.
	TypedCPP
)

// tolerance is the most by which equal floats differ in BehaviorTree.CPP: the epsilon of a float32.
const tolerance = 0x1p-23

var (
	// rawQuotes matches a text in single quotes, a stray quote, and whatever else may hold a quote.
	rawQuotes = regexp.MustCompile(`'[^']*'|'|"(?:[^"\\]|\\.)*"|//.*|/\*(?s:.*?)\*/`)
	escapes   = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`)
)

// Escape must see a source before [Substitute] or the compiler does. BehaviorTree.CPP has no escapes, so what stands
// between its quotes is escaped here, unless only escapes make the quotes pair up.
func (d Dialect) Escape(source string) string {
	if d == Native || !strings.Contains(source, "'") {
		return source
	}
	paired := true
	escaped := rawQuotes.ReplaceAllStringFunc(source, func(match string) string {
		paired = paired && match != "'"
		if match[0] == '\'' {
			return escapes.Replace(match)
		}
		return match
	})
	if !paired {
		return source
	}
	return escaped
}

// Parse finds a mistake in the syntax of an expression.
func (d Dialect) Parse(source string) error {
	_, _, err := parseWhole(d, source, nil)
	return err
}

// Statements returns those of a script in the order in which they run, or none if it has a stray character.
func (d Dialect) Statements(source string) (statements []string) {
	c, tokens, err := newCompiler(d, source, nil)
	if err != nil {
		return nil
	}
	for _, s := range d.split(c.source, tokens) {
		statements = append(statements, string(c.source[s[0].From:s[len(s)-1].To]))
	}
	return statements
}

// unchain makes "b := 3" and "a := b" of "a := b := 3".
func unchain(tokens []lexer.Token) (statements [][]lexer.Token) {
	for {
		_, width := signAfterName(tokens)
		if _, next := signAfterName(tokens[1+width:]); width == 0 || next == 0 {
			statements = append(statements, tokens)
			slices.Reverse(statements)
			return statements
		}
		statements, tokens = append(statements, tokens[:2+width]), tokens[1+width:]
	}
}

// count makes 0 or 1 of a bool, if the dialect does.
func count(d Dialect, t term) term {
	x, ok := t.(typed[bool])
	if !ok || d != CPP {
		return t
	}
	return apply(x, func(v bool) int {
		if v {
			return 1
		}
		return 0
	})
}

// nonzero makes a bool of a number, if the dialect does.
func nonzero(d Dialect, t term) term {
	if x, ok := as[float64](t); ok && d == CPP {
		return apply(x, func(v float64) bool { return v != 0 })
	}
	return t
}

// alike makes a number of a bool that stands beside another type.
func alike(d Dialect, left, right term) (term, term) {
	if left.kind() == right.kind() {
		return left, right
	}
	return count(d, left), count(d, right)
}

// flag compiles what is assigned to a bool key. BehaviorTree.CPP would keep a number, so only 0 and 1 pass for bools.
func (c *compiler) flag(node ast.Node) (term, error) {
	if c.dialect == CPP {
		t, _, err := c.apart(node, c.compile)
		if x, ok := as[float64](t); err == nil && ok && (!x.constant || x.eval(nil) != 0 && x.eval(nil) != 1) {
			return t, nil
		}
	}
	return c.truth(node)
}

// LiteralPrefix starts the name of a key whose default is a literal argument of a subtree.
const LiteralPrefix = "_given_"

// copied returns what is assigned. A key that holds a literal has a value even while unset, so copying it clears nothing.
func copied(value term) term {
	if strings.HasPrefix(value.slot().Name(), LiteralPrefix) {
		if plain, ok := value.when(literal(true), value); ok {
			return plain
		}
	}
	return value
}

// isComparison is also true of the && that the parser puts in "a < b < c", whose place is that of a comparison.
func (c *compiler) isComparison(node ast.Node) bool {
	_, ok := node.(*ast.BinaryNode)
	return ok && slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, c.text(node.Location()))
}

// links returns the comparisons of a chain in order. Each but the first has for its left side the right side before it.
func (c *compiler) links(n *ast.BinaryNode) []*ast.BinaryNode {
	left, _ := n.Left.(*ast.BinaryNode)
	if right, ok := n.Right.(*ast.BinaryNode); ok && n.Operator == "&&" {
		return append(c.links(left), right)
	}
	if !c.isComparison(n.Left) || c.closesBetween(left.Location().From, n.Location().From) {
		return []*ast.BinaryNode{n}
	}
	return append(c.links(left), n)
}

// closesBetween reports whether a parenthesis that is open at one offset is closed at a later one.
func (c *compiler) closesBetween(from, to int) bool {
	first, _ := slices.BinarySearchFunc(c.tokens, from, func(t lexer.Token, at int) int { return t.From - at })
	depth := 0
	for i := first; c.tokens[i].From < to; i++ {
		depth += nesting(c.tokens[i])
	}
	return depth < 0
}

// comparison compiles one of BehaviorTree.CPP's, or a chain of them.
func (c *compiler) comparison(n *ast.BinaryNode) (term, error) {
	links := c.links(n)
	left, err := c.compile(links[0].Left)
	if err != nil {
		return nil, err
	}
	var operands []func(*board) float64
	var tests []func(a, b float64) bool
	for _, link := range links {
		right, err := c.compile(link.Right)
		if err != nil {
			return nil, err
		}
		l, r := count(c.dialect, left), count(c.dialect, right)
		x, y, numbers := both[float64](l, r)
		switch {
		case len(links) == 1 && (!numbers || l.kind() == blackboard.TypeInt && r.kind() == blackboard.TypeInt):
			return operateAt(link.Location().From, link.Operator, l, r)
		case len(links) == 1:
			return combine(x, y, relation(link.Operator)), nil
		case !numbers:
			return nil, errorAt(link.Location().From, "only comparisons of numbers can be chained; join these with &&")
		case operands == nil:
			operands = append(operands, x.eval)
		}
		operands, tests, left = append(operands, y.eval), append(tests, relation(link.Operator)), right
	}
	return computed(func(b *board) bool {
		x := operands[0](b)
		for i, test := range tests {
			y := operands[i+1](b)
			if !test(x, y) {
				return false
			}
			x = y
		}
		return true
	}), nil
}

// relation compares as BehaviorTree.CPP does, for which a NaN is both less and more than anything.
func relation(operator string) func(a, b float64) bool {
	switch operator {
	case "==":
		return Near
	case "!=":
		return func(a, b float64) bool { return !Near(a, b) }
	case "<":
		return func(a, b float64) bool { return !(a >= b) }
	case "<=":
		return func(a, b float64) bool { return !(a > b) }
	case ">":
		return func(a, b float64) bool { return !(a <= b) }
	}
	return func(a, b float64) bool { return !(a < b) }
}

// Near reports whether two numbers are equal to BehaviorTree.CPP.
func Near(a, b float64) bool { return math.Abs(a-b) <= tolerance }
