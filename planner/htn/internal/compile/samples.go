package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// sample returns the test of the key that stands for a condition which reads agents. See [program.Sample].
func (c *compiler) sample(source spec.Text, compiled expression.Condition, in program.Inputs) program.Condition {
	result := program.Condition{Op: program.IsTrue, Source: source.Value}
	if len(in.Params) > 0 {
		c.refuse(source.At, "a condition that reads agents cannot use a parameter; test it in the task's operators")
		return result
	}
	name := fmt.Sprintf("_holds_%016x", xxhash.Sum64String(source.Value))
	key, err := blackboard.Declare[bool](c.schema, name)
	if !c.accept(source, err) {
		return result
	}
	if !slices.ContainsFunc(c.Samples, func(s program.Sample) bool { return s.Key == key }) {
		c.Samples = append(c.Samples, program.Sample{Key: key, Holds: compiled.Holds})
	}
	result = c.test(spec.Text{Value: name, At: source.At}, nil)
	result.Source = source.Value
	return result
}

// readsAgents reports whether a source is a plain expression that does. Such a one is not taken apart at a "!", which
// would make a test of a missing agent hold.
func (c *compiler) readsAgents(source spec.Text) bool {
	if !strings.Contains(source.Value, "dist") && !strings.Contains(source.Value, ".") || !c.affords(source) {
		return false
	}
	compiled, err := expression.Native.CompileCondition(source.Value, c.schema.Lookup)
	return err == nil && compiled.Agents.Used
}
