package expression

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

func newCompiler(d Dialect, source string, scope Scope) (*compiler, []lexer.Token, error) {
	if len(source) > MaxLength*utf8.UTFMax || utf8.RuneCountInString(source) > MaxLength {
		return nil, nil, errorAt(MaxLength, "the source is longer than %d characters", MaxLength)
	}
	c := &compiler{source: []rune(source), scope: scope, dialect: d}
	tokens, err := lexer.Lex(file.NewSource(string(c.source)))
	if err != nil {
		fault := located(err)
		return nil, nil, errorAt(min(max(fault.From, 0), len(c.source)), "%s", fault.Message)
	}
	tokens = slices.DeleteFunc(tokens, func(t lexer.Token) bool { return t.Is(lexer.EOF) })
	// The parser's own words are keys wherever they cannot be operators.
	for i, t := range tokens {
		if t.Is(lexer.Operator, "in", "matches", "contains", "startsWith", "endsWith", "let", "if", "else") &&
			(i+1 == len(tokens) || !startsOperand(tokens[i+1]) || lineBreak(c.source, t, tokens[i+1])) {
			tokens[i].Kind = lexer.Identifier
		}
	}
	c.tokens = tokens
	return c, tokens, nil
}

func startsOperand(t lexer.Token) bool {
	return !t.Is(lexer.Operator) && !t.Is(lexer.Bracket, ")")
}

func lineBreak(source []rune, before, after lexer.Token) bool {
	return slices.Contains(source[before.To:after.From], '\n')
}

func located(err error) *file.Error {
	fault := &file.Error{Message: err.Error()}
	errors.As(err, &fault)
	return fault
}

func parseWhole(d Dialect, source string, scope Scope) (*compiler, ast.Node, error) {
	c, tokens, err := newCompiler(d, source, scope)
	if err != nil {
		return nil, nil, err
	}
	for d != Native && len(tokens) > 0 && tokens[len(tokens)-1].Is(lexer.Operator, ";") {
		tokens = tokens[:len(tokens)-1]
	}
	if len(tokens) == 0 {
		return nil, nil, errorAt(0, "the expression is empty")
	}
	root, err := c.parse(tokens)
	return c, root, err
}

// parse returns the tree of one or more tokens. Its locations are offsets into the whole source.
func (c *compiler) parse(tokens []lexer.Token) (ast.Node, error) {
	if err := screen(tokens); err != nil {
		return nil, err
	}
	// The extra space puts the parser's end of input after the last token.
	text := slices.Repeat([]rune{' '}, tokens[len(tokens)-1].To+1)
	for _, t := range tokens {
		copy(text[t.From:], c.source[t.From:t.To])
		// Names are hidden, so that the parser gives none the syntax of one of its own functions.
		if t.Is(lexer.Identifier) && t.Value != "true" && t.Value != "false" {
			copy(text[t.From:], slices.Repeat([]rune{'_'}, t.To-t.From))
		}
		// BehaviorTree.CPP's "!" binds as tightly as a sign.
		if t.Is(lexer.Operator, "!") && c.dialect != Native {
			text[t.From] = '+'
		}
	}
	tree, err := parser.Parse(string(text))
	if err != nil {
		return nil, c.explain(located(err), tokens)
	}
	return tree.Node, nil
}

// explain rewords an error of the parser.
func (c *compiler) explain(fault *file.Error, tokens []lexer.Token) error {
	i, _ := slices.BinarySearchFunc(tokens, fault.From, func(t lexer.Token, at int) int { return t.From - at })
	switch {
	case strings.Contains(fault.Message, " literal") && i > 0 && tokens[i-1].Is(lexer.Number):
		return errorAt(tokens[i-1].From, "the number %s is malformed or too large", tokens[i-1].Value)
	case !strings.HasPrefix(fault.Message, "unexpected"):
		return errorAt(fault.From, "%s", fault.Message)
	case i == len(tokens):
		return errorAt(tokens[i-1].To, "something is missing after %q", c.text(tokens[i-1].Location))
	}
	return errorAt(tokens[i].From, "unexpected %q", c.text(tokens[i].Location))
}

// screen refuses what the parser accepts and the language lacks. Some of it leaves no trace in the tree.
func screen(tokens []lexer.Token) error {
	var open []int
	for i, t := range tokens {
		switch {
		case t.Is(lexer.Bracket, "("):
			open = append(open, t.From)
			if len(open) > MaxDepth {
				return tooDeep(t.From)
			}
		case t.Is(lexer.Bracket, ")"):
			open = open[:max(len(open)-1, 0)]
		case t.Is(lexer.Operator, ".") && (i+1 == len(tokens) || !tokens[i+1].Is(lexer.Identifier)):
			return errorAt(t.From, `"." must be followed by x or y, or after an agent by a name such as position`)
		case t.Is(lexer.Operator) || t.Is(lexer.Bracket):
			if message := refusal(t.Value); message != "" {
				return errorAt(t.From, "%s", message)
			}
		case t.Is(lexer.Identifier, "nil"):
			return errorAt(t.From, `"nil" is not supported; use isSet(key) or clear(key)`)
		}
	}
	if len(open) > 0 {
		return errorAt(open[len(open)-1], `this "(" is never closed`)
	}
	return nil
}

func tooDeep(offset int) error {
	return errorAt(offset, "the expression is nested more than %d deep", MaxDepth)
}

// refusal says why an operator or a bracket is not allowed, or returns "" if it is.
func refusal(symbol string) string {
	var advice string
	switch symbol {
	case "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "!", "and", "or", "not", "?", ":", ",", ".":
		return ""
	case "=":
		return `"=" cannot assign inside an expression; to compare, write "=="`
	case ";":
		return `";" is not allowed inside an expression; to join conditions, write "&&"`
	case "[", "]":
		return "lists and indexing are not supported"
	case "{", "}":
		return "maps and blocks are not supported"
	case "&", "|":
		advice = `; did you mean "` + symbol + symbol + `"?`
	case "**", "^":
		advice = "; multiply instead"
	case "if", "else":
		advice = "; write c ? a : b"
	case "??":
		advice = "; write isSet(a) ? a : b"
	case "in", "..":
		advice = "; join comparisons with && or ||"
	}
	return `"` + symbol + `" is not supported` + advice
}

func (c *compiler) text(l file.Location) string { return string(c.source[l.From:l.To]) }

// start returns the offset of a node's first operand or operator.
func start(node ast.Node) int {
	switch n := node.(type) {
	case *ast.BinaryNode:
		return start(n.Left)
	case *ast.ConditionalNode:
		return start(n.Cond)
	case *ast.MemberNode:
		return start(n.Node)
	}
	return node.Location().From
}
