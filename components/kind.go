package components

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

// Kind is a recipe for agents, such as "guard". It belongs to no world, so every level can spawn from it.
// The zero value is a body that can be seen and is avoided, and does nothing.
type Kind struct {
	Agent Agent
	// Sensors brings a Sensors component and a Blackboard, unless it is zero.
	Sensors Sensors
	// Tree brings a TreeCursor, and the Blackboard, Intent, Route and QueryBuffer that its nodes use; and a Plan if it plans.
	Tree *bt.Tree
	// Domain brings a Plan, and all that a Tree does. Without a Tree, the agent does nothing but plan in it.
	Domain *htn.Domain
	// Object brings a SmartObject, unless it is zero.
	Object SmartObject
	// With adds other components, such as an Intent for a player.
	With Parts
}

// VirtualLeader returns the kind for the head of a [Squad] that is only a point: it has no body, and cannot be seen.
func VirtualLeader() Kind { return Kind{Agent: Agent{Radius: -1, Stealth: 1}, With: HasSquad} }

// Parts returns the components that an agent of the kind carries.
func (k Kind) Parts() Parts {
	p := k.With | HasAgent
	if k.Sensors != (Sensors{}) {
		p |= HasSensors | HasBlackboard
	}
	if k.Tree != nil {
		p |= TreeParts
	}
	if k.Domain != nil || k.Tree != nil && (*interp.Tree)(k.Tree).HasHost() {
		p |= TreeParts | HasPlan
	}
	if k.Object.Type != 0 {
		p |= HasSmartObject
	}
	return p
}

// Fill gives a new agent's components their first values. s must have the kind's Parts. It is for hosts.
func (k Kind) Fill(s Set) {
	*s.Agent = k.Agent
	if s.Sensors != nil {
		*s.Sensors = k.Sensors
		s.Sensors.Forget()
	}
	if k.Tree == nil && k.Domain != nil {
		k.Tree = k.Domain.Tree()
	}
	if s.TreeCursor != nil {
		s.TreeCursor.Run(k.Tree)
	}
	if s.SmartObject != nil {
		*s.SmartObject = SmartObject{Type: k.Object.Type, Disabled: k.Object.Disabled}
	}
}
