package systems

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems/internal/querying"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Question is a query that game code asks with no agent. Only Tree is required. It may be asked many times.
type Question struct {
	// Tree is a Query, or several under composites and conditions.
	Tree *bt.Tree
	// At, Facing and Agent stand for the asker, whose size, class and Movement decide where it can go. A zero Facing means +X.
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
	if err := ai.checkQuestion(q); err != nil {
		return nil, err
	}
	ai.enter("Ask")
	defer ai.exit()
	return ai.queries.Ask(querying.Question{Tree: q.Tree, At: q.At, Facing: q.Facing, Agent: &q.Agent, Blackboard: &q.Blackboard})
}

// Ticket stands for a question that [AI.AskLater] has taken. It is a plain number, for a game to keep in its own state.
type Ticket uint64

// AskLater is [AI.Ask] spread over the coming frames, within the budget. It copies the question, which is then part of snapshots.
// Up to 256 questions may wait, and the oldest uncollected answer is dropped to make room for another.
func (ai *AI) AskLater(q *Question) (Ticket, error) {
	if err := ai.checkQuestion(q); err != nil {
		return 0, err
	}
	ai.enter("AskLater")
	defer ai.exit()
	ticket, err := ai.queries.AskLater(querying.Question{Tree: q.Tree, At: q.At, Facing: q.Facing, Agent: &q.Agent, Blackboard: &q.Blackboard})
	return Ticket(ticket), err
}

// Answer returns what Ask would have, once, or [queries.Pending] until that is ready.
func (ai *AI) Answer(t Ticket) ([]queries.Item, error) {
	ai.enter("Answer")
	defer ai.exit()
	return ai.queries.Answer(uint64(t))
}

func (ai *AI) checkQuestion(q *Question) error {
	switch {
	case q == nil || q.Tree == nil:
		return errors.New("the Question has no Tree")
	case !ai.t.Vocabulary.Owns(q.Tree):
		return fmt.Errorf("tree %q is from other definitions", q.Tree.Name())
	case int(q.Agent.Movement) > len(ai.t.Vocabulary.Movements):
		return errors.New("the Question's Movement is from other definitions")
	}
	return nil
}

func (ai *AI) inquirerOf() *table.Worker {
	if ai.inquirer == nil {
		ai.inquirer = newActor(ai, -1)
	}
	return &ai.inquirer.w
}
