package senses

import (
	"cmp"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// trailInterval is the seconds between a pursuer's readings of its memory, and between a searcher's surveys.
const trailInterval = 0.15

func (n nodes) definePursuit() {
	bt.DefineTask(n.Nodes, "Pursue", n.buildPursue, bt.ParallelSafe(), bt.Doc(
		"Walks to where an enemy was last sensed, or as near as it can, and changes course when the enemy is sensed again. Fails if there is no such record."))
	bt.DefineTask(n.Nodes, "Search", n.buildSearch, bt.ParallelSafe(), bt.Doc(
		"Searches the places that an enemy could have reached since it was last sensed, and divides them with friends. "+
			"Succeeds when an enemy is in view. Forgets the enemy and fails when no place or time is left."))
}

// trail is the memory of a node that goes after someone.
type trail struct {
	ticket   uint32 // of its route's order
	relation sensors.Relation
	quarry   table.Entity
	time     float64 // of the last news
}

// trailPorts are those that pick a quarry, and the pace at which to go after it.
type trailPorts struct {
	*recordPorts
	pace       bt.Number
	sourceless bool // failing an agent, a stimulus without a source will do
}

func (n nodes) readTrailPorts(p *bt.Ports) trailPorts {
	tp := trailPorts{recordPorts: n.readQuarryPorts(p), pace: p.AtLeast(0, "pace", "1", "The fraction of top speed to use.")}
	tp.fixed.Alive = true // or guards would be seen to hunt one whom they have just killed
	if tp.of.IsZero() && (tp.fixed.Relation == 0 || tp.fixed.Relation == sensors.Anyone) {
		tp.fixed.Relation, tp.sourceless = cmp.Or(tp.fixed.Relation, sensors.Hostile), true
	}
	return tp
}

// pick makes the agent of the record that matters most the quarry, and returns the newest record of that.
func (tp trailPorts) pick(w *table.Worker, t *trail) *sensors.Record {
	r, found := tp.recall(w)
	if f, ok := tp.filter(w); ok && !found && tp.sourceless {
		f.Relation, f.Sourceless, f.Alive = 0, true, false
		r, found = Recall(w, f)
	}
	if !found || w.Route(w.Slot) == nil {
		return nil
	}
	t.quarry, t.relation = r.Who, w.Relation(r.Who)
	newest := tp.newest(w, t)
	t.time = newest.Time
	return newest
}

// filter picks the records of the quarry.
func (t *trail) filter() sensors.Filter {
	return sensors.Filter{Who: t.quarry, Sourceless: t.quarry == 0, Relation: sensors.Anyone}
}

// newest returns the quarry's newest record, or nil. A report is never newer than what is in view.
func (tp trailPorts) newest(w *table.Worker, t *trail) (newest *sensors.Record) {
	memory, f := w.MemoryOf(w.Slot), t.filter()
	f.Senses = tp.fixed.Senses
	for i := range memory.Records() {
		r := &memory.Records()[i]
		if f.Picks(r, w.Seconds) && (newest == nil || r.InView || r.Time > newest.Time && !newest.InView) {
			newest = r
		}
	}
	return newest
}

// news returns the quarry's newest record, or nil if that is no news to the trail. It keeps the record from growing too old
// until just after the next tick, so that a long walk leaves one for the node that follows.
func (tp trailPorts) news(w *table.Worker, t *trail) *sensors.Record {
	r := tp.newest(w, t)
	if r == nil {
		return nil
	}
	hidden.Of(r).Prolong(w.Seconds + 0.5 + float64(2*max(w.Elapsed, w.Delta)))
	if r.Time <= t.time {
		return nil
	}
	t.time = r.Time
	return r
}

// holds reports whether the agent can still sense, and the quarry is still one that the ports would pick.
func (tp trailPorts) holds(w *table.Worker, t *trail) bool {
	relation := w.Relation(t.quarry)
	if w.MemoryOf(w.Slot) == nil || relation == 0 && t.quarry != 0 {
		return false
	}
	return relation == 0 || relation == t.relation || relation&cmp.Or(tp.fixed.Relation, sensors.Hostile) != 0
}

func awaitTrail(w *table.Worker) bt.Status {
	w.Runner.Sleep(trailInterval)
	w.Runner.SleepUntilSignal()
	return bt.Running
}

func (n nodes) buildPursue(p *bt.Ports) bt.Task[*table.Worker, trail] {
	tp := n.readTrailPorts(p)
	near := p.AtLeast(0, "near", "0", "The distance at which the agent has arrived. 0 means a tile and a half, so that a squad need not queue for the spot.")
	stop := func(w *table.Worker, t *trail) {
		if r := w.OwnRoute(t.ticket); r != nil && r.Progress().Active() {
			r.Stop()
		}
	}
	return bt.Task[*table.Worker, trail]{
		Start: func(w *table.Worker, t *trail) bt.Status {
			news, b := tp.pick(w, t), w.Blackboard()
			if news == nil {
				return bt.Failure
			}
			t.ticket = w.TakeRoute().Start(nav.Order{Goal: news.Position, Within: cmp.Or(near.Get(b), 1.5*w.Tile), Pace: tp.pace.Get(b), Partial: true})
			return awaitTrail(w)
		},
		Tick: func(w *table.Worker, t *trail) bt.Status {
			r := w.OwnRoute(t.ticket)
			if r == nil || !tp.holds(w, t) {
				stop(w, t)
				return bt.Failure
			}
			if !r.Progress().Active() {
				return bt.Succeed(r.Progress() == nav.Arrived)
			}
			if news := tp.news(w, t); news != nil {
				r.Retarget(news.Position)
			}
			return awaitTrail(w)
		},
		Abort: stop,
	}
}
