package systems_test

import (
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// newShootOut has pairs of soldiers fight among pillars. Each flees for a while after every few shots.
func newShootOut(t *testing.T, workers, pairs int) *rig {
	g, random := lawn(96, 96), rand.New(rand.NewPCG(5, 6))
	for range 150 {
		g.SetWall(nav.Tile{X: 3 * random.IntN(32), Y: 3 * random.IntN(32)}, true)
	}
	r := newArena(t, noumiso.Config{Workers: workers}, g)
	r.Report(0)
	fire := bt.Selector(noumiso.ClearShot(r.target).WithNumber("lead", 20).Then(bt.Script("n += 1"), bt.Wait(0.3)), bt.Wait(0.1))
	tree := r.tree(bt.Selector(
		bt.If("n > 2 && dist(self, target) < 9").Aborts(bt.LowerPriority).Then(bt.Script("n = 0"), noumiso.Flee(r.target, 11)),
		noumiso.KeepAiming(r.target, bt.Parallel(-1, 1, noumiso.KeepDistance(r.target, 4, 8), noumiso.Strafe(r.target), bt.Repeat(bt.Forever, fire))),
	))
	for i := range pairs {
		at := xy(7.5+6*float64(i%13), 7.5+6*float64(i/13))
		a, b := r.Spawn(kind{Tree: tree}, at), r.Spawn(kind{Tree: tree, Agent: components.Agent{Team: 1}}, at.Add(xy(3, 3)))
		r.target.Set(r.board(a), b)
		r.target.Set(r.board(b), a)
	}
	return r
}

func TestAShootOutReplaysAndAllocatesNothing(t *testing.T) {
	const pairs = 135 // more than one worker's share
	one, many := newShootOut(t, 1, pairs), newShootOut(t, 3, pairs)
	one.Steps(70)
	var saved, read noumiso.Snapshot
	one.Save(&saved)
	bytes, err := saved.MarshalBinary()
	one.must(err)
	one.must(read.UnmarshalBinary(bytes))
	_, err = many.Load(&read)
	one.must(err)
	one.Steps(80)
	many.Steps(80)
	equal(t, "the hash after a load, on other workers", many.Hash(), one.Hash())
	if one.Counters().Aborts < pairs {
		t.Errorf("only %d have fled", one.Counters().Aborts)
	}
	equal(t, "allocations", allocs.Count(func() { one.Steps(40) }), 0)
}
