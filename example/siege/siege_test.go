package siege

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

func TestTheCastleFallsInOrder(t *testing.T) {
	for seed := range effort.Pick[uint64](1, 3) {
		s, err := New(noumiso.Config{Seed: seed, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		var waited, charged [2]bool
		flanked := false
		for ; !s.Taken() && s.AI.Frame() < 6000; s.Step() {
			for side := range s.armies {
				for _, d := range s.Commander(side).Roster.Detachments() {
					reserve, state := d.Tactic == battle.Reserve, d.Cursor.State()
					if reserve && state == battle.Attacking && !s.Breached() {
						t.Fatalf("seed %d: the reserve of side %d did not wait", seed, side)
					}
					waited[side], charged[side] = waited[side] || reserve && state == battle.Waiting, charged[side] || reserve && state == battle.Attacking
					flanked = flanked || d.Tactic == battle.Flank && d.Aim == battle.Capture && state == battle.Rounding
				}
			}
		}
		if both := [2]bool{true, true}; !s.Taken() || waited != both || charged != both {
			t.Errorf("seed %d: %s; waited %v, charged %v", seed, s.Caption(), waited, charged)
		}
		if !flanked {
			t.Errorf("seed %d: the riders never got round", seed)
		}
	}
}
