// Package state has the parts of components that only the systems may touch: their links to an agent's state, and the
// requests that wait for the next sync. A component embeds its part through package hidden.
package state

// Link joins a component to the state that its system works on.
//
// The state is kept outside the component so that it survives being overwritten, and running tasks can still be
// aborted. A component's methods never write through the link: they note a request and cut the link, which the next
// sync notices. So a copy cannot disturb the original.
type Link[S any] struct {
	state *S
	// The state is pooled by slot, so the link holds only while the slot's generation is the one that it was made in.
	slot       *Generation
	generation Generation
}

// Generation counts the agents that a slot has had.
type Generation uint32

// NewLink returns a link to the state of a slot's present agent.
func NewLink[S any](state *S, slot *Generation) Link[S] { return Link[S]{state, slot, *slot} }

// Get returns the state, or nil if the link is cut or the agent is gone.
func Get[S any](l *Link[S]) *S {
	if l.state == nil || *l.slot != l.generation {
		return nil
	}
	return l.state
}

// Matches reports whether the link was made for a slot in some generation. It reads only the link.
func Matches[S any](l *Link[S], slot *Generation, generation Generation) bool {
	return l.slot == slot && l.generation == generation
}

// Holds reports whether the link is to the present agent of a slot.
func Holds[S any](l *Link[S], slot *Generation) bool { return Matches(l, slot, *slot) }
