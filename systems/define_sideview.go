package systems

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/platforming"
)

// SideView defines a way of moving for a platformer: running, jumping, falling and climbing. Put it in an Agent's
// Movement. [New] reports bad settings, and works out where such a body can go.
func (d *Definitions) SideView(name string, view nav.SideView) components.Movement {
	m, err := platforming.Define(d.v, name, view)
	d.note(err)
	return m
}

// KnockBack throws a side-view agent at a velocity, and it heeds no input until it lands. It does nothing to any other,
// or to one that the game moves. Call it between frames, or from a node that is not parallel-safe.
func (ai *AI) KnockBack(e Entity, velocity geom.Vec) { ai.platforming.KnockBack(e, velocity) }

// Pose returns a side-view agent's box and gait, or false for any other agent.
func (ai *AI) Pose(e Entity) (nav.Pose, bool) { return ai.platforming.Pose(e) }

// AppendArcs appends the positions that a side-view agent has yet to pass through, with its jumps as curves. It is for drawing.
func (ai *AI) AppendArcs(dst []geom.Vec, e Entity) []geom.Vec {
	return ai.platforming.AppendArcs(dst, e)
}
