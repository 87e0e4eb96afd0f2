package querying

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// mostLater is how many questions may wait for their answers, or for the game to collect those.
const mostLater = 256

// pending is a question that is spread over frames, with its own copy of what the game gave.
type pending struct {
	inquiry
	ticket uint64
	agent  components.Agent
	board  components.Blackboard
}

// AskLater takes a copy of a question. At the limit it drops the oldest answer that has not been collected.
func (s *System) AskLater(q Question) (ticket uint64, err error) {
	if len(s.later) == mostLater {
		if s.later[0].outcome == unanswered {
			return 0, fmt.Errorf("%d questions are waiting for their answers, which is the most", mostLater)
		}
		s.forget(0)
	}
	s.lastTicket++
	p := s.open(s.lastTicket)
	p.agent, p.board = *q.Agent, *q.Blackboard
	boards.Unlink(&p.board)
	q.Agent, q.Blackboard = &p.agent, &p.board
	s.begin(&p.inquiry, q)
	return p.ticket, nil
}

func (s *System) open(ticket uint64) *pending {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(pending))
	}
	p := s.spare[len(s.spare)-1]
	s.spare, s.later, p.ticket = s.spare[:len(s.spare)-1], append(s.later, p), ticket
	return p
}

func (s *System) forget(i int) {
	s.spare = append(s.spare, s.later[i])
	s.later = slices.Delete(s.later, i, i+1)
}

// Answer returns the result of a question that has ended, and forgets it.
func (s *System) Answer(ticket uint64) ([]queries.Item, error) {
	i := slices.IndexFunc(s.later, func(p *pending) bool { return p.ticket == ticket })
	switch {
	case i < 0:
		return nil, fmt.Errorf("no question has the ticket %d: it was never asked, or its answer has been collected or dropped", ticket)
	case s.later[i].outcome == unanswered:
		return nil, queries.Pending
	}
	defer s.forget(i)
	return s.result(&s.later[i].inquiry)
}

// workOnLater gives the game's questions, oldest first, up to half of the lane's share.
func (s *System) workOnLater() {
	units := s.Lane.Spare()
	for _, p := range s.later {
		if p.outcome == unanswered && units > 0 {
			spent := s.inquire(&p.inquiry, units)
			s.Lane.Charge(spent)
			units -= spent
		}
	}
}

func (s *System) codeLater(c *wire.Coder) {
	wire.Int(c, &s.lastTicket)
	count := min(c.Len(len(s.later)), mostLater)
	for len(s.later) > count {
		s.forget(count)
	}
	for len(s.later) < count {
		s.open(0)
	}
	for _, p := range s.later {
		s.codePending(c, p)
	}
	if c.Reading() && c.Err() != nil {
		s.later = nil
	}
}

func (s *System) codePending(c *wire.Coder, p *pending) {
	if c.Reading() {
		p.agent, p.board, p.Agent, p.Blackboard = components.Agent{}, components.Blackboard{}, &p.agent, &p.board
		boards.Link(&p.board, s.Vocabulary.Schema, nil, 0)
	}
	wire.Int(c, &p.ticket)
	wire.Floats(c, &p.At.X, &p.At.Y, &p.Facing.X, &p.Facing.Y)
	table.CodeSettings(c, &p.agent)
	boards.Code(&p.board, c)
	p.cursor.Code(c, s.Trees, nil)
	p.Tree = (*bt.Tree)(p.cursor.Tree())
	c.Word((*uint64)(&p.random))
	wire.Int(c, &p.asked)
	wire.Int(c, &p.outcome)
	p.buffer.Code(c, &s.gamesStore)
	if p.buffer.Running() {
		p.job.Code(c, s.Grid)
	}
	if p.Tree == nil || p.agent.Class >= nav.MaxClasses || int(p.agent.Movement) > len(s.Vocabulary.Movements) {
		c.Fail(errors.New("a saved question is damaged"))
	}
}

func (s *System) exportLater(out *table.Export) {
	out.LastTicket = s.lastTicket
	for _, p := range s.later {
		out.Questions = append(out.Questions, saved.Question{
			Ticket: p.ticket, Tree: p.Tree.Name(), At: p.At, Facing: p.Facing, Body: s.Vocabulary.ExportBody(&p.agent), Board: boards.Export(&p.board),
		})
	}
}

// importLater begins the questions again. One whose tree or movement is gone is dropped, which Answer then says.
func (s *System) importLater(in *table.Import) {
	s.lastTicket = in.LastTicket
	for _, q := range in.Questions[:min(len(in.Questions), mostLater)] {
		tree := s.Vocabulary.Nodes.Tree(q.Tree)
		agent, err := s.Vocabulary.ImportBody(&q.Body)
		if tree == nil || err != nil || q.Board == nil {
			continue
		}
		p := s.open(q.Ticket)
		p.agent = agent
		s.begin(&p.inquiry, Question{tree, q.At, q.Facing, &p.agent, &p.board})
		in.Keys.Import(&p.board, q.Board)
	}
}
