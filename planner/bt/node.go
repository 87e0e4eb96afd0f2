package bt

import (
	"slices"
	"strconv"
)

// Forever is the count of a [Repeat] that never ends by itself.
const Forever = -1

// Node describes a node and all below it. It is plain data: nothing is checked until [Library.Compile].
// Its methods return changed copies, so one Node can stand in many places.
type Node struct {
	kind     string
	ports    []setting
	children []Node
}

type setting struct{ name, text string }

// Named is a blackboard key of any type.
type Named interface{ Name() string }

// Use describes a node by the name that it was defined with.
func Use(name string) Node { return Node{kind: name} }

// With sets a port to a literal, a key's name or, for a number, an expression.
func (n Node) With(port, text string) Node {
	kept := slices.DeleteFunc(slices.Clone(n.ports), func(s setting) bool { return s.name == port })
	kept = append(kept, setting{port, text})
	n.ports = kept
	return n
}

// WithKey connects a port to a key.
func (n Node) WithKey(port string, key Named) Node { return n.With(port, "{"+key.Name()+"}") }

// WithNumber sets a port to a number.
func (n Node) WithNumber(port string, v float64) Node {
	return n.With(port, strconv.FormatFloat(v, 'f', -1, 64))
}

// Then gives a node its children. Under a condition, a service or a Repeat, several run as a Sequence.
func (n Node) Then(children ...Node) Node {
	n.children = slices.Clone(children)
	return n
}

// Aborts makes a condition with children an observer, which reacts when its result changes.
func (n Node) Aborts(mode Abort) Node { return n.With("abort", mode.String()) }

// OnValueChange makes an observer that still holds react to any new value in the keys that it reads:
// its branch is started afresh.
func (n Node) OnValueChange() Node { return n.With("notify", "value") }

// Every sets the seconds between a service's calls, give or take a random deviation.
func (n Node) Every(interval, deviation float64) Node {
	return n.WithNumber("interval", interval).WithNumber("deviation", deviation)
}

// Sequence runs its children in order until one fails.
func Sequence(children ...Node) Node { return Use("Sequence").Then(children...) }

// Selector runs its children in order until one succeeds.
func Selector(children ...Node) Node { return Use("Selector").Then(children...) }

// Repeat runs its children until they have succeeded count times, or fail.
// A round that takes no time ends the tick, so no loop can hang a frame.
func Repeat(count int, children ...Node) Node {
	return Use("Repeat").With("count", strconv.Itoa(count)).Then(children...)
}

// Wait succeeds after some seconds of game time, and costs nothing meanwhile.
func Wait(seconds float64) Node { return Use("Wait").WithNumber("seconds", seconds) }

// If tests an expression over the blackboard, such as "hp < 30 && target".
// Alone it succeeds or fails; with [Node.Then] it guards a branch.
func If(condition string) Node { return Use("If").With("condition", condition) }

// Script runs assignments, such as "ammo -= 1; clear(target)", and succeeds.
func Script(code string) Node { return Use("Script").With("code", code) }
