package systems

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

const changeKinds = 3

// changeEvents is the event for each kind of change.
var changeEvents = [changeKinds]EventKind{sensors.Sensed: Sensed, sensors.Lost: Lost, sensors.Forgotten: Forgotten}

// SenseKeys are the keys that a change in an agent's memory writes on its blackboard. Each is optional.
type SenseKeys struct {
	// Who gets the record's agent, and is unset if it has none.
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

func (k *SenseKeys) values() [3]blackboard.Slot {
	return [...]blackboard.Slot{k.Who.Slot, k.At.Slot, k.Strength.Slot}
}

func (k *SenseKeys) write(r *row, news *sensors.Record) {
	if news.Who != 0 {
		set(k.Who, r, news.Who)
	} else {
		unset(k.Who.Slot, r)
	}
	set(k.At, r, news.Position)
	set(k.Strength, r, news.Strength)
	if !k.Event.IsZero() {
		k.Event.Raise(r.Blackboard)
	}
}

func set[T blackboard.Value](key blackboard.Key[T], r *row, v T) {
	if !key.IsZero() {
		key.Set(r.Blackboard, v)
	}
}

func unset(key blackboard.Slot, r *row) {
	if !key.IsZero() {
		key.Clear(r.Blackboard)
	}
}

// announce turns the changes in an agent's memory into keys, events and reports. It says whether there were any.
func (a *Actor) announce(e Entity, r *row) bool {
	changes := a.scanner.Changes()
	for i := range changes {
		c := &changes[i]
		switch {
		case c.Kind != sensors.Sensed:
		case c.Sense == sensors.Seen:
			a.counters.Sightings++
			a.tellFriends(e, r, &c.Record)
		case c.Sense == sensors.Heard:
			a.counters.NoisesHeard++
			if !r.memory.Outdone(&c.Record) {
				set(r.Sensors.HeardAt, r, c.Position)
			}
		}
		if a.ai.senses.reported[c.Kind]&c.Sense != 0 {
			a.put(e, effect{kind: effectEvent, event: changeEvents[c.Kind], other: c.Who, sense: c.Sense})
		}
		for j := range a.ai.vocabulary.senses.bindings {
			a.ai.vocabulary.senses.bindings[j].apply(r, c)
		}
	}
	return len(changes) > 0
}

type senseBinding struct {
	SenseKeys
	kind   sensors.ChangeKind
	senses sensors.Sense
}

func (b *senseBinding) apply(r *row, c *sensors.Change) {
	if b.senses&c.Sense == 0 {
		return
	}
	if b.kind == c.Kind && (c.Kind != sensors.Sensed || !r.memory.Outdone(&c.Record)) {
		b.write(r, &c.Record)
	}
	remembered := func(record sensors.Record) bool { return record.Sense&b.senses != 0 }
	if c.Kind == sensors.Forgotten && b.UntilForgotten && !slices.ContainsFunc(r.memory.Records(), remembered) {
		for _, key := range b.values() {
			unset(key, r)
		}
	}
}
