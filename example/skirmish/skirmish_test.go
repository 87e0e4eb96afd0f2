package skirmish

import (
	"testing"

	"github.com/noumiso/noumiso"
)

func TestEachScriptBeatsAPassiveSideAndLosesToTheCommander(t *testing.T) {
	for _, script := range Opponents() {
		if winner, err := Play(1, [2]Player{script, Passive}); winner != 0 {
			t.Errorf("the %v has not beaten a passive side: %v", script, err)
		}
		if winner, err := Play(2, [2]Player{script, Commander}); winner != 1 {
			t.Errorf("the commander has not beaten the %v: %v", script, err)
		}
	}
}

func TestAMatchResumesAtAnyTurn(t *testing.T) {
	begin := func() *Scene {
		s, err := New(noumiso.Config{Seed: 3, Workers: 1, Budget: 8000}, [2]Player{Commander, Rush})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	whole, broken := begin(), begin()
	var saved noumiso.Snapshot
	for over := false; !over; _, over = whole.Winner() {
		whole.Step()
		if broken.Step(); whole.game.turn%197 == 0 {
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
