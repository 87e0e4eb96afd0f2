package portfolio

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// Model is a game's forward model: the methods of a pointer to its state S, in which a unit's action is an A.
// They must depend on nothing but the state. The zero S must accept CopyFrom and Code.
type Model[S, A any] interface {
	// CopyFrom overwrites the state, and shares no memory that Step changes.
	CopyFrom(other *S)
	// Units returns the number of units, dead ones included. A unit keeps its index.
	Units() int
	// Side returns 0 or 1, or a negative number for a unit that is dead or takes no orders.
	Side(unit int) int
	// Step advances the game, given an action for each unit; one with no side gets the zero A. It returns the
	// cost of the step and of its scripts, in work units of about 10 ns.
	Step(actions []A) (work int)
	// Over reports whether the game has ended.
	Over() bool
	// Value says how well a side stands, from -1 to 1.
	Value(side int) float64
	// Code saves or restores the state. Its argument is a *noumiso.Coder.
	Code(c *wire.Coder)
}

// Script is one way for a unit to behave. It must not change the state. Scripts are known by their index in
// [Options.Scripts].
type Script[S, A any] func(state *S, unit int) A

// Partial is a partial player: it speaks for some of a side's units, and offers only the scripts that suit the state.
// The zero value takes every unit that is left, and offers every script.
type Partial[S any] struct {
	// Takes reports whether a unit is one of its own; nil takes all. A unit goes to the first partial that takes
	// it, and follows script 0 if none does.
	Takes func(state *S, unit int) bool
	// Alone lets each unit choose for itself. Otherwise they choose together.
	Alone bool
	// Offer appends the scripts worth trying for some units, the usual one first; nil offers all. If it appends
	// none, they follow script 0. It must not keep or change units.
	Offer func(scripts []int, state *S, units []int) []int
}

// Options says what a search chooses among, and how far it looks.
type Options[S, A any] struct {
	// Scripts is the portfolio. It is required.
	Scripts []Script[S, A]
	// Partials divide the searching side. If there are none, the side chooses as one among all scripts.
	Partials []Partial[S]
	// Enemy is what the other side is expected to choose among; Partials if empty.
	Enemy []Partial[S]
	// Method searches the tree; a new [AlphaBeta] if nil. No two searches may share one.
	Method Method
	// Rounds is how many times both sides choose; 1 if zero.
	Rounds int
	// Stride is how many steps a round's choices last; 1 if zero.
	Stride int
	// Playout is how many steps follow the last round, with all units on their usual scripts.
	Playout int
	// Margin is how much value a group must gain to leave its usual script, so that it does not chase noise.
	Margin float64
	// Effort ends a search after so many work units, with the best found by then; 100,000 if zero.
	Effort int
}

func (c *Options[S, A]) check() error {
	if len(c.Scripts) == 0 {
		return errors.New("portfolio: Scripts is empty, but a search needs at least one")
	}
	if i := slices.IndexFunc(c.Scripts, func(s Script[S, A]) bool { return s == nil }); i >= 0 {
		return fmt.Errorf("portfolio: script %d is nil", i)
	}
	if min(c.Rounds, c.Stride, c.Playout, c.Effort) < 0 {
		return fmt.Errorf("portfolio: Rounds (%d), Stride (%d), Playout (%d) and Effort (%d) cannot be negative", c.Rounds, c.Stride, c.Playout, c.Effort)
	}
	if !(c.Margin >= 0) || math.IsInf(c.Margin, 1) {
		return fmt.Errorf("portfolio: Margin is %v, but must be finite and not negative", c.Margin)
	}
	return nil
}
