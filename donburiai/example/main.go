// Example is a small stealth game on Ebitengine, donburi, tile and gmath: take the loot, and get out unseen.
//
// This package is the keyboard and the picture. The rules, and all the AI, are in package heist.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/quasilyte/gmath"

	"github.com/noumiso/noumiso/donburiai/example/canvas"
	"github.com/noumiso/noumiso/donburiai/example/heist"
	"github.com/noumiso/noumiso/inspect/watch"
)

const (
	help = "WASD/arrows move   Space throw   E door   Tab autopilot   G 2,000 more guards   " +
		"P pause   T slow   O overlay   R restart   Esc quit"
	recruits  = 2000
	slowScale = 0.25
)

type window struct {
	game   *heist.Game
	seed   int64
	canvas *canvas.Batch
	// watcher is nil until the overlay is first shown.
	watcher *watch.Watcher
	overlay bool
}

func main() {
	game, err := heist.New(0)
	if err != nil {
		log.Fatal(err)
	}
	w := &window{game: game, canvas: canvas.New()}
	ebiten.SetWindowTitle("noumiso: heist")
	ebiten.SetWindowSize(w.Layout(0, 0))
	if err := ebiten.RunGame(w); err != nil {
		log.Fatal(err)
	}
}

func (w *window) Layout(_, _ int) (width, height int) { return heist.Width, heist.Height + panelHeight }

func (w *window) Update() error {
	g, pressed := w.game, inpututil.IsKeyJustPressed
	switch {
	case pressed(ebiten.KeyEscape):
		return ebiten.Termination
	case pressed(ebiten.KeyR):
		return w.restart()
	case pressed(ebiten.KeyTab):
		g.ToggleAutopilot()
	case pressed(ebiten.KeyG):
		g.Reinforce(recruits)
	case pressed(ebiten.KeyP) && g.IsPaused():
		g.Resume()
	case pressed(ebiten.KeyP):
		g.Pause()
	case pressed(ebiten.KeyT) && g.Time.TimeScale() == slowScale:
		g.Time.SetTimeScale(1)
	case pressed(ebiten.KeyT):
		g.Time.SetTimeScale(slowScale)
	}
	if err := w.updateOverlay(); err != nil {
		return err
	}
	g.Control(gamepad())
	g.Update()
	return nil
}

func (w *window) restart() (err error) {
	w.game.Close()
	w.seed++
	w.watcher = nil
	w.game, err = heist.New(w.seed)
	return err
}

func gamepad() (move gmath.Vec, buttons uint64) {
	move.X = held(ebiten.KeyD, ebiten.KeyRight) - held(ebiten.KeyA, ebiten.KeyLeft)
	move.Y = held(ebiten.KeyS, ebiten.KeyDown) - held(ebiten.KeyW, ebiten.KeyUp)
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		buttons |= heist.Throw
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyE) {
		buttons |= heist.UseDoor
	}
	return move, buttons
}

func held(key, other ebiten.Key) float64 {
	if ebiten.IsKeyPressed(key) || ebiten.IsKeyPressed(other) {
		return 1
	}
	return 0
}
