package systems

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems/internal/querying"
)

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
	case !ai.t.Vocabulary.Owns(q.Tree):
		return nil, fmt.Errorf("tree %q is from other definitions", q.Tree.Name())
	}
	ai.enter("Ask")
	defer ai.exit()
	if ai.inquirer == nil {
		ai.inquirer = newActor(ai, -1)
	}
	return ai.queries.Ask(&ai.inquirer.w, querying.Question{Tree: q.Tree, At: q.At, Facing: q.Facing, Agent: &q.Agent, Blackboard: &q.Blackboard})
}
