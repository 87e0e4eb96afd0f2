package nav

import "github.com/noumiso/noumiso/geom"

// Crossing is an agent's use of a link, from when it joins the queue until it is across.
//
// Coming to the far end is a Leapt event, and the route's LastLink then names the link. Crossings and queues are part of
// snapshots and recordings. After a patch, crossings go on if their links still have the same ends, and queues form again.
// Events are not saved, so after a load ask the AI which agents are [Acting].
//
// # Queues
//
// Agents that cannot all cross at once stand back from the link's end, and go nearest first, with some credit for waiting.
// When both ends have a queue, the two directions take turns of about four seconds, and those that wait make way for those
// that come out. Time in a queue does not count towards [Stuck]. Searches know nothing of queues, so all agents take the
// cheapest link however many wait for it.
//
// An agent keeps its body on a link, and follows the one ahead at a distance. One that is teleported comes out on the free
// floor nearest the far end. So does one whose way across is barred by a body that stands firm, or by any body for two
// seconds. If there is no such floor within the Timeout, its order ends as [Blocked].
//
// # Actions
//
// At a link with an Action, the agent stands facing the far end until it gets an answer, and counts towards the Capacity
// meanwhile. It then crosses as the link's other fields say, unless the action has itself moved it across. At a link with a
// Capacity above one, such as a lift, the agents that touch it begin the action too. The route waits during the action, so a
// tree's steps for it cannot use MoveTo. A shut link without an Action opens at a touch for its Openers.
//
// # Agents that the game moves
//
// With Agent.GameMoves, the game makes every crossing that takes time or has an action. A Handed event marks the start, and
// while the agent is [Passing], its Intent.Velocity leads straight across. The game may follow that or cross in its own way.
// The crossing ends when the agent is within a quarter of a tile of the far end, or at FinishCrossing. It times out if the
// agent comes no nearer for the Timeout and the Duration together. If a body that will not make way stands on the line, the
// velocity is zero for up to six seconds, and then leads through it.
//
// An action on a link that is neither walked nor timed must move such an agent across, or it has failed. A link with none of
// these still teleports the agent.
//
// # Interruptions
//
//   - If the game or the tree fails the crossing, the order ends Stuck with [LinkFailed]. If nothing answers within the
//     Timeout, the cause is [LinkTimedOut].
//   - If the link is shut or removed in mid-crossing, the cause is [LinkShut]. An agent that can open it keeps its order and
//     starts again, and those in the queue seek another path.
//   - An agent that is given another order finishes the crossing first. At a door, it only finishes the opening.
//   - An agent whose route is stopped finishes the crossing if it has set off, and otherwise drops the action.
//   - An agent whose Speed is set to zero pauses where it is, even on a link with a Duration, and keeps its place and its
//     order. Agents that it holds up for the Timeout end Stuck with Blocked, and name it as the blocker.
//   - An agent that is removed, or is teleported while it is carried, frees its place at once.
//
// An agent whose crossing fails while it is off the floor is put back at the near end, unless the game moves it.
type Crossing struct {
	Link  LinkID
	Stage Stage
	// From and To are where it sets off and comes out, in the game's units.
	From, To geom.Vec
	// Action is the link's while the Stage is Acting, and otherwise empty.
	Action string
	// Seconds is how long it has been Acting, or Passing.
	Seconds float64
}

// Stage is how far a [Crossing] has come.
type Stage uint8

const (
	// Queueing is walking up to the link, or waiting for a turn.
	Queueing Stage = iota
	// Acting is waiting for the game or a tree to do the link's Action.
	Acting
	// Passing is going from one end to the other.
	Passing
)

// String returns the stage in lower case.
func (s Stage) String() string {
	return [...]string{"queueing", "acting", "passing", "invalid"}[min(s, Passing+1)]
}
