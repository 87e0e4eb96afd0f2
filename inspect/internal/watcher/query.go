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
	arena, plan query.Plan
}

func (t tool) Asked(who systems.Entity, plan *query.Plan) {
	q := t.asked[who.Slot()%mostAsked]
	if q == nil {
		q = new(question)
		t.asked[who.Slot()%mostAsked] = q
	}
	q.arena.Clear()
	q.who, q.frame, q.plan = who, t.ai.Frame(), q.arena.Keep(plan)
}

// RecordedQuery returns the report of the watched agent's last query if there is one, and runs nothing.
func (w *Watcher) RecordedQuery() *queries.Report { return w.query }

// Query is RecordedQuery, but runs a query again that was asked before the agent was chosen.
func (w *Watcher) Query() *queries.Report {
	if q := w.asked[w.agent.Slot()%mostAsked]; w.query == nil && q != nil && q.who == w.agent && q.frame <= w.ai.Frame() {
		w.query, w.queried = w.rerun(&q.plan), q.frame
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

func (w *Watcher) rerun(plan *query.Plan) *queries.Report {
	if plan == nil {
		return nil
	}
	r := w.access.Rerun(w.agent, plan)
	if r == nil {
		return nil
	}
	r.Frames = -1
	return w.publish(r)
}

// publish returns the part of a report that a game may see.
func (w *Watcher) publish(r *query.Report) *queries.Report {
	r.Rerun = func(to geom.Vec, contexts ...int) *queries.Report { return w.rerun(r.Moved(to, contexts)) }
	return &r.Report
}
