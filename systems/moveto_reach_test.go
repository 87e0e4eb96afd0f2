package systems_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// hunt is a hunter who closes on a runner and strikes, over and over.
type hunt struct {
	name        string
	step, speed float64 // of the runner; the hunter's is 4
	hunter      components.Agent
	moved       bool // by the game, round a circle
	oncoming    bool
	by          string // "point", "plan" or "ring", in place of a plain MoveTo
}

func (h hunt) play(t *testing.T) (strikes int, farthest float64) {
	const reach = 1.5
	r := newArena(t, noumiso.Config{Step: h.step}, lawn(130, 40))
	var prey entity
	strike := r.do("Strike", func(a *actor) {
		at, _ := a.Locate(prey)
		strikes, farthest = strikes+1, max(farthest, at.Dist(a.Position()))
	})
	k := kind{Agent: h.hunter, Tree: r.tree(noumiso.MoveTo(r.target, reach), strike, bt.Wait(0.2))}
	switch h.by {
	case "point":
		k.Tree = r.tree(noumiso.MoveTo(r.goal, reach), strike, bt.Wait(0.2))
	case "ring":
		placed := noumiso.Key[bool](r.defs, "placed")
		ring := bt.Builtin("Surround").WithKey("target", r.target).WithNumber("distance", reach).WithKey("placed", placed)
		k.Tree = r.tree(bt.ParallelAll(ring, bt.Repeat(bt.Forever, bt.WaitUntil("placed"), strike, bt.Wait(0.2))))
	case "plan":
		domain, err := r.defs.LoadDomain(fstest.MapFS{"d.yaml": {Data: fmt.Appendf(nil, `
version: 1
domains:
  hunt:
    tasks:
      Hunt: {methods: {only: {do: [Close, Hit]}}}
      Close: {run: [{MoveTo: target, within: %v}]}
      Hit: {run: [Strike, {Wait: 0.2}]}`, reach)}}, "d.yaml")
		r.must(err)
		k.Tree, k.Domain = nil, domain
	}
	switch {
	case h.moved:
		prey = r.Spawn(enemy, xy(27, 20))
	case h.oncoming:
		prey = r.runner(h.speed, xy(60.5, 21.5), xy(1.5, 21.5))
	default:
		prey = r.runner(h.speed, xy(8.5, 20.5), xy(128.5, 30.5))
	}
	e := r.Spawn(k, xy(4.5, 20.5))
	r.target.Set(r.board(e), prey)
	for r.Now() < 25 && (h.moved || r.Frame() == 0 || r.Get(prey).Route.Progress() != nav.Arrived) {
		if h.moved {
			r.Agents().Place(prey, xy(15, 20).Add(geom.Direction(r.Now()*h.speed/12).Scale(12)))
		}
		r.goal.Set(r.board(e), r.Position(prey))
		r.Step()
	}
	return strikes, farthest
}

func TestTheNodeAfterMoveToFindsARunnerInReach(t *testing.T) {
	t.Parallel()
	for _, by := range []string{"agent", "point", "plan", "ring"} {
		for _, h := range []hunt{
			{name: "slow", speed: 1},
			{name: "nearly as fast", speed: 3.5},
			{name: "faster, and oncoming", speed: 7, oncoming: true},
			{name: "reduced detail", speed: 3, hunter: components.Agent{Detail: components.Reduced + 1}},
			{name: "inertia", speed: 2.5, hunter: components.Agent{Acceleration: 8}},
			{name: "long steps", speed: 3, step: 0.2},
			{name: "sliced steps", speed: 2, step: 0.6},
			{name: "moved by the game", speed: 3, moved: true},
		} {
			h.by = by
			strikes, farthest := h.play(t)
			if strikes == 0 || farthest > 1.5 {
				t.Errorf("%s, %s: %d strikes, from as far as %.3f", by, h.name, strikes, farthest)
			}
		}
	}
}
