package noumiso

import "github.com/noumiso/noumiso/planner/blackboard"

// Key declares a blackboard key, or returns the one of that name. A name is letters, digits and underscores.
func Key[T blackboard.Value](d *Definitions, name string) blackboard.Key[T] {
	key, err := blackboard.Declare[T](d.vocabulary.Schema(), name)
	d.note(err)
	return key
}

// Points is [Key] for a list of points, such as a patrol route.
func Points(d *Definitions, name string) blackboard.Points {
	key, err := blackboard.DeclarePoints(d.vocabulary.Schema(), name)
	d.note(err)
	return key
}

// Event is [Key] for something that happens to an agent, and that its tasks can wait for.
func Event(d *Definitions, name string) blackboard.Event {
	key, err := blackboard.DeclareEvent(d.vocabulary.Schema(), name)
	d.note(err)
	return key
}

func (d *Definitions) note(err error) {
	if err != nil {
		d.faults = append(d.faults, err)
	}
}
