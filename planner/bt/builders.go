package bt

import (
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Forever is the count of a [Repeat] or a [Retry] that has no limit.
const Forever = -1

// Sequence runs its children in order until one fails.
func Sequence(children ...Node) Node { return Builtin("Sequence").Then(children...) }

// Selector runs its children in order until one succeeds.
func Selector(children ...Node) Node { return Builtin("Selector").Then(children...) }

// ReactiveSequence is a Sequence that starts from its first child on every tick. It keeps its agent awake.
func ReactiveSequence(children ...Node) Node { return Builtin("ReactiveSequence").Then(children...) }

// ReactiveSelector is a Selector that starts from its first child on every tick. It keeps its agent awake.
func ReactiveSelector(children ...Node) Node { return Builtin("ReactiveSelector").Then(children...) }

// SequenceWithMemory is a Sequence that, after a failure or an abort, goes on from the child where it was.
func SequenceWithMemory(children ...Node) Node {
	return Builtin("SequenceWithMemory").Then(children...)
}

// Parallel runs its children together until so many have succeeded, or so many have failed.
// A count of -1 is all of them, -2 all but one, and so on.
func Parallel(successes, failures int, children ...Node) Node {
	return Builtin("Parallel").With("success_count", strconv.Itoa(successes)).
		With("failure_count", strconv.Itoa(failures)).Then(children...)
}

// ParallelAll runs its children together until all have ended, and fails if any did.
func ParallelAll(children ...Node) Node { return Builtin("ParallelAll").Then(children...) }

// SimpleParallel repeats a background branch while a main one runs, and has the main one's result.
func SimpleParallel(main, background Node) Node {
	return Builtin("SimpleParallel").Then(main, background)
}

// IfThenElse runs a test once, and then the first branch if it succeeded, or else the second, if there is one.
func IfThenElse(test Node, branches ...Node) Node {
	return Builtin("IfThenElse").Then(append([]Node{test}, branches...)...)
}

// WhileDoElse is an IfThenElse that runs its test on every tick. It keeps its agent awake.
func WhileDoElse(test Node, branches ...Node) Node {
	return Builtin("WhileDoElse").Then(append([]Node{test}, branches...)...)
}

// Switch runs the child whose case equals a key, and changes over when the key does. An extra child is the default.
func Switch(key Named, cases []string, children ...Node) Node {
	return Builtin("Switch").WithKey("variable", key).With("cases", strings.Join(cases, ", ")).Then(children...)
}

// RandomSelector is a Selector that tries its children in a random order. See [Weight].
func RandomSelector(children ...Node) Node { return Builtin("RandomSelector").Then(children...) }

// RandomSequence is a Sequence that runs its children in a random order. See [Weight].
func RandomSequence(children ...Node) Node { return Builtin("RandomSequence").Then(children...) }

// UtilitySelector tries its children from the highest [Score] down. While one runs, another takes over only by
// leading it by more than inertia.
func UtilitySelector(inertia float64, children ...Node) Node {
	return Builtin("UtilitySelector").WithNumber("inertia", inertia).Then(children...)
}

// Weight multiplies the score of a branch of a random or utility composite, which is otherwise 1.
func Weight(weight float64, children ...Node) Node {
	return Builtin("Weight").WithNumber("weight", weight).Then(children...)
}

// Score is a Weight that follows an expression: 0 when its value is from, 1 when it is to, and a curve between.
func Score(value string, from, to float64, curve Curve, children ...Node) Node {
	return Builtin("Score").With("value", value).WithNumber("from", from).WithNumber("to", to).
		With("curve", curve.String()).Then(children...)
}

// Inverter swaps success and failure.
func Inverter(children ...Node) Node { return Builtin("Inverter").Then(children...) }

// ForceSuccess turns failure into success.
func ForceSuccess(children ...Node) Node { return Builtin("ForceSuccess").Then(children...) }

// ForceFailure turns success into failure.
func ForceFailure(children ...Node) Node { return Builtin("ForceFailure").Then(children...) }

// Repeat runs its children until they have succeeded count times, or fail.
// A round that takes no time ends the tick, so no loop can hang a frame.
func Repeat(count int, children ...Node) Node {
	return Builtin("Repeat").With("count", strconv.Itoa(count)).Then(children...)
}

// Retry runs its children until they have failed count times, or succeed. It ends a tick as Repeat does.
func Retry(count int, children ...Node) Node {
	return Builtin("Retry").With("count", strconv.Itoa(count)).Then(children...)
}

// KeepRunningUntilFailure starts its children again, on the next tick, each time that they succeed.
func KeepRunningUntilFailure(children ...Node) Node {
	return Builtin("KeepRunningUntilFailure").Then(children...)
}

// RunOnce is skipped once its children have run to their end.
func RunOnce(children ...Node) Node { return Builtin("RunOnce").Then(children...) }

// Delay waits before it starts its children.
func Delay(seconds float64, children ...Node) Node { return timed("Delay", seconds).Then(children...) }

// Cooldown fails for some seconds after its children have ended or been aborted.
func Cooldown(seconds float64, children ...Node) Node {
	return timed("Cooldown", seconds).Then(children...)
}

// TimeLimit aborts its children, and fails, if they still run after some seconds.
func TimeLimit(seconds float64, children ...Node) Node {
	return timed("TimeLimit", seconds).Then(children...)
}

// Chance runs its children with a probability from 0 to 1, and otherwise fails. Without children it is a test.
func Chance(probability float64, children ...Node) Node {
	return Builtin("Chance").WithNumber("probability", probability).Then(children...)
}

// Wait succeeds after some seconds of game time, and costs nothing meanwhile.
func Wait(seconds float64) Node { return timed("Wait", seconds) }

// WaitAbout is Wait with up to deviation seconds added or taken at random, so that agents fall out of step.
func WaitAbout(seconds, deviation float64) Node {
	return Wait(seconds).WithNumber("deviation", deviation)
}

func timed(kind string, seconds float64) Node { return Builtin(kind).WithNumber("seconds", seconds) }

// WaitUntil succeeds once an expression holds, and costs nothing meanwhile.
func WaitUntil(condition string) Node { return Builtin("WaitUntil").With("condition", condition) }

// WaitForEvent succeeds when an event is next raised, and costs nothing meanwhile.
func WaitForEvent(event blackboard.Event) Node {
	return Builtin("WaitForEvent").WithKey("event", event)
}

// If tests an expression over the blackboard, such as "hp < 30 && target".
// Alone it succeeds or fails; with [Node.Then] it guards a branch.
func If(condition string) Node { return Builtin("If").With("condition", condition) }

// Script runs assignments, such as "ammo -= 1; clear(target)", and succeeds.
func Script(code string) Node { return Builtin("Script").With("code", code) }

// AlwaysSuccess succeeds.
func AlwaysSuccess() Node { return Builtin("AlwaysSuccess") }

// AlwaysFailure fails.
func AlwaysFailure() Node { return Builtin("AlwaysFailure") }

// SubTree stands for the [Definition] of that name. Give it arguments as if they were ports.
func SubTree(name string) Node { return Builtin(subtreeKind).With(subtreePort, name) }

// Slot runs the tree that [Cursor.Fill] has put in it. While empty it runs its children, or fails if it has none.
func Slot(name string, children ...Node) Node {
	return Builtin("Slot").With("slot", name).Then(children...)
}
