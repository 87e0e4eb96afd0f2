package town_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/systems"
)

// Step writes a route's Move to the Intent later than a frame that is run system by system does.
func TestStepLeavesTheIntentsThatSingleSystemsDo(t *testing.T) {
	for _, share := range []float64{0, 0.3} {
		var scenes [2]*town.Scene
		var worlds [2]*noumiso.World
		for i := range scenes {
			var err error
			if scenes[i], worlds[i], err = town.NewEmbedded(town.Options{Agents: 200, FullShare: share}); err != nil {
				t.Fatal(err)
			}
			defer scenes[i].AI.Close()
		}
		moving := 0
		for frame := range 200 {
			scenes[0].AI.Step()
			for s := range systems.Schedule() {
				scenes[1].AI.Run(s)
			}
			for e := range scenes[0].AI.Agents().All() {
				whole, parts := *worlds[0].Get(e).Intent, *worlds[1].Get(e).Intent
				if whole != parts {
					t.Fatalf("frame %d, agent %v: %+v after Step, and %+v after single systems", frame, e, whole, parts)
				}
				if whole.Move != (noumiso.Vec{}) {
					moving++
				}
			}
		}
		if moving < 200*200/2 {
			t.Errorf("only %d Intents had a Move", moving)
		}
	}
}
