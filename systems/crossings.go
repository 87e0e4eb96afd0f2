package systems

import "github.com/noumiso/noumiso/nav"

// Crossing returns an agent's use of a link, or false if it is neither on one nor in its queue.
func (ai *AI) Crossing(e Entity) (nav.Crossing, bool) { return ai.t.CrossingOf(e) }

// FinishCrossing says that the Action of an agent's link is done, or while it is [nav.Passing], that it is across.
// It reports whether the agent was waiting for an answer. That is acted on when Routes next runs.
func (ai *AI) FinishCrossing(e Entity) bool { return ai.t.AnswerCrossing(e, true) }

// FailCrossing is like [AI.FinishCrossing], but ends the agent's order with [nav.LinkFailed].
func (ai *AI) FailCrossing(e Entity) bool { return ai.t.AnswerCrossing(e, false) }

// Crossing is [AI.Crossing] for the agent itself.
func (a *Actor) Crossing() (nav.Crossing, bool) { return a.w.CrossingOf(a.w.Self) }
