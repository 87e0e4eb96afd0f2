package noumiso

import "github.com/noumiso/noumiso/planner/bt"

// OnLink runs some steps each time that the agent comes to a link with an action, and never ends. The agent crosses if
// they succeed, and its order fails if one fails. They are aborted if the crossing ends in some other way.
// Put it beside the agent's behaviour, as the background of a [bt.SimpleParallel].
func OnLink(action string, steps ...bt.Node) bt.Node {
	return bt.Repeat(bt.Forever, bt.ForceSuccess(
		bt.Builtin("AwaitLink").With("action", action),
		bt.Parallel(1, 1, bt.Builtin("HoldLink"), bt.Sequence(append(steps[:len(steps):len(steps)], bt.Builtin("FinishLink"))...)),
	))
}
