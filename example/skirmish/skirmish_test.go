package skirmish

import (
	"bytes"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
)

func start(t *testing.T, seed uint64, players ...Player) *Scene {
	s, err := New(noumiso.Config{Seed: seed, Workers: 1}, [2]Player(players))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachScriptBeatsAPassiveSideAndLosesToTheCommander(t *testing.T) {
	for _, script := range Opponents() {
		if wins, err := Wins(script, Passive, 1, 1); wins != 1 {
			t.Errorf("the %v wins %v against a passive side: %v", script, wins, err)
		}
		if wins, err := Wins(Commander, script, 1, 2); wins < 0.75 {
			t.Errorf("the commander wins %v against the %v: %v", wins, script, err)
		}
	}
}

func TestBothSidesKeepToTheAPMInEveryWindow(t *testing.T) {
	const minute = 60 * turnsPerSecond
	s := start(t, 3, Commander, Expander)
	var totals [2][]int
	busiest := 0
	for over := false; !over; _, over = s.Winner() {
		s.Step()
		for side := range totals {
			for _, u := range s.game.sides[side].units { // orders that change nothing, so that the limit always binds
				if _, waiting := s.seats[side].limiter.Waiting(u.ID); !waiting && u.order.Verb == strategy.Gather {
					u.order.Value = 0
					s.seats[side].limiter.Offer(u.order, s.game.now())
				}
			}
			totals[side] = append(totals[side], s.Score(side).Actions)
			busiest = max(busiest, s.Score(side).Actions-totals[side][max(len(totals[side])-1-minute, 0)])
		}
	}
	if busiest > APM || busiest < APM-APM/15 {
		t.Errorf("the busiest minute had %d actions", busiest)
	}
}

// While the commander thinks, one of two twins hides a great army in the fog, and makes all else there weak.
func TestOnlyAnInformedCommanderIsAffectedByTheFog(t *testing.T) {
	for player, want := range map[Player]bool{Commander: false, InformedCommander: true} {
		plain, haunted, affected := start(t, 2, player, Turtle), start(t, 2, player, Turtle), false
		for _, s := range []*Scene{plain, haunted} {
			s.seats[1].view.enemy = new(side) // the script's reactions are not on trial
		}
		decoy := new(side)
		haunted.seats[0].view.enemy = decoy
		for turn := 0; turn < 1500 && !affected; turn++ {
			g := &haunted.game
			*decoy = g.sides[1]
			decoy.units = slices.Clone(decoy.units)
			for i, b := range slices.Repeat(g.bases[:], 5) {
				if !g.sides[0].fog.sees(b.mine) {
					decoy.units = append(decoy.units, unit{Unit: strategy.Unit{ID: strategy.ID(1<<20 + i), Kind: rider, At: b.mine, Health: 100}})
				}
			}
			for i := range g.sides[1].units {
				if u := &decoy.units[i]; !g.sides[0].fog.sees(u.At) {
					u.Health = 1
				}
			}
			plain.Step()
			haunted.Step()
			affected = !bytes.Equal(wire.Encode(&plain.game), wire.Encode(g))
		}
		if affected != want || !want && len(plain.seats[0].intel.Sightings()) == 0 {
			t.Errorf("the %v: affected is %v", player, affected)
		}
	}
}

func TestAMatchResumesAtAnyTurnOnASmallBudget(t *testing.T) {
	begin := func() *Scene {
		s, err := New(noumiso.Config{Seed: 4, Workers: 1, Budget: 4000}, [2]Player{Commander, Rush})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	whole, broken := begin(), begin()
	var saved noumiso.Snapshot
	for over := false; !over; _, over = whole.Winner() {
		whole.Step()
		if broken.Step(); whole.game.turn%97 == 0 {
			broken.AI.Save(&saved)
			if broken = begin(); broken.AI.Restore(&saved) != nil {
				t.Fatal("it cannot be restored")
			}
		}
	}
	if winner, _ := whole.Winner(); winner != 0 || whole.AI.Hash() != broken.AI.Hash() {
		t.Errorf("side %d won, and the hashes are %x and %x", winner, whole.AI.Hash(), broken.AI.Hash())
	}
}
