package htn

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// objectKeyType is what an object is in an expression.
const objectKeyType = blackboard.TypeName

// errUntyped follows from a mistake that has been reported.
var errUntyped = errors.New("a variable has no type")

// bind returns the key that stands for a variable. Variables of one name and type share it, which keeps boards small:
// it is written just before each use.
func (c *compiler) bind(v symbol) (binding, error) {
	if v.typ == 0 {
		return binding{}, errUntyped
	}
	typeName := v.typ.String()
	if v.objects != nil {
		typeName = v.objects.name
	}
	key, err := c.schema.Declare("_"+v.name+"_"+typeName, v.typ)
	if err == nil && v.objects != nil && c.spend(c.source.Name.At, len(v.objects.members)) {
		var choices []string
		for _, o := range v.objects.members {
			choices = append(choices, c.objects[o].text)
		}
		blackboard.Enum(blackboard.Key[blackboard.Name]{Slot: key}, choices...)
	}
	return binding{key, v.term, v.objects != nil}, err
}

// resolver resolves the names in an expression, and notes them in its inputs, in order and with repeats.
func (c *compiler) resolver(in *inputs, s scope) expression.Scope {
	return func(name string) (blackboard.Slot, error) {
		if v, ok := s.find(name); ok {
			b, err := c.bind(v)
			in.params = append(in.params, b)
			return b.key, err
		}
		key, err := c.schema.Lookup(name)
		_, isObject := c.objectIndex[name]
		switch {
		case c.factByName[name] != nil:
			return key, fmt.Errorf(`%q is a fact, which only "!", "&&" and "||" apply to`, name)
		case err != nil && isObject:
			return key, fmt.Errorf("in an expression an object is a name in quotes: %q", name)
		case err != nil:
			c.unknownKey = name
			return key, err
		case c.caseOfKey[name] != "":
			return key, errors.New("in a domain, write this as " + c.caseOfKey[name])
		case key.Type() > blackboard.TypeName:
			return key, fmt.Errorf("key %q has type %v, which a domain cannot plan with", name, key.Type())
		}
		i, known := c.keyIndex[key]
		if !known {
			i = int32(len(c.keys))
			c.keyIndex[key], c.keys = i, append(c.keys, key)
		}
		in.keys = append(in.keys, i)
		return key, nil
	}
}

func (c *compiler) accept(source spec.Text, err error) bool {
	if err != nil && err.Error() != errUntyped.Error() {
		c.refuse(source.Locate(err), "%v", err)
	}
	c.unknownKey = ""
	return err == nil
}

func (c *compiler) watch(in inputs) {
	for _, k := range in.keys {
		c.watchKey(c.keys[k])
	}
}

func (c *compiler) watchKey(key blackboard.Slot) {
	if !c.isWatched[key] {
		c.isWatched[key], c.watched, c.watchedKeys = true, c.watched|key.Mask(), append(c.watchedKeys, key)
	}
}

// affords charges for compiling an expression.
func (c *compiler) affords(source spec.Text) bool { return c.spend(source.At, 32+4*len(source.Value)) }

func (c *compiler) test(source spec.Text, s scope) condition {
	result := condition{op: isTrue, source: source.Value}
	if c.affords(source) {
		compiled, err := expression.CompileCondition(source.Value, c.resolver(&result.inputs, s))
		c.accept(source, err)
		c.watch(result.inputs)
		result.holds = compiled.Holds
	}
	return result
}

func (c *compiler) duration(t *task, source spec.Text, s scope) {
	if !c.affords(source) {
		return
	}
	compiled, err := expression.CompileNumber(source.Value, c.resolver(&t.timing, s))
	switch {
	case !c.accept(source, err):
	case len(compiled.Reads) > 0:
		t.seconds = compiled.Value
	case compiled.Value(nil) >= 0:
		t.fixedSeconds = clock.Seconds(compiled.Value(nil))
	default:
		c.refuse(source.At, "a duration cannot be negative")
	}
}

// value compiles an expression that is the argument for a parameter.
func (c *compiler) value(source spec.Text, param variable, s scope) *script {
	result := &script{source: source.Value}
	if b, err := c.bind(symbol{variable: param}); param.typ != 0 && c.accept(source, err) && c.affords(source) {
		result.target = b.key
		result.run, err = expression.CompileValue(source.Value, b.key, c.resolver(&result.inputs, s))
		c.accept(source, err)
		c.watch(result.inputs)
	}
	return result
}

// compound matches the start of "key += ...", and captures the sign.
var compound = regexp.MustCompile(`^[\pL\p{Nd}_]+\s*([-+*/])=`)

func (c *compiler) statement(source spec.Text, s scope) effect {
	e := effect{script: &script{source: source.Value}}
	if !c.affords(source) {
		return e
	}
	resolve, first := c.resolver(&e.script.inputs, s), true
	run, err := expression.CompileScript(source.Value, func(name string) (blackboard.Slot, error) {
		if _, isParam := s.find(name); first && isParam {
			return blackboard.Slot{}, fmt.Errorf("%q is a parameter, so no effect can change it", name)
		}
		first = false
		return resolve(name)
	})
	if !c.accept(source, err) {
		return e
	}
	// The first name in a statement is its target.
	e.key, e.script.run = e.script.keys[0], run
	reads, sign := e.script.keys[1:], compound.FindStringSubmatch(source.Value)
	e.adds = sign != nil && (sign[1] == "+" || sign[1] == "-") && c.keys[e.key].Type() == blackboard.TypeInt && !slices.Contains(reads, e.key)
	if sign == nil || e.adds {
		e.script.keys = reads
	}
	if sign == nil && len(reads)+len(e.script.params) == 0 {
		var b blackboard.Board
		run(&b)
		e.constant = c.keys[e.key].Raw(&b)
	}
	return e
}

// flag compiles "key" or "!key" as an effect.
func (c *compiler) flag(name spec.Text, value bool, s scope) effect {
	if key, err := c.schema.Lookup(name.Value); err == nil && key.Type() != blackboard.TypeBool {
		c.refuse(name.At, `key %q has type %v, so give it a value with "=", or clear(%[1]s)`, name.Value, key.Type())
		return effect{}
	}
	name.Value += fmt.Sprint(" = ", value)
	return c.statement(name, s)
}
