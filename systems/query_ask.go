package systems

import (
	"errors"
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
)

// maxAsked is the most queries that one call of Ask runs, so that a tree which loops comes to an end.
const maxAsked = 256

// Question is a query that game code asks with no agent. Only Tree is required. It may be asked many times.
type Question struct {
	// Tree is a Query, or several under composites and conditions.
	Tree *bt.Tree
	// At, Facing and Agent stand for the asker. A zero Facing means +X.
	At, Facing geom.Vec
	Agent      components.Agent
	// Blackboard has the keys that the tree reads and writes. The shared ones are copied in, and never out.
	Blackboard components.Blackboard
}

// Ask runs a question to its end, at once and outside the budget, and returns the items of its last answer, which are
// valid until the next call. If a query has failed the tree, the error is its [queries.Fault].
//
// Call it between frames or between systems. The tree's nodes may read the world, but what they would do to it
// through their Actor is dropped, and one that keeps running is an error.
func (ai *AI) Ask(q *Question) ([]queries.Item, error) {
	switch {
	case q == nil || q.Tree == nil:
		return nil, errors.New("the Question has no Tree")
	case q.Tree.Schema() != ai.vocabulary.schema:
		return nil, fmt.Errorf("tree %q is from other definitions", q.Tree.Name())
	}
	ai.enter("Ask")
	defer ai.exit()
	if ai.queries.inquiry == nil {
		ai.queries.inquiry = &inquiry{actor: newActor(ai)}
	}
	in := ai.queries.inquiry
	defer in.leave(in.enter(q))
	return in.run()
}

// inquiry is the memory of Ask. The asker borrows a slot at the end of the table, in which nobody lives, so that
// nodes need not tell it from an agent.
type inquiry struct {
	actor  *Actor
	cursor interp.Cursor
	intent components.Intent
	buffer query.Buffer
	store  query.Store
	job    query.Job
}

func (in *inquiry) enter(q *Question) (slot int) {
	a := in.actor
	ai, t := a.ai, &a.ai.table
	if ai.vocabulary.queries.SeeksAgents() {
		ai.senses.survey()
	}
	if !q.Blackboard.Linked() {
		ai.vocabulary.schema.Link(&q.Blackboard)
	}
	if (*boards.Schema)(ai.vocabulary.schema).Shares() {
		ai.store(int(q.Agent.Team)).Join(&q.Blackboard)
		ai.store(worldStore).Join(&q.Blackboard)
	}
	in.cursor.Reset((*interp.Tree)(q.Tree), nil)
	in.buffer.Reset(&in.store)

	slot = len(t.ids)
	t.resize(slot + 1)
	r := &t.rows[slot]
	r.Agent, r.Blackboard, r.Intent, r.buffer = &q.Agent, &q.Blackboard, &in.intent, &in.buffer
	r.rand = rng.New(t.seed, ^uint64(ai.counters.QueriesAsked))
	t.position[slot], t.team[slot], in.intent = q.At, q.Agent.Team, components.Intent{}
	t.turn(slot, q.Facing)
	a.become(entity.New(0, slot), r)
	a.runner.Now = ai.now
	return slot
}

func (in *inquiry) leave(slot int) {
	a, t := in.actor, &in.actor.ai.table
	a.effects, a.cargoes, a.runner.Board = a.effects[:0], a.cargoes[:0], nil
	a.flushed()
	a.ai.counters.take(&a.counters)
	if t.vacate(slot); len(t.ids) == slot+1 {
		t.resize(slot)
	} else { // a node has spawned an agent
		t.limbo = append(t.limbo, int32(slot))
	}
}

func (in *inquiry) run() ([]queries.Item, error) {
	a, name := in.actor, in.cursor.Tree().Name()
	for asked := 0; ; asked++ {
		switch status := a.runner.Tick(&in.cursor); {
		case status == bt.Success:
			return in.buffer.Items(), nil
		case status == bt.Failure && in.buffer.Err() != nil:
			return nil, in.buffer.Err()
		case status == bt.Failure:
			return nil, fmt.Errorf("tree %q failed outside its queries", name)
		case asked == maxAsked || !in.answer():
			a.runner.Abort(&in.cursor)
			return nil, fmt.Errorf("tree %q keeps running: with no agent it can wait only for queries, and for %d at most", name, maxAsked)
		}
	}
}

// answer runs the query that the tree has just submitted, if there is one.
func (in *inquiry) answer() bool {
	a := in.actor
	defer a.flushed()
	if len(a.submitted) == 0 || !in.buffer.Queue(&a.submitted[len(a.submitted)-1], &in.store) {
		return false
	}
	for in.buffer.Begin(&in.job, &in.store); !in.job.Done(); {
		a.ai.vocabulary.queries.Work(&in.job, asker{a}, math.MaxInt32)
	}
	in.buffer.Finish(&in.job, &in.store)
	in.cursor.Signal()
	a.counters.answered(&in.job)
	return true
}
