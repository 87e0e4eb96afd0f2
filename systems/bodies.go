package systems

import "github.com/noumiso/noumiso/geom"

// Body is what a node may read of any agent, as an expression does.
type Body struct {
	// Velocity is per second, and Facing is a unit vector.
	Position, Velocity, Facing geom.Vec
	Team                       uint8
}

// Body returns an agent's, whether or not it can be sensed, or false if it is gone or has not been placed.
func (a *Actor) Body(e Entity) (Body, bool) {
	b, ok := a.w.BodyOf(e)
	return Body(b), ok
}

// Sees is an expression's "visible": whether the agent's last look saw another. Of one that its sight does not look
// for, it reports whether no wall is between them.
func (a *Actor) Sees(e Entity) bool { return a.w.Sees(a.w.Self, e) }
