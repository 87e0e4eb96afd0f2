package components

// Parts is a choice of components.
type Parts uint32

// The components, to be combined with |.
const (
	HasAgent Parts = 1 << iota
	HasIntent
	HasBlackboard
	HasSensors
	HasTreeCursor
	HasRoute
	HasQueryBuffer
	HasSmartObject
	HasPlan
	HasSquad

	// TreeParts are all that a tree's nodes use, but for those that plan.
	TreeParts = HasTreeCursor | HasBlackboard | HasIntent | HasRoute | HasQueryBuffer
)

// Set points to one entity's components, and is nil for those that it lacks.
type Set struct {
	Agent       *Agent
	Intent      *Intent
	Blackboard  *Blackboard
	Sensors     *Sensors
	TreeCursor  *TreeCursor
	Route       *Route
	QueryBuffer *QueryBuffer
	SmartObject *SmartObject
	Plan        *Plan
	Squad       *Squad
}

// Parts returns which components the set has.
func (s Set) Parts() Parts {
	return has(s.Agent, HasAgent) | has(s.Intent, HasIntent) | has(s.Blackboard, HasBlackboard) |
		has(s.Sensors, HasSensors) | has(s.TreeCursor, HasTreeCursor) | has(s.Route, HasRoute) |
		has(s.QueryBuffer, HasQueryBuffer) | has(s.SmartObject, HasSmartObject) | has(s.Plan, HasPlan) |
		has(s.Squad, HasSquad)
}

func has[C any](c *C, part Parts) Parts {
	if c == nil {
		return 0
	}
	return part
}

// Only returns a set of exactly these parts: those of s where it has them, and new zero values elsewhere.
func (s Set) Only(p Parts) Set {
	return Set{
		Agent:       keep(s.Agent, p&HasAgent),
		Intent:      keep(s.Intent, p&HasIntent),
		Blackboard:  keep(s.Blackboard, p&HasBlackboard),
		Sensors:     keep(s.Sensors, p&HasSensors),
		TreeCursor:  keep(s.TreeCursor, p&HasTreeCursor),
		Route:       keep(s.Route, p&HasRoute),
		QueryBuffer: keep(s.QueryBuffer, p&HasQueryBuffer),
		SmartObject: keep(s.SmartObject, p&HasSmartObject),
		Plan:        keep(s.Plan, p&HasPlan),
		Squad:       keep(s.Squad, p&HasSquad),
	}
}

func keep[C any](c *C, wanted Parts) *C {
	switch {
	case wanted == 0:
		return nil
	case c == nil:
		return new(C)
	}
	return c
}
