package querying

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Compose ticks a tree once for an agent, and returns the query that it asks. The tree has a copy of the agent's keys,
// which prepare may change. The worker is muted, and of no use afterwards.
func (s *System) Compose(w *table.Worker, e table.Entity, tree *interp.Tree, prepare func(*blackboard.Board)) (plan *query.Plan, err error) {
	if !s.standIn(w, e, prepare) {
		return nil, errors.New("the agent has no blackboard")
	}
	slot := e.Slot()

	// The Query node marks the agent's buffer, and its steps may read the last answer there.
	buffer := s.OpenBuffer(slot)
	kept, flags := *buffer, s.Flags[slot]
	s.Flags[slot] |= table.HasBuffer
	defer func() {
		*buffer, s.Flags[slot] = kept, flags
		if cause := recover(); cause != nil { // looking must not end a game that would have gone on
			plan, err = nil, fmt.Errorf("a node panicked: %v", cause)
		}
	}()
	w.Runner.Words, w.Runner.Tracer = nil, nil
	var cursor interp.Cursor
	cursor.Reset(tree, nil)
	w.Runner.Tick(&cursor)
	if len(w.Submitted) == 0 {
		return nil, cmp.Or(buffer.Err(), errors.New("one of its steps fails"))
	}
	return &w.Submitted[0], nil
}

// standIn points a muted worker at an agent, with a copy of its keys that prepare may change. It returns false if the agent
// is gone or has no blackboard.
func (s *System) standIn(w *table.Worker, e table.Entity, prepare func(*blackboard.Board)) bool {
	if !s.Alive(e) || s.Board[e.Slot()] == nil {
		return false
	}
	s.survey()
	board := *s.Board[e.Slot()]
	boards.Link(&board, s.Vocabulary.Schema, nil, 0)
	prepare(&board)
	boards.StandIn(&board, &s.Wake, e.Slot())
	w.Become(e) // and never retires, so its draws are not the agent's
	w.Runner.Board, w.Runner.Now = &board, s.Now
	return true
}
