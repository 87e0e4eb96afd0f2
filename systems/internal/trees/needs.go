package trees

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/saved"
)

// need returns the components of which a built-in node needs one, and the name of the usual one.
func need(kind string) (parts components.Parts, name string) {
	switch kind {
	case "MoveTo", "MoveAlong", "MoveToNearest", "MoveToClaim", "Surround", "Pursue", "Search", "KeepDistance", "Flee", "PatrolLedge":
		return components.HasRoute, "Route"
	case "Steer", "Aim", "Press", "KeepAiming", "Strafe":
		return components.HasIntent | components.HasRoute, "Intent"
	case "Query":
		return components.HasQueryBuffer, "QueryBuffer"
	case "Remembers", "Recall", "TellFriends", "FromSensed", "SensedTargets":
		return components.HasSensors, "Sensors"
	case "Plan", "Assist":
		return components.HasPlan, "Plan"
	case "SquadGo", "SquadFerry", "SquadSurround":
		return components.HasSquad, "Squad"
	}
	return 0, ""
}

// onFoot reports whether a built-in node finds its places over the floor, as seen from above.
func onFoot(kind string) bool {
	switch kind {
	case "KeepDistance", "Flee", "Strafe", "Surround", "AlongPath", "Snap", "Search", "AwaitLink":
		return true
	}
	return false
}

// cure returns what to use in place of such a node.
func cure(kind string, sideways bool) string {
	switch {
	case kind == "AwaitLink":
		return "remove it, since such agents take no links"
	case kind == "Surround":
		return "use MoveTo"
	case kind == "Search" && sideways:
		return "after Pursue, use Wait and Forget, and fall back on PatrolLedge"
	case kind == "Search":
		return "after Pursue, use Wait and Forget"
	case sideways:
		return "choose a place with a Query of StandingPlaces, and MoveTo it"
	}
	return "choose a place with a Query of Sphere, and MoveTo it"
}

// fitting is a version of a tree, in an agent with some components.
type fitting struct {
	tree     *saved.Compiled
	parts    components.Parts
	movement components.Movement
}

// checkNeeds warns of the nodes that an agent may run, and that would always fail for lack of a component, or do not suit
// its way of moving.
func (s *System) checkNeeds(slot int) {
	cursor := s.Cursor(slot)
	if cursor == nil {
		return
	}
	cursor.EachOutline(func(tree *saved.Compiled) {
		f := fitting{tree, s.PartsOf(slot), s.MovementWanted(slot)}
		if s.checked[f] {
			return
		}
		s.checked[f] = true
		var told components.Parts
		for i := range tree.Nodes {
			kind := tree.Nodes[i].Kind
			if onFoot(kind) && f.movement != 0 && int(f.movement) <= len(s.Vocabulary.Movements) {
				s.Warn(fmt.Errorf("node %s of tree %q sees the map as a walker does, but runs in an agent with the movement %q: %s",
					kind, tree.Name, s.Vocabulary.Movement(f.movement).Name, cure(kind, s.Vocabulary.Movement(f.movement).Sideways)))
			}
			if parts, name := need(kind); parts != 0 && parts&(f.parts|told) == 0 {
				told |= parts
				s.Warn(fmt.Errorf("node %s of tree %q runs in an agent that has no %s component: add one, or make the agent from a Kind that has it",
					kind, tree.Name, name))
			}
		}
	})
}
