package querying

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Asker is a worker as the query nodes see it. The AI adds the methods that are about smart objects and about its Actor.
type Asker struct{ W *table.Worker }

// Grid returns the map.
func (a Asker) Grid() *nav.Grid { return a.W.Map }

// Blackboard returns the asker's.
func (a Asker) Blackboard() *blackboard.Board { return a.W.Blackboard() }

// Buffer returns nil if the agent cannot ask.
func (a Asker) Buffer() *query.Buffer { return a.W.Buffer(a.W.Slot) }

// Draft returns the worker's.
func (a Asker) Draft() *query.Draft { return &a.W.Draft }

// Rand returns the agent's stream.
func (a Asker) Rand() *bt.Rand { return &a.W.Random }

// Await puts the calling task to sleep until the buffer changes.
func (a Asker) Await() { a.W.Runner.SleepUntilSignal() }

// Relation returns how the asker regards another.
func (a Asker) Relation(e table.Entity) sensors.Relation { return a.W.Relation(e) }

// Self returns the asker, which is nobody for a question of the game's.
func (a Asker) Self() queries.Anchor {
	self := a.anchor(a.W.Self)
	self.Height = max(a.W.Agent(a.W.Slot).Height, 0) + a.W.ProfileOf(a.W.Slot).Altitude
	if self.Who.Serial() == 0 {
		self.Who = 0
	}
	return self
}

// Locate returns false for an agent that is gone.
func (a Asker) Locate(e table.Entity) (queries.Anchor, bool) {
	if !a.W.Alive(e) {
		return queries.Anchor{}, false
	}
	return a.anchor(e), true
}

// anchor reads only columns, since another worker may be changing that agent's components.
func (a Asker) anchor(e table.Entity) queries.Anchor {
	w, slot := a.W, e.Slot()
	p := w.ProfileOf(slot)
	return queries.Anchor{Item: queries.Item{At: w.Position[slot], Height: max(p.Height, 0) + p.Altitude, Who: e}, Facing: w.Facing[slot]}
}

// Body returns how an agent moves, and its top speed. For one that is gone it is the asker's.
func (a Asker) Body(e table.Entity) (nav.Mover, float64) {
	if !a.W.Alive(e) {
		e = a.W.Self
	}
	radius, speed := a.W.Bulk(e.Slot())
	return nav.Mover{Class: a.W.Agent(e.Slot()).Class, Radius: radius}, speed
}

// Embodied is false for a question of the game's whose Agent has no radius.
func (a Asker) Embodied() bool { return a.W.Self.Serial() != 0 || a.W.Agent(a.W.Slot).Radius > 0 }

// Occupied reports whether another body is at rest so near a point that the asker could not stand there.
func (a Asker) Occupied(at geom.Vec) bool {
	w := a.W
	own, _ := w.Bulk(w.Slot)
	if own == 0 {
		return false
	}
	layers := max(w.Agent(w.Slot).Layers, 1)
	w.Near = a.AppendNear(w.Near[:0], at, own+max(own, w.Tile), sensors.Anyone)
	return slices.ContainsFunc(w.Near, func(e table.Entity) bool {
		const resting = 0.25 // of its top speed, since one that stands may be jostled
		m := &w.Motion[e.Slot()]
		overlap := own + float64(float64(m.Radius)*w.Tile) - at.Dist(w.Position[e.Slot()])
		return m.Radius > 0 && layers&max(m.Layers, 1) != 0 && overlap > route.Slack*w.Tile && w.Velocity[e.Slot()].Len() <= resting*float64(m.Speed)*w.Tile
	})
}

// Claims returns those of all agents.
func (a Asker) Claims() *query.Claims { return &a.W.ClaimedAnswers }

// Ways returns nil for an agent that walks. For one that is gone it is the asker's.
func (a Asker) Ways(e table.Entity) query.Ways {
	if !a.W.Alive(e) {
		e = a.W.Self
	}
	if a.W.MovementOf(e.Slot()) == 0 {
		return nil
	}
	for _, pilot := range a.W.Pilots {
		if ways := pilot.Ways(a.W, e.Slot()); ways != nil {
			return ways
		}
	}
	return nil
}

// Middles returns nil if every position is the middle of a body.
func (a Asker) Middles() query.Middles {
	if a.W.Vocabulary.Offset == (geom.Vec{}) {
		return nil
	}
	return a.W
}

// BlackboardOf returns nil for an agent that is gone, or has none.
func (a Asker) BlackboardOf(e table.Entity) *blackboard.Board {
	if !a.W.Alive(e) {
		return nil
	}
	return a.W.Board[e.Slot()]
}

// Memory returns what the asker has sensed, and the present time.
func (a Asker) Memory() ([]sensors.Record, float64) {
	if memory := a.W.MemoryOf(a.W.Slot); memory != nil {
		return memory.Records(), a.W.Seconds
	}
	return nil, a.W.Seconds
}

// AppendNear appends, in agent order, the others within radius whom the asker regards in one of some ways.
func (a Asker) AppendNear(dst []table.Entity, center geom.Vec, radius float64, regarded sensors.Relation) []table.Entity {
	w, start := a.W, len(dst)
	dst = hidden.Of(w.Scanner).AppendNear(dst, center, radius, w.Team[w.Slot], regarded)
	return dst[:start+len(slices.DeleteFunc(dst[start:], func(e table.Entity) bool { return e == w.Self }))]
}

// Submit keeps a copy of the plan until the system ends, and has it queued then.
func (a Asker) Submit(p *query.Plan) {
	w := a.W
	w.Counts.QueriesAsked++
	w.Submitted = append(w.Submitted, w.Arena.Keep(p))
	table.Put(&w.Questions, w, w.Self, &w.Submitted[len(w.Submitted)-1])
}
