package donburiai

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso/components"
)

// The component types. An entity is an agent while it has any of them. Package components says what each is for.
//
// They may be added, removed, Set and overwritten freely; the next frame notices. If two entities are Set to one
// address, one of them is given a copy, except that an Agent may be shared.
var (
	Agent       = donburi.NewComponentType[components.Agent]()
	Intent      = donburi.NewComponentType[components.Intent]()
	Blackboard  = donburi.NewComponentType[components.Blackboard]().SetName("Blackboard")
	Sensors     = donburi.NewComponentType[components.Sensors]()
	TreeCursor  = donburi.NewComponentType[components.TreeCursor]()
	Route       = donburi.NewComponentType[components.Route]()
	QueryBuffer = donburi.NewComponentType[components.QueryBuffer]()
	SmartObject = donburi.NewComponentType[components.SmartObject]()
	Plan        = donburi.NewComponentType[components.Plan]()
	Squad       = donburi.NewComponentType[components.Squad]()
)

type partType struct {
	part components.Parts
	typ  donburi.IComponentType
}

func partTypes() [10]partType {
	return [...]partType{
		{components.HasAgent, Agent}, {components.HasIntent, Intent}, {components.HasBlackboard, Blackboard},
		{components.HasSensors, Sensors}, {components.HasTreeCursor, TreeCursor}, {components.HasRoute, Route},
		{components.HasQueryBuffer, QueryBuffer}, {components.HasSmartObject, SmartObject}, {components.HasPlan, Plan},
		{components.HasSquad, Squad},
	}
}

// partsOf returns which of a list of types are ours.
func partsOf(types []donburi.IComponentType) (parts components.Parts) {
	for _, pt := range partTypes() {
		for _, typ := range types {
			if typ == pt.typ {
				parts |= pt.part
			}
		}
	}
	return parts
}

func isOurs(typ donburi.IComponentType) bool {
	all := partTypes()
	return slices.ContainsFunc(all[:], func(pt partType) bool { return pt.typ == typ })
}

func appendTypes(dst []donburi.IComponentType, parts components.Parts) []donburi.IComponentType {
	for _, pt := range partTypes() {
		if parts&pt.part != 0 {
			dst = append(dst, pt.typ)
		}
	}
	return dst
}

// setOf reads an entry's components the ordinary way.
func setOf(entry *donburi.Entry) (s components.Set) {
	for _, typ := range entry.Archetype().ComponentTypes() {
		switch typ {
		case Agent:
			s.Agent = Agent.Get(entry)
		case Intent:
			s.Intent = Intent.Get(entry)
		case Blackboard:
			s.Blackboard = Blackboard.Get(entry)
		case Sensors:
			s.Sensors = Sensors.Get(entry)
		case TreeCursor:
			s.TreeCursor = TreeCursor.Get(entry)
		case Route:
			s.Route = Route.Get(entry)
		case QueryBuffer:
			s.QueryBuffer = QueryBuffer.Get(entry)
		case SmartObject:
			s.SmartObject = SmartObject.Get(entry)
		case Plan:
			s.Plan = Plan.Get(entry)
		case Squad:
			s.Squad = Squad.Get(entry)
		}
	}
	return s
}

// store points an entry at a set that has the same parts.
func store(entry *donburi.Entry, s components.Set) {
	put(Intent, entry, s.Intent)
	put(Blackboard, entry, s.Blackboard)
	put(Sensors, entry, s.Sensors)
	put(TreeCursor, entry, s.TreeCursor)
	put(Route, entry, s.Route)
	put(QueryBuffer, entry, s.QueryBuffer)
	put(SmartObject, entry, s.SmartObject)
	put(Plan, entry, s.Plan)
	put(Squad, entry, s.Squad)
}

func put[C any](typ *donburi.ComponentType[C], entry *donburi.Entry, c *C) {
	if c != nil {
		typ.Set(entry, c)
	}
}
