// Package combat is the nodes of ranged combat. They keep no state but their tasks' memory.
package combat

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// glance is the seconds between a node's looks at where its target is.
const glance = 0.1

// DefineNodes defines them all.
func DefineNodes(v *table.Vocabulary) {
	v.Nodes.Condition("KeepAiming", buildKeepAiming, interp.AsDecorator[*bt.Ports], bt.ParallelSafe(), bt.Doc(
		"Keeps the Intent's aim on a place while its children run. Aborts them and fails if the place is unset or its agent has been removed."))
	bt.DefineTask(v.Nodes, "Lead", buildLead, bt.ParallelSafe(), bt.Doc(
		"Writes where a projectile fired now would meet a target that keeps its velocity. Fails if it never would, or the target is unset or gone."))
	v.Nodes.Condition("ClearShot", func(p *bt.Ports) func(*table.Worker) bool {
		v.Shoots = v.Shoots || hidden.Of(p).Fingerprint() != 0
		return readShot(p).isClear
	}, bt.ParallelSafe(), bt.Polled(glance), bt.Doc(
		"Succeeds if no wall and no friend is in the line of fire. While observed, it is tested ten times a second."))
	bt.DefineTask(v.Nodes, "KeepDistance", buildKeepDistance, bt.ParallelSafe(), bt.Doc(
		"Closes in or backs off to stay between two distances from a target, and in sight of it. Runs until the target is unset, gone or out of reach, and then fails."))
	bt.DefineTask(v.Nodes, "Strafe", buildStrafe, bt.ParallelSafe(), bt.Doc(
		"Steps sideways round a target, and turns back at walls, bodies and cover. It pauses while the agent follows a route. Fails if the target is unset or gone."))
	bt.DefineTask(v.Nodes, "Flee", buildFlee, bt.ParallelSafe(), bt.Doc(
		"Runs away from a threat, avoiding dead ends, and succeeds at a safe distance. It keeps running if it loses sight of the threat. "+
			"Fails if it is cornered, or the threat is gone or was never set."))
}

// target is what a place port holds at the moment. A point is nobody, and is at rest.
type target struct {
	who table.Entity
	boards.Body
}

// find returns false if the place is unset or gone, or if the agent itself is nowhere.
func find(w *table.Worker, p bt.Place) (t target, ok bool) {
	t.who, t.Position, ok = p.Get(w.Blackboard(), w.Self)
	if ok && t.who != 0 {
		t.Body, ok = w.BodyOf(t.who)
	}
	return t, ok && t.Position.IsFinite() && w.Here().IsFinite()
}

func (t *target) inSightFrom(w *table.Worker, from geom.Vec) bool {
	return w.InLine(w.Self, from, t.who, t.Position)
}
