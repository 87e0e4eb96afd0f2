package expression

import (
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// split returns a script's statements, none of them empty.
func (d Dialect) split(source []rune, tokens []lexer.Token) (statements [][]lexer.Token) {
	first, depth := 0, 0
	end := func(last, next int) {
		if last > first && d == Native {
			statements = append(statements, tokens[first:last])
		} else if last > first {
			statements = append(statements, unchain(tokens[first:last])...)
		}
		first = next
	}
	for i, t := range tokens {
		depth += nesting(t)
		switch {
		case t.Is(lexer.Operator, ";"):
			end(i, i+1)
		case depth > 0 || t.Is(lexer.Operator) || i+1 == len(tokens):
		case d == Native && lineBreak(source, t, tokens[i+1]), d != Native && tokens[i+1].Is(lexer.Identifier):
			end(i+1, i+1)
		}
	}
	end(len(tokens), 0)
	return statements
}

// nesting returns how many parentheses a token opens.
func nesting(t lexer.Token) int {
	switch {
	case t.Is(lexer.Bracket, "("):
		return 1
	case t.Is(lexer.Bracket, ")"):
		return -1
	}
	return 0
}

// signAfterName returns the sign of the assignment that tokens start with, and how many tokens it takes, or 0.
func signAfterName(tokens []lexer.Token) (sign lexer.Token, width int) {
	if len(tokens) < 2 || !tokens[0].Is(lexer.Identifier) {
		return sign, 0
	}
	sign = tokens[1]
	// The lexer knows "*=", and splits the other two-rune assignments.
	if sign.Is(lexer.Operator, ":", "+", "-", "/") && len(tokens) > 2 && tokens[2].Is(lexer.Operator, "=") && sign.To == tokens[2].From {
		sign.Value, sign.To = sign.Value+"=", tokens[2].To
		return sign, 2
	}
	if sign.Is(lexer.Operator, "=", "*=") {
		return sign, 1
	}
	return sign, 0
}

func (c *compiler) statement(tokens []lexer.Token) (func(*board), error) {
	name, rest := tokens[0], tokens[1:]
	if !name.Is(lexer.Identifier) || len(rest) == 0 {
		return nil, notStatement(name.From)
	}
	if isCommand(tokens) {
		return c.command(name, rest)
	}
	sign, width := signAfterName(tokens)
	switch {
	case sign.Is(lexer.Operator, "=="):
		return nil, errorAt(sign.From, `"==" compares; to assign, write "="`)
	case sign.Is(lexer.Operator, "."):
		return nil, errorAt(sign.From, "only a whole key can be assigned, as in %s = vec(x, y)", name.Value)
	case width == 0:
		return nil, notStatement(sign.From)
	case len(rest) == width:
		return nil, errorAt(sign.To, "something is missing after %q", sign.Value)
	}
	return c.assignment(name, sign, rest[width:])
}

func isCommand(tokens []lexer.Token) bool {
	return len(tokens) > 1 && tokens[0].Is(lexer.Identifier, "clear", "raise") && tokens[1].Is(lexer.Bracket, "(")
}

// command compiles clear(key) or raise(event).
func (c *compiler) command(name lexer.Token, rest []lexer.Token) (func(*board), error) {
	if len(rest) != 3 || !rest[1].Is(lexer.Identifier) || !rest[2].Is(lexer.Bracket, ")") {
		return nil, errorAt(name.From, "%s takes the name of one key, and is a statement by itself", name.Value)
	}
	target, err := c.key(rest[1].Location)
	switch {
	case err != nil:
		return nil, err
	case (name.Value == "raise") != (target.kind() == blackboard.TypeEvent):
		return nil, errorAt(rest[1].From, "%s does not apply to key %q, of type %v", name.Value, rest[1].Value, target.kind())
	case name.Value == "raise":
		return blackboard.Event{Slot: target.slot()}.Raise, nil
	}
	return target.slot().Clear, nil
}

func notStatement(offset int) error {
	return errorAt(offset, "a statement is clear(key), raise(event), or a key, one of = := += -= *= /= and a value")
}

func (c *compiler) assignment(name, sign lexer.Token, source []lexer.Token) (func(*board), error) {
	target, err := c.key(name.Location)
	if err != nil {
		return nil, err
	}
	root, err := c.parse(source)
	if err != nil {
		return nil, err
	}
	plain := sign.Value == "=" || sign.Value == ":="
	var value term
	if plain && target.kind() == blackboard.TypeBool {
		value, err = c.flag(root)
	} else {
		value, err = c.compile(root)
		value = count(c.dialect, value)
	}
	operand := value
	if err == nil && !plain {
		value, err = operateAt(sign.From, sign.Value[:1], target, value)
	}
	if err != nil {
		return nil, err
	}
	if step, ok := target.assign(copied(value)); ok {
		if sign.Value == "+=" || sign.Value == "-=" {
			step = addition(target, operand, sign.Value == "-=", step)
		}
		return step, checkChoices(target, value)
	}
	advice := ""
	if target.kind() == blackboard.TypeInt && value.kind() == blackboard.TypeFloat {
		advice = "; round it with " + name.Value + " = floor(...)"
	}
	return nil, errorAt(sign.From, "key %q has type %v, but the value has type %v%s", name.Value, target.kind(), value.kind(), advice)
}

// addition compiles += or -=, whose types are known to fit.
func addition(target, amount term, subtract bool, assign func(*board)) func(*board) {
	switch target.kind() {
	case blackboard.TypeInt:
		return addOrAssign(target, amount, subtract, func(v int) int { return -v }, assign)
	case blackboard.TypeFloat:
		return addOrAssign(target, amount, subtract, func(v float64) float64 { return -v }, assign)
	}
	return addOrAssign(target, amount, subtract, func(v geom.Vec) geom.Vec { return v.Scale(-1) }, assign)
}

// addOrAssign asks for the key's scope as it runs, since a key may be shared after a tree that uses it is compiled.
func addOrAssign[T blackboard.Amount](target, amount term, subtract bool, negate func(T) T, assign func(*board)) func(*board) {
	key := blackboard.Key[T]{Slot: target.slot()}
	x, _ := as[T](amount)
	if subtract {
		x = apply(x, negate)
	}
	return func(b *board) {
		if boards.Slot(key.Slot).Scope() == blackboard.Own {
			assign(b)
		} else {
			blackboard.Add(key, b, x.eval(b))
		}
	}
}
