package treeload

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// In BehaviorTree.CPP a literal argument is the first value of a key of the subtree's own. Here it takes its parameter's
// place, unless the subtree writes the parameter: then it becomes the default of a key that is made for that call.

// passing is an argument, or a default that a call leaves in force.
type passing struct {
	caller      *tree
	call        *document.Element
	param, text string
}

// placeholder stands for a literal in a census that only asks which are written.
func placeholder(i int) string { return fmt.Sprint("__literal", i) }

var notInKey = regexp.MustCompile(`[^\pL\p{Nd}_]`)

// keepLiterals gives a key to each literal that is written, and returns those keys.
func (b *batch) keepLiterals() (keys []declaration) {
	c := b.takeCensus(true)
	_, written := splitScripts(c.uses)
	done, counts := map[passing]bool{}, map[string]int{}
	for i, l := range c.literals {
		if _, ok := written[placeholder(i)]; !ok || done[l] {
			continue
		}
		done[l] = true
		given := l.call.Attr(l.param)
		if given == nil && remapsAll(l.call) { // which leaves no default in force
			l.call.Set(l.param, "{=}")
			continue
		}
		name := notInKey.ReplaceAllString(expression.LiteralPrefix+l.caller.name+"_"+l.param, "_")
		counts[name]++
		d := declaration{name: fmt.Sprint(name, "_", counts[name]), at: l.call.At, typ: blackboard.TypeName, fallback: l.text, inferred: true}
		switch _, notPoint := parsePoint(l.text); {
		case fold(l.text) == "true":
			d.typ, d.fallback = blackboard.TypeBool, "1" // which also suits a key that proves to be a number
		case fold(l.text) == "false":
			d.typ, d.fallback = blackboard.TypeBool, "0"
		case isNumber(l.text):
			d.typ = blackboard.TypeFloat
		case notPoint == nil:
			d.typ = blackboard.TypeVec
		}
		l.call.Set(l.param, "{"+d.name+"}")
		keys = append(keys, d)
	}
	return keys
}

func isNumber(text string) bool {
	_, err := parseNumber(text)
	return err == nil
}

// argument returns the term for what a call passes.
func (c *census) argument(l passing, outer arguments) string {
	l.text = strings.TrimSpace(l.text)
	if l.text == "{=}" || c.isDeclared(l.text) {
		l.text = "{" + cmp.Or(strings.Trim(l.text, "{=}"), l.param) + "}"
	}
	_, braced := unbrace(l.text)
	if _, passedOn := outer[l.text]; braced || passedOn || !c.probing || !l.caller.file.root.CPP {
		return c.term(l.text, outer)
	}
	c.literals = append(c.literals, l)
	return placeholder(len(c.literals) - 1)
}

// mayWrite is false for a port that would take a literal for the name of its key, or that only reads it.
func mayWrite(e *document.Element, port *bt.Port, braced bool) bool {
	if e.Is("SetBlackboard", "UnsetBlackboard") {
		return !braced
	}
	return port.Type != bt.PortKey
}
