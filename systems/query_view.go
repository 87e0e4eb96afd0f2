package systems

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// asker is an actor as the query nodes see it.
type asker struct{ *Actor }

func (v asker) Agent() *Actor         { return v.Actor }
func (v asker) Buffer() *query.Buffer { return v.row().buffer }
func (v asker) Draft() *query.Draft   { return &v.draft }
func (v asker) Rand() *bt.Rand        { return &v.rand }
func (v asker) Await()                { v.runner.SleepUntilSignal() }
func (v asker) Usable(e Entity) bool  { return v.usable(e) }

func (v asker) Self() queries.Anchor {
	self := v.anchor(v.entity)
	if self.Height = max(v.row().Agent.Height, 0); v.entity.Serial() == 0 {
		self.Who = 0
	}
	return self
}

func (v asker) Locate(e Entity) (queries.Anchor, bool) {
	if !v.ai.table.Alive(e) {
		return queries.Anchor{}, false
	}
	return v.anchor(e), true
}

// anchor reads only the packed arrays, since another worker may be changing that agent's components.
func (v asker) anchor(e Entity) queries.Anchor {
	t, slot := &v.ai.table, e.Slot()
	return queries.Anchor{Item: queries.Item{At: t.position[slot], Height: max(t.profile[slot].Height, 0), Who: e}, Facing: t.facing[slot]}
}

func (v asker) Body(e Entity) (nav.Mover, float64) {
	if !v.ai.table.Alive(e) {
		e = v.entity
	}
	agent := v.ai.table.rows[e.Slot()].Agent
	radius, speed := size(agent, v.Grid().TileSize())
	return nav.Mover{Class: agent.Class, Radius: radius}, speed
}

func (v asker) Tagged(e Entity, tag blackboard.Name) bool {
	return v.ai.table.Alive(e) && v.ai.tagged(e, tag)
}

func (v asker) BlackboardOf(e Entity) *blackboard.Board {
	if t := &v.ai.table; t.Alive(e) {
		return t.rows[e.Slot()].Blackboard
	}
	return nil
}

func (v asker) Memory() ([]sensors.Record, float64) {
	if m := v.row().memory; m != nil {
		return m.Records(), v.Now()
	}
	return nil, v.Now()
}

func (v asker) AppendNear(dst []Entity, center geom.Vec, radius float64, regarded sensors.Relation) []Entity {
	start := len(dst)
	dst = v.appendNear(dst, center, radius, v.ai.table.team[v.entity.Slot()], regarded)
	return dst[:start+len(slices.DeleteFunc(dst[start:], func(e Entity) bool { return e == v.entity }))]
}

func (v asker) Submit(p *query.Plan) {
	v.counters.QueriesAsked++
	v.put(v.entity, effect{kind: effectQuery, cargo: v.stow(cargo{query: v.keep(p)})})
}
