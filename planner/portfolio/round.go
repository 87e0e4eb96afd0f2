package portfolio

import (
	"fmt"
	"slices"
)

// round is a state, with the choices that the partial players offer in it.
type round[S, A any] struct {
	state   S
	model   Model[S, A] // points to state
	depth   int         // of its first node
	scripts []int       // by unit
	groups  []group     // those with a choice to make, ours first
	lists   []int       // holds the groups' units and offers
}

type group struct {
	units, offers []int
	ours          bool
}

func (r *round[S, A]) assign(g *group, choice int) {
	for _, unit := range g.units {
		r.scripts[unit] = g.offers[choice]
	}
}

// divide asks the partial players for a round's groups, and puts every unit on its usual script.
func (t *tree[S, A]) divide(r *round[S, A]) {
	n := r.model.Units()
	r.scripts = slices.Grow(r.scripts[:0], n)[:n]
	clear(r.scripts)
	r.groups, r.lists = r.groups[:0], r.lists[:0]
	t.divideSide(r, t.side, t.Partials)
	t.divideSide(r, 1-t.side, t.Enemy)
}

func (t *tree[S, A]) divideSide(r *round[S, A], side int, partials []Partial[S]) {
	t.free = t.free[:0]
	for unit := range r.scripts {
		if r.model.Side(unit) == side {
			t.free = append(t.free, unit)
		}
	}
	for _, p := range partials {
		t.spent += len(t.free)
		start, left := len(r.lists), t.free[:0]
		for _, unit := range t.free {
			if p.Takes == nil || p.Takes(&r.state, unit) {
				r.lists = append(r.lists, unit)
			} else {
				left = append(left, unit)
			}
		}
		t.free = left
		for taken := r.lists[start:]; len(taken) > 0; {
			size := len(taken)
			if p.Alone {
				size = 1
			}
			t.offer(r, p, group{units: taken[:size:size], ours: side == t.side})
			taken = taken[size:]
		}
	}
}

func (t *tree[S, A]) offer(r *round[S, A], p Partial[S], g group) {
	offers := t.every
	if p.Offer != nil {
		t.offered = p.Offer(t.offered[:0], &r.state, g.units)
		offers = t.offered
	}
	start := len(r.lists)
	for _, script := range offers {
		if script < 0 || script >= len(t.Scripts) {
			panic(fmt.Sprintf("portfolio: a partial player offered script %d, but there are %d", script, len(t.Scripts)))
		}
		if !slices.Contains(r.lists[start:], script) {
			r.lists = append(r.lists, script)
		}
	}
	g.offers = r.lists[start:]
	if len(g.offers) > 0 {
		r.assign(&g, 0)
	}
	if len(g.offers) > 1 {
		r.groups = append(r.groups, g)
	}
}

// play steps a round's state, with each unit following its script. A unit born meanwhile follows script 0.
func (t *tree[S, A]) play(r *round[S, A], scripts []int, steps int) {
	for ; steps > 0 && !r.model.Over(); steps-- {
		n := r.model.Units()
		t.actions = slices.Grow(t.actions[:0], n)[:n]
		clear(t.actions)
		for unit := range t.actions {
			if r.model.Side(unit) < 0 {
				continue
			}
			script := 0
			if unit < len(scripts) {
				script = scripts[unit]
			}
			t.actions[unit] = t.Scripts[script](&r.state, unit)
		}
		t.spent += max(r.model.Step(t.actions), 1)
	}
}
