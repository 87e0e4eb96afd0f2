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

// outcome is how an inquiry has ended.
type outcome uint8

const (
	unanswered outcome = iota
	answered
	treeFailed
	treeRanOn
)

// inquiry is a question of the game's, and the work on it.
type inquiry struct {
	Question
	cursor  interp.Cursor
	intent  components.Intent
	random  rng.Stream
	buffer  query.Buffer
	job     query.Job
	asked   int // queries
	outcome outcome
}

// Ask runs a question to its end, and returns the items of its last answer.
func (s *System) Ask(q Question) ([]queries.Item, error) {
	if s.inquiry == nil {
		s.inquiry = new(inquiry)
	}
	s.survey()
	s.begin(s.inquiry, q)
	for s.inquiry.outcome == unanswered {
		s.inquire(s.inquiry, math.MaxInt32)
	}
	return s.result(s.inquiry)
}

func (s *System) begin(in *inquiry, q Question) {
	if !q.Blackboard.Linked() {
		boards.Link(q.Blackboard, s.Vocabulary.Schema, nil, 0)
	}
	in.Question, in.intent, in.asked, in.outcome = q, components.Intent{}, 0, unanswered
	in.random = rng.New(s.Seed, ^uint64(s.Counters.QueriesAsked))
	in.cursor.Reset((*interp.Tree)(q.Tree), nil)
	in.buffer.Clear(&s.gamesStore)
}

// inquire works on a question until it ends or about so many units are spent, and returns how many were.
func (s *System) inquire(in *inquiry, units int) (spent int) {
	const tickCost = 20
	w := s.inquirer()
	if s.Vocabulary.Schema.Shares() {
		w.Store(int(in.Agent.Team)).Join(in.Blackboard)
		w.Store(table.WorldStore).Join(in.Blackboard)
	}
	slot := w.Visit(in.Agent, in.Blackboard, &in.intent, in.At)
	buffer := s.Buffer(slot)
	*buffer = in.buffer
	defer func() {
		in.buffer, in.random, *buffer = *buffer, w.Random, query.Buffer{}
		w.Runner.Board = nil
		w.Flushed()
		w.EndVisit(slot)
	}()
	s.Rand[slot] = in.random
	s.Turn(slot, in.Facing)
	w.Become(entity.New(0, slot))
	w.Runner.Now, w.Runner.Words = s.Now, nil
	for spent < units && in.outcome == unanswered {
		if !buffer.Running() {
			spent += tickCost
			in.outcome = s.tick(w, in, buffer)
			continue
		}
		spent += s.Vocabulary.Queries.Work(&in.job, s.asker(w), units-spent)
		if in.job.Done() {
			buffer.Finish(&in.job, &s.gamesStore)
			in.cursor.Signal()
			countAnswer(&w.Counts, &in.job)
		}
	}
	return spent
}

// tick runs a question's tree up to its next query, and begins that.
func (s *System) tick(w *table.Worker, in *inquiry, buffer *query.Buffer) outcome {
	defer w.Flushed()
	switch status := w.Runner.Tick(&in.cursor); {
	case status == bt.Success:
		return answered
	case status == bt.Failure:
		return treeFailed
	case in.asked == maxAsked || len(w.Submitted) == 0 || !buffer.Queue(&w.Submitted[len(w.Submitted)-1], &s.gamesStore):
		w.Runner.Abort(&in.cursor)
		return treeRanOn
	}
	in.asked++
	buffer.Begin(&in.job, &s.gamesStore)
	return unanswered
}

// result returns that of a question which has ended. The items are valid until the next call.
func (s *System) result(in *inquiry) ([]queries.Item, error) {
	switch name := in.Tree.Name(); {
	case in.outcome == treeRanOn:
		return nil, fmt.Errorf("tree %q keeps running: with no agent it can wait only for queries, and for %d at most", name, maxAsked)
	case in.outcome == answered:
		s.items = append(s.items[:0], in.buffer.Items()...)
		return s.items, nil
	case in.buffer.Err() == nil:
		return nil, fmt.Errorf("tree %q failed outside its queries", name)
	}
	return nil, in.buffer.Err()
}

// Rerun runs a query for an agent on a muted worker, which is of no use afterwards. It returns nil if the agent is gone.
func (s *System) Rerun(w *table.Worker, e table.Entity, plan *query.Plan) (report *query.Report) {
	if !s.standIn(w, e, func(*components.Blackboard) {}) {
		return nil
	}
	job := query.NewJob(plan)
	report = s.Vocabulary.Queries.Report(job, plan)
	defer func() {
		if cause := recover(); cause != nil { // looking must not end a game that would have gone on
			report.Err = w.Explain(job.Abandon(), cause)
		}
	}()
	for !job.Done() {
		s.Vocabulary.Queries.Work(job, s.asker(w), math.MaxInt32)
	}
	return report
}
