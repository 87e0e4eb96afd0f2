package watcher

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// mostAsked is how many agents' last queries are kept, so that one who is chosen has something to show.
const mostAsked = 1 << 14

type question struct {
	who         systems.Entity
	frame       int
	time        float64
	arena, plan query.Plan
}

func (t tool) Asked(who systems.Entity, plan *query.Plan) {
	q := t.asked[who.Slot()%mostAsked]
	if q == nil {
		q = new(question)
		t.asked[who.Slot()%mostAsked] = q
	}
	q.arena.Clear()
	q.who, q.frame, q.time, q.plan = who, t.ai.Frame(), t.ai.Now(), q.arena.Keep(plan)
}

// askedAt returns when an agent asked its last query. If that was before the watcher came, it is now.
func (w *Watcher) askedAt(who systems.Entity) float64 {
	if q := w.asked[who.Slot()%mostAsked]; q != nil && q.who == who {
		return min(q.time, w.ai.Now())
	}
	return w.ai.Now()
}

// Claim returns the answer that an agent has reserved from its friends, or nil.
func (w *Watcher) Claim(e systems.Entity) *query.Claim {
	if !w.ai.Agents().Alive(e) {
		return nil
	}
	return w.access.Claim(e)
}

// RecordedQuery returns the report of the watched agent's last query if there is one, and runs nothing.
func (w *Watcher) RecordedQuery() *queries.Report { return w.query }

// Query is RecordedQuery, but runs a query again that was asked before the agent was chosen.
func (w *Watcher) Query() *queries.Report {
	if q := w.asked[w.agent.Slot()%mostAsked]; w.query == nil && q != nil && q.who == w.agent && q.frame <= w.ai.Frame() {
		w.query, w.queried = w.rerun(&q.plan, q.time), q.frame
	}
	return w.query
}

// Requery runs a reported query again with some of its Contexts moved. Nothing in the AI changes, but the game's own steps
// are called. The result has -1 Frames. It is nil if there is no such context, or the agent is gone.
func (w *Watcher) Requery(r *queries.Report, to geom.Vec, contexts ...int) *queries.Report {
	if r == nil || r.Rerun == nil {
		return nil
	}
	return r.Rerun(to, contexts...)
}

func (w *Watcher) rerun(plan *query.Plan, asked float64) *queries.Report {
	if plan == nil {
		return nil
	}
	r := w.access.Rerun(w.agent, plan)
	if r == nil {
		return nil
	}
	r.Frames = -1
	return w.publish(r, asked)
}

// publish returns the part of a report that a game may see.
func (w *Watcher) publish(r *query.Report, asked float64) *queries.Report {
	r.Asked = asked
	r.Rerun = func(to geom.Vec, contexts ...int) *queries.Report { return w.rerun(r.Moved(to, contexts), asked) }
	return &r.Report
}
