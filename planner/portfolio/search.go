package portfolio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// stepCost is charged for each step of a method, besides the game's steps.
const stepCost = 4

// Search chooses a script for each unit of a side. It is a job for AI.Employ and a state for AI.Keep. It reuses its
// memory, and is not safe for concurrent use.
type Search[S, A any] struct {
	tree           tree[S, A]
	begun, running bool
	line, answer   []int
}

// New returns an idle search. P is inferred: *S must be a [Model].
func New[S, A any, P interface {
	*S
	Model[S, A]
}](c Options[S, A]) (*Search[S, A], error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	c.Rounds, c.Stride, c.Effort = cmp.Or(c.Rounds, 1), cmp.Or(c.Stride, 1), cmp.Or(c.Effort, 100_000)
	c.Scripts, c.Partials, c.Enemy = slices.Clone(c.Scripts), slices.Clone(c.Partials), slices.Clone(c.Enemy)
	if len(c.Partials) == 0 {
		c.Partials = make([]Partial[S], 1)
	}
	if len(c.Enemy) == 0 {
		c.Enemy = c.Partials
	}
	if c.Method == nil {
		c.Method = new(AlphaBeta)
	}
	t := tree[S, A]{Options: c, newRound: func() *round[S, A] {
		r := new(round[S, A])
		r.model = P(&r.state)
		return r
	}}
	t.rounds, t.trial = append(t.rounds, t.newRound()), t.newRound()
	for i := range c.Scripts {
		t.every = append(t.every, i)
	}
	return &Search[S, A]{tree: t}, nil
}

// Begin starts a search for side 0 or 1, in place of any under way. It copies the state, so the game may go on.
func (s *Search[S, A]) Begin(state *S, side int) {
	if side != 0 && side != 1 {
		panic(fmt.Sprintf("portfolio: the sides are 0 and 1, but Begin got %d", side))
	}
	t := &s.tree
	t.rounds[0].model.CopyFrom(state)
	t.side, t.spent = side, 0
	t.plant()
	t.Method.Reset()
	s.begun, s.running = true, t.deciding > 0
}

// Work searches until it has spent so many units or is done, and returns how many it spent. It overruns by at most
// one step of the method. The answer does not depend on how the work is sliced.
func (s *Search[S, A]) Work(units int) (spent int) {
	t := &s.tree
	start := t.spent
	for s.running && t.spent-start < units {
		t.spent += stepCost
		s.running = !t.Method.Step(t) && t.spent < t.Effort
	}
	return t.spent - start
}

// Solve runs a whole search, and returns its [Search.Scripts].
func (s *Search[S, A]) Solve(state *S, side int) []int {
	s.Begin(state, side)
	s.Work(math.MaxInt)
	return s.Scripts()
}

// Running reports whether a search has begun and has work left.
func (s *Search[S, A]) Running() bool { return s.running }

// Spent returns the work units that the latest search has used.
func (s *Search[S, A]) Spent() int { return s.tree.spent }

// Scripts returns the best script known so far for each unit, or -1 for a unit that is not on the side. At first those
// are the usual scripts. It is empty before the first Begin, and valid until the next call.
func (s *Search[S, A]) Scripts() []int {
	if !s.begun {
		return nil
	}
	t, root := &s.tree, s.tree.rounds[0]
	s.answer, s.line = append(s.answer[:0], root.scripts...), t.Method.Best(s.line[:0])
	for unit := range s.answer {
		if root.model.Side(unit) != t.side {
			s.answer[unit] = -1
		}
	}
	for i, g := range root.groups[:t.deciding] {
		script := g.offers[0]
		if i < len(s.line) && uint(s.line[i]) < uint(len(g.offers)) {
			script = g.offers[s.line[i]]
		}
		for _, unit := range g.units {
			s.answer[unit] = script
		}
	}
	return s.answer
}

// Offers returns the scripts among which the latest search chooses for a unit, the usual one first, or nil if it has
// no choice to make. It is valid until the next Begin, and must not be changed.
func (s *Search[S, A]) Offers(unit int) []int {
	if s.begun {
		for _, g := range s.tree.rounds[0].groups[:s.tree.deciding] {
			if slices.Contains(g.units, unit) {
				return slices.Clip(g.offers)
			}
		}
	}
	return nil
}

// Code saves or restores the search, even half done. The one that restores it needs the same Options.
func (s *Search[S, A]) Code(c *wire.Coder) {
	t := &s.tree
	c.Bool(&s.begun)
	if !s.begun {
		s.running, t.spent = false, 0
		return
	}
	spent := t.spent
	s.line = append(s.line[:0], t.path...)
	c.Bool(&s.running)
	c.Int(&t.side)
	c.Int(&spent)
	codeInts(c, &s.line)
	t.rounds[0].model.Code(c)
	t.Method.Code(c)
	if !c.Reading() {
		return
	}
	if c.Err() != nil || !s.retrace() {
		c.Fail(errors.New("a saved portfolio search does not fit this game's scripts and partial players"))
		s.begun, s.running = false, false
	}
	t.spent = spent
}

// retrace rebuilds the states along a saved path, and reports whether the tree has that path.
func (s *Search[S, A]) retrace() bool {
	t := &s.tree
	if t.side != 0 && t.side != 1 {
		return false
	}
	t.plant()
	for _, choice := range s.line {
		if choice < 0 || choice >= t.Choices() {
			return false
		}
		t.Down(choice)
	}
	return t.deciding > 0 || !s.running
}
