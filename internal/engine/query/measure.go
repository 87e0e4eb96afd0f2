package query

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// measure fills in an evaluator's value for each item. A test gives 1 or 0.
func (j *Job) measure(s *step, from *anchor, items []Item, values []float64) {
	switch s.op {
	case opDistance:
		for i := range items {
			values[i] = items[i].At.Dist(from.At)
		}
	case opReachable:
		j.measureReach(from, items, values)
	case opSight:
		j.measureSight(s, from, items, values)
	case opExpression, opTargetExpression, opGamesEvaluator:
		j.measureByRoutine(s, from, items, values)
	default:
		for i := range items {
			values[i] = j.measureOne(s, from, &items[i])
		}
	}
}

func (j *Job) measureReach(from *anchor, items []Item, values []float64) {
	if ways := j.view.Ways(from.Who); ways != nil {
		for i := range items {
			values[i] = truth(ways.Connects(from.Item, items[i]))
		}
		return
	}
	l := j.layerOf(from)
	start := footing(l, from.At)
	var first nav.Tile
	alike, reached := 0, 0. // so many tiles from first on, along its row, have the same answer
	for i := range items {
		if to := destination(l, &items[i]); to.Y != first.Y || uint(to.X-first.X) >= uint(alike) {
			first, alike, reached = to, 1, truth(l.Connected(start, to))
			if g := l.Grid(); i+1 < len(items) && items[i+1].At.Y == items[i].At.Y && g.Contains(to) && !g.HasFences() {
				open := l.Run(to)
				alike = bits.TrailingZeros64(open ^ -(open & 1))
			}
		}
		values[i] = reached
	}
}

func (j *Job) measureOne(s *step, from *anchor, it *Item) float64 {
	switch s.op {
	case opDirection:
		ahead, offset := j.heading(s, from), it.At.Sub(from.At)
		turn := geom.Vec{X: ahead.Dot(offset), Y: math.Abs(ahead.Perp().Dot(offset))}
		return min(turn.Angle()*(180/math.Pi), 180)
	case opHeight:
		return j.altitude(it) - j.altitude(&from.Item)
	case opClearance:
		return j.clearance(it.At)
	case opCrowding:
		j.near = j.view.AppendNear(j.near[:0], it.At, s.radius, s.relation)
		j.budget -= len(j.near) * mediumCost
		others := 0
		for _, e := range j.near {
			if e != it.Who {
				others++
			}
		}
		return float64(others)
	case opTagged:
		return truth(j.view.Tagged(it.Who, blackboard.Name(s.name)))
	}
	return j.recall(s, it)
}

// recall returns the least age, or the greatest confidence, among the asker's records of an item.
func (j *Job) recall(s *step, it *Item) float64 {
	records, now := j.view.Memory()
	j.budget -= len(records)
	age, confidence := math.NaN(), 0.0
	for i := range records {
		if r := &records[i]; r.Who == it.Who && (it.Who != 0 || r.Position == it.At) {
			confidence = max(confidence, r.Confidence(now))
			if !(age <= r.Age(now)) {
				age = r.Age(now)
			}
		}
	}
	if s.op == opSenseAge {
		return age
	}
	return confidence
}

func (j *Job) measureByRoutine(s *step, from *anchor, items []Item, values []float64) {
	r := j.routine(s)
	switch {
	case r == nil:
	case s.op == opGamesEvaluator:
		clear(values)
		r.evaluate(j.view, from.Anchor, items, values)
	case s.op == opTargetExpression:
		for i := range items {
			values[i] = math.NaN()
			if items[i].Who != 0 {
				if b := j.view.BlackboardOf(items[i].Who); b != nil {
					values[i] = r.expression(b)
				}
			}
		}
	default:
		j.copyBoard()
		for i := range items {
			if r.item.Type() == blackboard.TypeVec {
				blackboard.Key[geom.Vec]{Slot: r.item}.Set(&j.board, items[i].At)
			} else {
				blackboard.Key[Entity]{Slot: r.item}.Set(&j.board, items[i].Who)
			}
			values[i] = r.expression(&j.board)
		}
	}
}

// copyBoard gives expressions a board to which the item can be written without waking anybody.
func (j *Job) copyBoard() {
	if !j.board.Linked() {
		j.game.schema.Link(&j.board)
	}
	c := wire.Writer(j.bytes[:0])
	boards.Code(j.view.Blackboard(), &c)
	j.bytes = c.Bytes()
	c = wire.Reader(j.bytes)
	boards.Code(&j.board, &c)
	list, slot := boards.SeatOf(j.view.Blackboard())
	boards.StandIn(&j.board, list, slot)
	j.budget -= len(j.bytes)
}

// heading is the unit vector from an anchor to the step's second place, or else the way that it faces.
func (j *Job) heading(s *step, from *anchor) geom.Vec {
	if s.to.count > 0 {
		if way := nearest(j.plan.members(s.to), from.At).At.Sub(from.At).Unit(); way != (geom.Vec{}) {
			return way
		}
	}
	return from.Facing
}

func nearest(anchors []anchor, p geom.Vec) *anchor {
	best := &anchors[0]
	for i := 1; i < len(anchors); i++ {
		if anchors[i].At.Sub(p).LenSq() < best.At.Sub(p).LenSq() {
			best = &anchors[i]
		}
	}
	return best
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// regards is the filter for each choice of a "relation" port.
var (
	regards       = [...]sensors.Relation{sensors.Anyone, sensors.Hostile, sensors.Neutral, sensors.Friendly}
	relationNames = []string{"Any", "Hostile", "Neutral", "Friendly"}
)
