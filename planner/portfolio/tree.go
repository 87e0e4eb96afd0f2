package portfolio

import (
	"fmt"
	"math"
)

// tree is the [Tree] over a game. All of it follows from the first round's state, the side and the path.
type tree[S, A any] struct {
	Options[S, A]
	newRound func() *round[S, A]
	every    []int // the index of each script

	side, spent int
	deciding    int
	path        []int
	rounds      []*round[S, A] // those past now are spare
	now         int

	trial         *round[S, A]
	actions       []A
	free, offered []int
}

// plant puts the cursor at the root.
func (t *tree[S, A]) plant() {
	root := t.rounds[0]
	t.path, t.now, t.deciding = t.path[:0], 0, 0
	t.divide(root)
	for !root.model.Over() && t.deciding < len(root.groups) && root.groups[t.deciding].ours {
		t.deciding++
	}
}

// picking returns the group that picks at the cursor, or nil at a leaf.
func (t *tree[S, A]) picking() *group {
	r := t.rounds[t.now]
	if i := len(t.path) - r.depth; i < len(r.groups) {
		return &r.groups[i]
	}
	return nil
}

func (t *tree[S, A]) Choices() int {
	if g := t.picking(); g != nil {
		return len(g.offers)
	}
	return 0
}

func (t *tree[S, A]) Ours() bool {
	g := t.picking()
	return g != nil && g.ours
}

func (t *tree[S, A]) Path() []int   { return t.path }
func (t *tree[S, A]) Round() int    { return t.now }
func (t *tree[S, A]) Deciding() int { return t.deciding }

func (t *tree[S, A]) Down(choice int) {
	if choice < 0 || choice >= t.Choices() {
		panic(fmt.Sprintf("portfolio: Down(%d) at a node with %d choices", choice, t.Choices()))
	}
	r := t.rounds[t.now]
	r.assign(t.picking(), choice)
	t.path = append(t.path, choice)
	if t.picking() != nil {
		return
	}
	t.now++
	if t.now == len(t.rounds) {
		t.rounds = append(t.rounds, t.newRound())
	}
	next := t.rounds[t.now]
	next.model.CopyFrom(&r.state)
	next.depth, next.groups = len(t.path), next.groups[:0]
	t.play(next, r.scripts, t.Stride)
	if t.now == t.Rounds || next.model.Over() {
		return
	}
	t.divide(next)
	if len(next.groups) == 0 { // nobody has a choice, but the round is still played
		next.groups = append(next.groups, group{offers: t.every[:1]})
	}
}

func (t *tree[S, A]) Up() {
	if len(t.path) == 0 {
		panic("portfolio: Up at the root")
	}
	if len(t.path) == t.rounds[t.now].depth {
		t.now--
	}
	t.path = t.path[:len(t.path)-1]
	t.rounds[t.now].assign(t.picking(), 0)
}

func (t *tree[S, A]) Value() float64 {
	r, trial := t.rounds[t.now], t.trial
	trial.model.CopyFrom(&r.state)
	if len(t.path) > r.depth {
		t.play(trial, r.scripts, t.Stride)
	}
	for left := t.Playout; left > 0 && !trial.model.Over(); left -= t.Stride {
		t.divide(trial)
		t.play(trial, trial.scripts, min(left, t.Stride))
	}
	value := trial.model.Value(t.side)
	if math.IsNaN(value) {
		value = 0
	}
	value = min(max(value, -math.MaxFloat32), math.MaxFloat32) // so that sums stay finite
	for _, choice := range t.path[:min(len(t.path), t.deciding)] {
		if choice != 0 {
			value -= t.Margin
		}
	}
	return value
}
