package skirmish

import (
	"testing"

	"github.com/noumiso/noumiso"
)

func TestEachScriptBeatsAPassiveSideAndLosesToTheCommander(t *testing.T) {
	for _, script := range Opponents() {
		if wins, err := Wins(script, Passive, 1, 1); wins != 1 {
			t.Errorf("the %v wins %v against a passive side: %v", script, wins, err)
		}
		if wins, err := Wins(Commander, script, 1, 1); wins != 1 {
			t.Errorf("the commander wins %v against the %v: %v", wins, script, err)
		}
	}
}

func TestAMatchResumesAtAnyTurn(t *testing.T) {
	begin := func() *Scene {
		s, err := New(noumiso.Config{Seed: 4, Workers: 1, Budget: 8000}, [2]Player{Commander, Rush})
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
