package querying

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// maxAsked is the most queries that one call of Ask runs, so that a tree which loops comes to an end.
const maxAsked = 256

// Question is one that systems.Question documents.
type Question struct {
	Tree       *bt.Tree
	At, Facing geom.Vec
	Agent      *components.Agent
	Blackboard *components.Blackboard
}

// inquiry is the memory of Ask.
type inquiry struct {
	cursor interp.Cursor
	intent components.Intent
	store  query.Store
	job    query.Job
	items  []queries.Item
}

// Ask runs a question to its end on a muted worker, and returns the items of its last answer.
func (s *System) Ask(w *table.Worker, q Question) ([]queries.Item, error) {
	if s.inquiry == nil {
		s.inquiry = new(inquiry)
	}
	in, schema := s.inquiry, s.Vocabulary.Schema
	s.survey()
	if !q.Blackboard.Linked() {
		boards.Link(q.Blackboard, schema, nil, 0)
	}
	if schema.Shares() {
		w.Store(int(q.Agent.Team)).Join(q.Blackboard)
		w.Store(table.WorldStore).Join(q.Blackboard)
	}
	in.cursor.Reset((*interp.Tree)(q.Tree), nil)
	in.intent = components.Intent{}

	slot := w.Visit(q.Agent, q.Blackboard, &in.intent)
	buffer := s.Buffer(slot)
	defer func() {
		buffer.Reset(&in.store)
		w.Runner.Board = nil
		w.Flushed()
		w.EndVisit(slot)
	}()
	s.Rand[slot], s.Position[slot] = rng.New(s.Seed, ^uint64(s.Counters.QueriesAsked)), q.At
	s.Turn(slot, q.Facing)
	w.Become(entity.New(0, slot))
	w.Runner.Now, w.Runner.Words = s.Now, nil
	if err := s.run(w, buffer); err != nil {
		return nil, err
	}
	in.items = append(in.items[:0], buffer.Items()...)
	return in.items, nil
}

func (s *System) run(w *table.Worker, buffer *query.Buffer) error {
	cursor := &s.inquiry.cursor
	for asked := 0; ; asked++ {
		switch status := w.Runner.Tick(cursor); {
		case status == bt.Success:
			return nil
		case status == bt.Failure && buffer.Err() != nil:
			return buffer.Err()
		case status == bt.Failure:
			return fmt.Errorf("tree %q failed outside its queries", cursor.Tree().Name())
		case asked == maxAsked || !s.answer(w, buffer):
			w.Runner.Abort(cursor)
			return fmt.Errorf("tree %q keeps running: with no agent it can wait only for queries, and for %d at most", cursor.Tree().Name(), maxAsked)
		}
	}
}

// answer runs the query that the tree has just submitted, if there is one.
func (s *System) answer(w *table.Worker, buffer *query.Buffer) bool {
	in := s.inquiry
	defer w.Flushed()
	if len(w.Submitted) == 0 || !buffer.Queue(&w.Submitted[len(w.Submitted)-1], &in.store) {
		return false
	}
	buffer.Begin(&in.job, &in.store)
	s.finish(w, &in.job)
	buffer.Finish(&in.job, &in.store)
	in.cursor.Signal()
	countAnswer(&w.Counts, &in.job)
	return true
}

func (s *System) finish(w *table.Worker, job *query.Job) {
	for !job.Done() {
		s.Vocabulary.Queries.Work(job, s.asker(w), math.MaxInt32)
	}
}

// Rerun runs a query for an agent on a muted worker, which is of no use afterwards. It returns nil if the agent is gone.
func (s *System) Rerun(w *table.Worker, e table.Entity, plan *query.Plan) (report *query.Report) {
	if !s.Alive(e) || s.Board[e.Slot()] == nil {
		return nil
	}
	s.survey()
	board := *s.Board[e.Slot()]
	boards.Link(&board, s.Vocabulary.Schema, nil, 0)
	boards.StandIn(&board, &s.Wake, e.Slot())
	w.Become(e) // and never retires, so its draws are not the agent's
	w.Runner.Board, w.Runner.Now = &board, s.Now
	job := query.NewJob(plan)
	report = s.Vocabulary.Queries.Report(job, plan)
	defer func() {
		if cause := recover(); cause != nil { // looking must not end a game that would have gone on
			report.Err = w.Explain(job.Abandon(), cause)
		}
	}()
	s.finish(w, job)
	return report
}
