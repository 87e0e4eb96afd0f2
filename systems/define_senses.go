package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/senses"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// SenseKeys are the keys that a change in an agent's memory writes on its blackboard. Each is optional.
type SenseKeys struct {
	// Who gets the record's agent, and is unset if it has none. It tells of what has happened, so unlike Sensors.Seen it
	// may name an agent that has since been removed. A tree tests for that with an expression such as attacker.alive.
	Who blackboard.Key[Entity]
	// At gets its position.
	At blackboard.Key[geom.Vec]
	// Strength gets its strength.
	Strength blackboard.Key[float64]
	// Event is raised.
	Event blackboard.Event
	// UntilForgotten unsets Who, At and Strength once the agent has forgotten its last record by these senses.
	UntilForgotten bool
}

// Sense defines a sense of the game's own, such as smell. Agents have it if it is in their Sensors.Receives. A game may define 24.
//
// perceive returns how strongly an agent senses a stimulus that has reached it, and 0 for not at all. It runs on the
// workers, under the rules of a parallel-safe node. If it is nil, every stimulus is sensed at its own strength.
func (d *Definitions) Sense(name string, perceive func(*Actor, sensors.Stimulus) float64) sensors.Sense {
	custom := table.CustomSense{Name: name}
	if perceive != nil {
		custom.Perceive = func(w *table.Worker, s sensors.Stimulus) float64 { return perceive(actorOf(w), s) }
	}
	sense, err := senses.Define(d.v, custom)
	d.note(err)
	return sense
}

// OnSensed has every agent write keys of its own whenever it senses something by one of some senses.
// Of those that one sense brings in one frame, the strongest is left in the keys, provided that the memory has room for it.
func (d *Definitions) OnSensed(senses sensors.Sense, keys SenseKeys) {
	d.bind(sensors.Sensed, senses, keys)
}

// OnLost is like [Definitions.OnSensed], for losing sight of someone.
func (d *Definitions) OnLost(keys SenseKeys) {
	d.bind(sensors.Lost, sensors.Seen, keys)
}

// OnForgotten is like [Definitions.OnSensed], for forgetting a record.
func (d *Definitions) OnForgotten(senses sensors.Sense, keys SenseKeys) {
	d.bind(sensors.Forgotten, senses, keys)
}

func (d *Definitions) bind(kind sensors.ChangeKind, by sensors.Sense, keys SenseKeys) {
	d.note(senses.Bind(d.v, table.SenseBinding{SenseKeys: table.SenseKeys(keys), Kind: kind, Senses: by}))
}

// AppendUnsearched appends the middles of the tiles on which the quarry of an agent's Search could be by now, and which
// neither it nor its friends have seen to be empty. It appends nothing for an agent that is not searching.
func (ai *AI) AppendUnsearched(dst []geom.Vec, e Entity) []geom.Vec {
	return ai.hunts.AppendUnsearched(dst, e)
}
