package expression

import (
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Piece is a run of a source's tokens. It lets a language that is built on this one, as that of planning domains is,
// take a source apart before compiling the parts. The zero value is empty.
type Piece struct {
	source []rune
	tokens []lexer.Token
	offset int
}

// Scan returns all of a source, once its parentheses are known to match.
func Scan(source string) (Piece, error) {
	c, tokens, err := newCompiler(Native, source, nil)
	if err != nil {
		return Piece{}, err
	}
	var open []int
	for _, t := range tokens {
		switch {
		case t.Is(lexer.Bracket, "("):
			open = append(open, t.From)
			if len(open) > MaxDepth {
				return Piece{}, tooDeep(t.From)
			}
		case !t.Is(lexer.Bracket, ")"):
		case len(open) == 0:
			return Piece{}, errorAt(t.From, `this ")" closes nothing`)
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return Piece{}, errorAt(open[len(open)-1], `this "(" is never closed`)
	}
	return Piece{source: c.source, tokens: tokens}.slice(0, len(tokens)), nil
}

func (p Piece) slice(from, to int) Piece {
	part := Piece{p.source, p.tokens[from:to], p.offset}
	if from < to {
		part.offset = p.tokens[from].From
	} else if from > 0 {
		part.offset = p.tokens[from-1].To
	}
	return part
}

// Offset returns how many runes of the source come before the piece.
func (p Piece) Offset() int { return p.offset }

func (p Piece) String() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return string(p.source[p.offset:p.tokens[len(p.tokens)-1].To])
}

// Split cuts at each of the operators that is outside parentheses. It returns one part or more.
func (p Piece) Split(operators ...string) (parts []Piece) {
	first := 0
	for i := 0; i < len(p.tokens); i = p.skip(i) {
		if p.tokens[i].Is(lexer.Operator, operators...) {
			parts, first = append(parts, p.slice(first, i)), i+1
		}
	}
	return append(parts, p.slice(first, len(p.tokens)))
}

// skip returns the index after a token, or after all that it opens.
func (p Piece) skip(i int) int {
	for depth := 0; i < len(p.tokens); {
		if p.tokens[i].Is(lexer.Bracket, "(") {
			depth++
		} else if p.tokens[i].Is(lexer.Bracket, ")") {
			depth--
		}
		i++
		if depth <= 0 {
			break
		}
	}
	return i
}

// Statements cuts as [CompileScript] does.
func (p Piece) Statements() (parts []Piece) {
	for _, tokens := range Native.split(p.source, p.tokens) {
		parts = append(parts, Piece{p.source, tokens, tokens[0].From})
	}
	return parts
}

// Inside returns what is between the parentheses, if one pair encloses the piece.
func (p Piece) Inside() (Piece, bool) {
	n := len(p.tokens)
	if n < 2 || !p.tokens[0].Is(lexer.Bracket, "(") || !p.tokens[n-1].Is(lexer.Bracket, ")") || p.skip(0) != n {
		return p, false
	}
	return p.slice(1, n-1), true
}

// Negated returns the operand, if the piece is the negation of a name, a call or something in parentheses.
func (p Piece) Negated() (Piece, bool) {
	if len(p.tokens) < 2 || !p.tokens[0].Is(lexer.Operator, "!", "not") {
		return p, false
	}
	core := p
	for nots := 0; len(core.tokens) > 1 && core.tokens[0].Is(lexer.Operator, "!", "not") && nots < MaxDepth; nots++ {
		core = core.slice(1, len(core.tokens))
	}
	_, enclosed := core.Inside()
	_, _, called := core.Call()
	return p.slice(1, len(p.tokens)), enclosed || called
}

// Call takes apart "name" or "name(a, b)".
func (p Piece) Call() (name Piece, args []Piece, ok bool) {
	if len(p.tokens) == 0 || !p.tokens[0].Is(lexer.Identifier) {
		return name, nil, false
	}
	list, enclosed := p.slice(1, len(p.tokens)).Inside()
	if enclosed && len(list.tokens) > 0 {
		args = list.Split(",")
	}
	return p.slice(0, 1), args, enclosed || len(p.tokens) == 1
}

// OnlyInConditions is why a planning domain refuses an expression that reads agents.
const OnlyInConditions = "in a domain, only conditions and operators can read agents; have a Script in the tree write this to a key"

// CompileValue compiles the assignment of an expression, which reads no agent, to a key.
func CompileValue(source string, key blackboard.Slot, scope Scope) (func(*blackboard.Board), error) {
	c, root, err := parseWhole(Native, source, scope)
	if err != nil {
		return nil, err
	}
	value, err := c.compile(root)
	if err != nil {
		return nil, err
	}
	if c.agents.Used {
		return nil, errorAt(start(root), "%s", OnlyInConditions)
	}
	target := read(key)
	step, ok := target.assign(value)
	if !ok {
		return nil, errorAt(start(root), "this has type %v, but %v is wanted", value.kind(), key.Type())
	}
	return step, checkChoices(target, value)
}
