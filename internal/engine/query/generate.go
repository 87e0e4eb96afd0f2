package query

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/queries"
)

// generate runs a generator once for each anchor.
func (j *Job) generate(s *step) {
	if j.anchor == int(s.from.count) {
		j.enter(j.step + 1)
		return
	}
	from, ended := &j.plan.members(s.from)[j.anchor], true
	switch s.op {
	case opRing:
		ended = j.ring(s, from)
	case opLine:
		ended = j.line(s, from)
	case opFlood, opReach:
		ended = j.reachOut(s, from)
	case opPath:
		ended = j.followPath(s, from)
	case opEntities, opObjects:
		j.findAgents(s, from)
	case opAnchors:
		j.add(from.Item)
	case opGamesGenerator:
		j.generateByRoutine(s, from)
	default:
		ended = j.lattice(s, from)
	}
	if len(j.items) > maxItems {
		j.items = j.items[:maxItems]
		j.fail(queries.TooManyItems)
	}
	j.scores = zeroed(j.scores, len(j.items))
	if ended {
		anchor := j.anchor + 1
		j.enter(j.step)
		j.anchor = anchor
	}
}

func (j *Job) add(it Item) {
	if len(j.items) >= maxItems {
		j.fail(queries.TooManyItems)
		return
	}
	j.items = append(j.items, it)
}

func (j *Job) admits(s *step, it Item) bool {
	switch {
	case s.is(lenient):
		return it.At.IsFinite()
	case j.ways != nil:
		j.budget -= mediumCost
		return j.ways.Admits(it)
	}
	return j.walkable(it.At)
}

func (j *Job) addPoint(s *step, p geom.Vec) {
	if it := (Item{At: p, Height: s.height}); j.admits(s, it) {
		j.add(it)
	}
}

// multiples is how many spacings fit in a length, or else more than a query holds.
func multiples(length, spacing float64) int {
	// The tolerance lets 0.3 hold three spacings of 0.1.
	if n := length/spacing + 1e-9; n >= 0 && n < maxItems {
		return int(n)
	}
	return maxItems
}

// candidates is how many points a generator considers for each anchor, as far as its ports alone tell.
func (s *step) candidates() float64 {
	switch {
	case s.op <= opSphere || s.op == opFlood:
		cols, rows, layers := s.shape()
		return float64(cols) * float64(rows) * float64(layers)
	case s.op == opRing:
		return float64(s.spokes())
	}
	return 0
}

func (s *step) spokes() int {
	return max(1, multiples(float64(2*math.Pi*s.radius), s.spacing/1.000001))
}

func (j *Job) ring(s *step, from *anchor) bool {
	spokes := s.spokes()
	for range j.afford(spokes-j.next, 2*mediumCost) {
		turn := geom.Direction(2 * math.Pi * float64(j.next) / float64(spokes)).Scale(s.radius)
		j.addPoint(s, from.At.Add(from.Facing.Scale(turn.X)).Add(from.Facing.Perp().Scale(turn.Y)))
		j.next++
	}
	return j.next >= spokes
}

func (j *Job) line(s *step, from *anchor) bool {
	way := nearest(j.plan.members(s.to), from.At).At.Sub(from.At)
	points, stride := multiples(way.Len(), s.spacing)+1, way.Unit().Scale(s.spacing)
	if points > maxItems {
		j.fail(queries.TooManyItems)
		return true
	}
	for range j.afford(points-j.next, 2*lightCost) {
		j.addPoint(s, from.At.Add(stride.Scale(float64(j.next))))
		j.next++
	}
	return j.next >= points
}

func (j *Job) findAgents(s *step, from *anchor) {
	j.near = j.view.AppendNear(j.near[:0], from.At, s.radius, s.relation)
	j.budget -= nearCost + len(j.near)*2*mediumCost
	for _, e := range j.near {
		if s.name != 0 && !j.view.Tagged(e, blackboard.Name(s.name)) || s.op == opObjects && !j.view.Usable(e) {
			continue
		}
		if a, ok := j.view.Locate(e); ok {
			j.add(a.Item)
		}
	}
}

func (j *Job) generateByRoutine(s *step, from *anchor) {
	r := j.routine(s)
	if r == nil {
		return
	}
	// The game is not shown the earlier items, but may use the room after them.
	made := r.generate(j.view, from.Anchor, j.items[len(j.items):])
	j.budget -= max(len(made), 1) * int(s.cost)
	j.items = append(j.items, slices.DeleteFunc(made, func(it Item) bool { return !it.At.IsFinite() })...)
}
