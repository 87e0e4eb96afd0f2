package senses

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/hunt"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// stare is the seconds for which a searcher heeds a glimpse rather than its goals.
const stare = 0.5

// search is one use of the Search node.
type search struct {
	trailPorts
	seconds, radius, speed bt.Number
}

// searching is its memory.
type searching struct {
	trail
	ordered   bool // it has a ticket
	until     clock.Time
	staring   clock.Time // until when it keeps on towards a glimpse
	awareness float64    // of the quarry, at the last tick
}

func (n nodes) buildSearch(p *bt.Ports) bt.Task[*table.Worker, searching] {
	s := &search{seconds: p.AtLeast(0, "seconds", "30", "How long to search after the start, or after the enemy was last sensed. 0 means until no place is left.")}
	s.radius = p.AtLeast(0, "radius", "0", "The longest walk from the last known place that is searched; 0 is any, up to the nearest 4,096 tiles.")
	s.speed = p.AtLeast(0, "speed", "0", "How fast the enemy is taken to run; 0 is its top speed, or the speed at which it was sensed if that is more.")
	s.trailPorts = n.readTrailPorts(p)
	return bt.Task[*table.Worker, searching]{
		Start: s.start, Tick: s.tick, Abort: endSearch,
		Finish: func(w *table.Worker, m *searching, _ bt.Status) { endSearch(w, m) },
	}
}

func (n *search) start(w *table.Worker, m *searching) bt.Status {
	news := n.pick(w, &m.trail)
	if news == nil {
		return bt.Failure
	}
	if news.InView {
		return bt.Success
	}
	s := paged.Open(&w.Searchers, w.Slot)
	m.awareness = w.MemoryOf(w.Slot).Awareness(m.quarry)
	n.follow(w, m, s, news.Position, news.Velocity, news.Time)
	n.walk(w, m, s, news.Position) // until its first survey
	table.Put(&w.Surveys, w, w.Self, struct{}{})
	return awaitTrail(w)
}

func (n *search) tick(w *table.Worker, m *searching) bt.Status {
	s, r := paged.Open(&w.Searchers, w.Slot), w.OwnRoute(m.ticket)
	if r == nil || s.Stage == table.NotSearching || s.Ticket != m.ticket || !n.holds(w, &m.trail) {
		return bt.Failure
	}
	if n.found(w, m) {
		return bt.Success
	}
	n.heed(w, m, s)
	switch {
	case s.Stage == table.SearchExhausted || w.Now >= m.until:
		Forget(w, m.filter()) // or the same record would start it again
		return bt.Failure
	case s.Stage != table.SearchHeading || w.Now < m.staring:
	case s.Goal != r.Order().Goal:
		n.walk(w, m, s, s.Goal)
	case !r.Progress().Active():
		s.Stage = table.SearchVisited
	}
	table.Put(&w.Surveys, w, w.Self, struct{}{})
	return awaitTrail(w)
}

// found reports whether the quarry is in view. One who is after a noise of nobody's is content with any enemy.
func (n *search) found(w *table.Worker, m *searching) bool {
	_, found := Recall(w, sensors.Filter{Who: m.quarry, InView: true, Relation: n.fixed.Relation})
	return found
}

// heed takes any news of the quarry for a new lead. A glimpse is one, or the searcher would turn away before it had noticed.
func (n *search) heed(w *table.Worker, m *searching, s *table.Searcher) {
	memory, before := w.MemoryOf(w.Slot), m.awareness
	m.awareness = memory.Awareness(m.quarry)
	if news := n.news(w, &m.trail); news != nil {
		n.follow(w, m, s, news.Position, news.Velocity, news.Time)
	} else if level, at := hidden.Of(memory).Suspicion(); m.awareness > before && m.awareness == level {
		n.follow(w, m, s, at, geom.Vec{}, w.Seconds)
		n.walk(w, m, s, at)
		m.staring = w.Now.Add(clock.Seconds(stare))
	}
}

func (n *search) follow(w *table.Worker, m *searching, s *table.Searcher, at, velocity geom.Vec, time float64) {
	b := w.Blackboard()
	s.Lead = hunt.Lead{
		Quarry: m.quarry, At: at, Velocity: velocity, Time: time,
		Speed: positive(n.speed.Get(b)), Range: cmp.Or(positive(n.radius.Get(b)), math.MaxFloat64),
	}
	s.Stage, s.Fresh, m.until = table.SearchWaiting, true, clock.Never
	if seconds := n.seconds.Get(b); seconds != 0 {
		m.until = w.Now.Add(clock.Seconds(seconds))
	}
}

// positive gives 0 for a NaN or a negative number, and no infinity.
func positive(v float64) float64 {
	if v > 0 {
		return min(v, math.MaxFloat32)
	}
	return 0
}

func (n *search) walk(w *table.Worker, m *searching, s *table.Searcher, to geom.Vec) {
	m.ticket = w.TakeRoute().Start(nav.Order{Goal: to, Pace: n.pace.Get(w.Blackboard()), Partial: true})
	s.Ticket, m.ordered = m.ticket, true
}

func endSearch(w *table.Worker, m *searching) {
	if !m.ordered {
		return
	}
	table.StopRoute(w, &m.ticket)
	if s := paged.Open(&w.Searchers, w.Slot); s.Ticket == m.ticket {
		s.Stage = table.NotSearching
		table.Put(&w.Surveys, w, w.Self, struct{}{})
	}
}
