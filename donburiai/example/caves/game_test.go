package caves_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai/example/caves"
)

func newGame(t *testing.T) *caves.Game {
	g, err := caves.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func TestTheAutopilotTakesEveryCoinDespiteTheGoblins(t *testing.T) {
	hits := 0
	for delay := range 4 {
		g := newGame(t)
		for frame := 0; len(g.Coins) > 0; frame++ {
			if frame == 70*delay {
				g.ToggleAutopilot()
			}
			if g.Update(); frame > 60*180 {
				t.Fatalf("it is at %v, and has left the coins at %v", caves.Body.Get(g.Player).At, g.Coins)
			}
		}
		if stuck := g.Plugin.AI().Counters().Stuck; stuck > 0 {
			t.Errorf("%d orders were stuck", stuck)
		}
		hits += g.Hits
	}
	if hits == 0 {
		t.Error("no goblin has ever caught it")
	}
}

func TestTheKeysRunAndJump(t *testing.T) {
	g := newGame(t)
	for range 10 {
		g.Update()
	}
	start := caves.Body.Get(g.Player).At
	g.Keys = noumiso.Intent{Move: noumiso.Vec{X: 1}, Buttons: caves.Jump}
	for range 22 {
		g.Update()
	}
	if moved := caves.Body.Get(g.Player).At.Sub(start); moved.X < 2*caves.TileSize || moved.Y > -2*caves.TileSize {
		t.Errorf("it has moved by %v", moved)
	}
}
