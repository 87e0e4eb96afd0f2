package expression

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Translator writes [Native] sources in the [CPP] dialect. The result means the same here, and in BehaviorTree.CPP too
// unless Lacks has been called.
type Translator struct {
	// Key returns how to write a name, and its type, or 0 if that is unknown.
	Key func(name string) (string, blackboard.Type)
	// Lacks is told of what BehaviorTree.CPP's scripts do not have.
	Lacks func(what string)
	// Copies is told of each assignment of one bare key to another.
	Copies func(to, from string)
	// Differs, unless it is nil, is told of each rule of the CPP dialect that would give the untranslated source another meaning.
	Differs func(rule string)
}

func (t Translator) differsIf(differs bool, rule string) {
	if differs && t.Differs != nil {
		t.Differs(rule)
	}
}

// Condition translates an expression. A source with a mistake is returned as it is.
func (t Translator) Condition(source string) (string, error) {
	c, root, err := parseWhole(Native, source, nil)
	if err != nil {
		return source, err
	}
	return translation{t, c}.write(root).text, nil
}

// Script translates statements. A source with a mistake is returned as it is.
func (t Translator) Script(source string) (string, error) {
	c, tokens, err := newCompiler(Native, source, nil)
	if err != nil {
		return source, err
	}
	var statements []string
	for _, s := range Native.split(c.source, tokens) {
		sign, width := signAfterName(s)
		switch {
		case isCommand(s):
			t.Lacks(s[0].Value + "()")
			statements = append(statements, string(c.source[s[0].From:s[len(s)-1].To]))
			continue
		case width == 0 || len(s) == 1+width:
			return source, notStatement(s[0].From)
		case sign.Value == "=": // which there cannot create a key
			sign.Value = ":="
		}
		root, err := c.parse(s[1+width:])
		if err != nil {
			return source, err
		}
		if _, bare := root.(*ast.IdentifierNode); bare && sign.Value == ":=" {
			t.Copies(s[0].Value, c.text(root.Location()))
		}
		w := translation{t, c}
		statements = append(statements, w.key(s[0].Value).text+" "+sign.Value+" "+w.write(root).text)
	}
	return strings.Join(statements, "; "), nil
}

// Quote writes a text as a literal.
func (t Translator) Quote(text string) string {
	if strings.Contains(text, "'") {
		t.Lacks("an apostrophe in a text")
		return strconv.Quote(text)
	}
	return "'" + text + "'"
}

type translation struct {
	Translator
	*compiler
}

// How tightly a phrase binds.
const (
	bindsChoice = iota
	bindsOr
	bindsAnd
	bindsComparison
	bindsSum
	bindsProduct
	bindsSign
	bindsOperand
)

// phrase is a translated expression.
type phrase struct {
	text  string
	binds int
	float bool // it is known to be one
}

// within returns the text for a place that needs it to bind so tightly.
func (p phrase) within(binds int) string {
	if p.binds < binds {
		return "(" + p.text + ")"
	}
	return p.text
}

func (t translation) key(name string) phrase {
	text, kind := t.Key(name)
	switch {
	case !IsASCII(name):
		t.Lacks(fmt.Sprintf("names that are not ASCII, such as %q", name))
	case !slices.Contains([]blackboard.Type{0, blackboard.TypeBool, blackboard.TypeInt, blackboard.TypeFloat, blackboard.TypeName}, kind):
		t.Lacks(fmt.Sprintf("keys of type %v, such as %q", kind, name))
	}
	return phrase{text, bindsOperand, kind == blackboard.TypeFloat}
}

func (t translation) write(node ast.Node) phrase {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return phrase{text: strconv.Itoa(n.Value), binds: bindsOperand}
	case *ast.FloatNode:
		return phrase{Float(n.Value), bindsOperand, true}
	case *ast.StringNode:
		written := t.text(n.Location())
		t.differsIf(CPP.Escape(written) != written, "single quotes have no escapes")
		return phrase{text: t.Quote(n.Value), binds: bindsOperand}
	case *ast.IdentifierNode:
		return t.key(t.text(n.Location()))
	case *ast.UnaryNode:
		x := t.write(n.Node)
		sign := map[string]string{"!": "!", "not": "!", "-": "-"}[n.Operator]
		return phrase{sign + x.within(bindsOperand), bindsSign, x.float && sign != "!"}
	case *ast.BinaryNode:
		return t.operation(n)
	case *ast.ConditionalNode:
		if n.Cond != n.Exp1 {
			test, yes, no := t.write(n.Cond), t.write(n.Exp1), t.write(n.Exp2)
			return phrase{test.within(bindsOr) + " ? " + yes.within(bindsOr) + " : " + no.text, bindsChoice, yes.float || no.float}
		}
	case *ast.MemberNode:
		t.Lacks("members, such as ." + t.text(n.Location()))
		return phrase{text: t.write(n.Node).within(bindsOperand) + "." + t.text(n.Location()), binds: bindsOperand}
	case *ast.CallNode:
		t.Lacks(t.text(n.Location()) + "()")
		var args []string
		for _, arg := range n.Arguments {
			args = append(args, t.write(arg).text)
		}
		return phrase{text: t.text(n.Location()) + "(" + strings.Join(args, ", ") + ")", binds: bindsOperand}
	}
	return phrase{text: t.text(node.Location()), binds: bindsOperand}
}

// IsASCII reports whether BehaviorTree.CPP's scripts can spell a name.
func IsASCII(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII })
}

// Float writes a number so that BehaviorTree.CPP takes it for no integer.
func Float(v float64) string {
	text := strconv.FormatFloat(v, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func (t translation) operation(n *ast.BinaryNode) phrase {
	x, operator := t.write(n.Left), t.text(n.Location())
	if right, ok := n.Right.(*ast.BinaryNode); ok && operator != n.Operator { // a link of "a < b < c"
		return phrase{text: x.text + " " + operator + " " + t.write(right.Right).within(bindsSum), binds: bindsComparison}
	}
	y := t.write(n.Right)
	join := func(operator string, binds int) string {
		return x.within(binds) + " " + operator + " " + y.within(binds+1)
	}
	compare := func(operator string) string { return x.within(bindsSum) + " " + operator + " " + y.within(bindsSum) }
	// Writing both sides twice makes equality exact. Only a short one is, so that nesting cannot double it for ever.
	exact := (x.float || y.float) && len(x.text)+len(y.text) < MaxLength/16
	t.differsIf((x.float || y.float) && (operator == "==" || operator == "!="), "floats within 2⁻²³ are equal")
	t.differsIf(t.isComparison(n) && len(t.links(n)) > 1, "a chain of comparisons compares each neighbouring pair")
	switch {
	case operator == "||" || operator == "or":
		return phrase{text: join("||", bindsOr), binds: bindsOr}
	case operator == "&&" || operator == "and":
		return phrase{text: join("&&", bindsAnd), binds: bindsAnd}
	case operator == "==" && exact:
		return phrase{text: compare(">=") + " && " + compare("<="), binds: bindsAnd}
	case operator == "!=" && exact:
		return phrase{text: compare("<") + " || " + compare(">"), binds: bindsOr}
	case t.isComparison(n):
		return phrase{text: compare(operator), binds: bindsComparison}
	case operator == "+" || operator == "-":
		return phrase{join(operator, bindsSum), bindsSum, x.float || y.float}
	case operator == "%":
		t.Lacks(`"%"`)
	}
	return phrase{join(operator, bindsProduct), bindsProduct, x.float || y.float || operator == "/"}
}
