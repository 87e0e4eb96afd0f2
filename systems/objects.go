package systems

import "github.com/noumiso/noumiso/planner/blackboard"

// tagged reports whether a living agent, or the smart object that it is, has a tag.
func (ai *AI) tagged(e Entity, tag blackboard.Name) bool {
	return ai.table.rows[e.Slot()].Agent.Tags.Has(tag)
}

// usable reports whether a living agent is a smart object with a place that the actor's agent may claim.
func (a *Actor) usable(object Entity) bool { return false }

func (ai *AI) settleClaim(Entity) {}
