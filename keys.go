package noumiso

import (
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Key declares a blackboard key, or returns the one of that name. A name is letters, digits and underscores.
func Key[T blackboard.Value](d *Definitions, name string) blackboard.Key[T] {
	key, err := blackboard.Declare[T](d.Library().Schema(), name)
	note(d, err)
	return key
}

// Points is [Key] for a list of points, such as a patrol route.
func Points(d *Definitions, name string) blackboard.Points {
	key, err := blackboard.DeclarePoints(d.Library().Schema(), name)
	note(d, err)
	return key
}

// Event is [Key] for something that happens to an agent, and that its tasks can wait for.
func Event(d *Definitions, name string) blackboard.Event {
	key, err := blackboard.DeclareEvent(d.Library().Schema(), name)
	note(d, err)
	return key
}

func note(d *Definitions, err error) {
	if err != nil {
		*hidden.Of(d) = append(*hidden.Of(d), err)
	}
}
