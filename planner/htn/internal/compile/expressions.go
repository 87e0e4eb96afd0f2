package compile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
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
func (c *compiler) bind(v symbol) (program.Binding, error) {
	if v.Type == 0 {
		return program.Binding{}, errUntyped
	}
	typeName := v.Type.String()
	if v.Objects != nil {
		typeName = v.Objects.Name
	}
	key, err := c.schema.Declare("_"+v.Name+"_"+typeName, v.Type)
	if err == nil && v.Objects != nil && c.spend(c.source.Name.At, len(v.Objects.Members)) {
		var choices []string
		for _, o := range v.Objects.Members {
			choices = append(choices, c.Objects[o].Text)
		}
		blackboard.Enum(blackboard.Key[blackboard.Name]{Slot: key}, choices...)
	}
	return program.Binding{Key: key, Term: v.term, Object: v.Objects != nil}, err
}

// resolver resolves the names in an expression, and notes them in its inputs, in order and with repeats.
func (c *compiler) resolver(in *program.Inputs, s scope) expression.Scope {
	return func(name string) (blackboard.Slot, error) {
		if v, ok := s.find(name); ok {
			b, err := c.bind(v)
			in.Params = append(in.Params, b)
			return b.Key, err
		}
		key, err := c.schema.Lookup(name)
		_, isObject := c.objectIndex[name]
		switch {
		case c.factByName[name] != nil:
			return key, fmt.Errorf(`%q is a fact, which only "!", "&&" and "||" apply to`, name)
		case err != nil && isObject:
			return key, fmt.Errorf("in an expression an object is a name in quotes: %q", name)
		case err != nil:
			if name != expression.Self {
				c.unknownKey = name
			}
			return key, err
		case c.caseOfKey[name] != "":
			return key, errors.New("in a domain, write this as " + c.caseOfKey[name])
		case key.Type() > blackboard.TypeName:
			return key, fmt.Errorf("key %q has type %v, which a domain cannot plan with", name, key.Type())
		}
		i, known := c.keyIndex[key]
		if !known {
			i = int32(len(c.Keys))
			c.keyIndex[key] = i
			c.Keys = append(c.Keys, key)
		}
		in.Keys = append(in.Keys, i)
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

func (c *compiler) watch(in program.Inputs) {
	for _, k := range in.Keys {
		c.watchKey(c.Keys[k])
	}
}

func (c *compiler) watchKey(key blackboard.Slot) {
	if !c.isWatched[key] {
		c.isWatched[key] = true
		c.Watched |= boards.Slot(key).Mask()
		c.WatchedKeys = append(c.WatchedKeys, key)
	}
}

// affords charges for compiling an expression.
func (c *compiler) affords(source spec.Text) bool { return c.spend(source.At, 32+4*len(source.Value)) }

func (c *compiler) test(source spec.Text, s scope) program.Condition {
	result := program.Condition{Op: program.IsTrue, Source: source.Value}
	if c.affords(source) {
		compiled, err := expression.Native.CompileCondition(source.Value, c.resolver(&result.Inputs, s))
		if c.accept(source, err) && compiled.Agents.Used {
			return c.sample(source, compiled, result.Inputs)
		}
		c.watch(result.Inputs)
		result.Holds = compiled.Holds
	}
	return result
}

func (c *compiler) duration(t *program.Task, source spec.Text, s scope) {
	if !c.affords(source) {
		return
	}
	compiled, err := expression.Native.CompileNumber(source.Value, c.resolver(&t.Timing, s))
	switch {
	case !c.accept(source, err):
	case compiled.Agents.Used:
		c.refuse(source.At, expression.OnlyInConditions)
	case len(compiled.Reads) > 0:
		t.Seconds = compiled.Value
	case compiled.Value(nil) >= 0:
		t.FixedSeconds = clock.Seconds(compiled.Value(nil))
	default:
		c.refuse(source.At, "a duration cannot be negative")
	}
}

// value compiles an expression that is the argument for a parameter.
func (c *compiler) value(source spec.Text, param program.Variable, s scope) *program.Script {
	result := &program.Script{Source: source.Value}
	if b, err := c.bind(symbol{Variable: param}); param.Type != 0 && c.accept(source, err) && c.affords(source) {
		result.Target = b.Key
		result.Run, err = expression.CompileValue(source.Value, b.Key, c.resolver(&result.Inputs, s))
		c.accept(source, err)
		c.watch(result.Inputs)
	}
	return result
}

// compound matches the start of "key += ...", and captures the sign.
var compound = regexp.MustCompile(`^[\pL\p{Nd}_]+\s*([-+*/])=`)

func (c *compiler) statement(source spec.Text, s scope) program.Effect {
	e := program.Effect{Script: &program.Script{Source: source.Value}}
	if !c.affords(source) {
		return e
	}
	resolve, first := c.resolver(&e.Script.Inputs, s), true
	script, err := expression.Native.CompileScript(source.Value, func(name string) (blackboard.Slot, error) {
		if _, isParam := s.find(name); first && isParam {
			return blackboard.Slot{}, fmt.Errorf("%q is a parameter, so no effect can change it", name)
		}
		first = false
		return resolve(name)
	})
	if !c.accept(source, err) {
		return e
	}
	if script.Agents.Used {
		c.refuse(source.At, expression.OnlyInConditions)
		return e
	}
	// The first name in a statement is its target.
	e.Key, e.Script.Run = e.Script.Keys[0], script.Run
	reads, sign := e.Script.Keys[1:], compound.FindStringSubmatch(source.Value)
	e.Adds = sign != nil && (sign[1] == "+" || sign[1] == "-") && c.Keys[e.Key].Type() == blackboard.TypeInt && !slices.Contains(reads, e.Key)
	if sign == nil || e.Adds {
		e.Script.Keys = reads
	}
	if sign == nil && len(reads)+len(e.Script.Params) == 0 {
		var b blackboard.Board
		script.Run(&b)
		e.Constant = boards.Slot(c.Keys[e.Key]).Raw(&b)
	}
	return e
}

// flag compiles "key" or "!key" as an effect.
func (c *compiler) flag(name spec.Text, value bool, s scope) program.Effect {
	if key, err := c.schema.Lookup(name.Value); err == nil && key.Type() != blackboard.TypeBool {
		c.refuse(name.At, `key %q has type %v, so give it a value with "=", or clear(%[1]s)`, name.Value, key.Type())
		return program.Effect{}
	}
	name.Value += fmt.Sprint(" = ", value)
	return c.statement(name, s)
}
