// Platformer is a small game in side view on Ebitengine and donburi: take the coins, and keep away from the goblins.
//
// This package is the keyboard and the picture. The rules, the physics and all the AI are in package caves.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai/example/canvas"
	"github.com/noumiso/noumiso/donburiai/example/caves"
	"github.com/noumiso/noumiso/inspect/draw"
)

const help = "A/D or arrows run   Space jump   W/S climb, or drop through   Tab autopilot   O routes   R restart   Esc quit"

var (
	night = color.NRGBA{0x14, 0x17, 0x20, 0xff}
	stone = color.NRGBA{0x3a, 0x41, 0x54, 0xff}
	gold  = color.NRGBA{0xff, 0xd7, 0x30, 0xff}
	blue  = color.NRGBA{0x5b, 0xb4, 0xf0, 0xff}
	red   = color.NRGBA{0xf0, 0x55, 0x45, 0xff}
)

type window struct {
	game   *caves.Game
	canvas *canvas.Batch
	hide   bool // the routes
}

func main() {
	game, err := caves.New()
	if err != nil {
		log.Fatal(err)
	}
	w := &window{game: game, canvas: canvas.New()}
	ebiten.SetWindowTitle("noumiso: caves")
	ebiten.SetWindowSize(w.Layout(0, 0))
	if err := ebiten.RunGame(w); err != nil {
		log.Fatal(err)
	}
}

func (w *window) Layout(_, _ int) (width, height int) { return caves.Width, caves.Height }

func (w *window) Update() (err error) {
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeyEscape):
		return ebiten.Termination
	case pressed(ebiten.KeyR):
		w.game.Close()
		w.game, err = caves.New()
		return err
	case pressed(ebiten.KeyTab):
		w.game.ToggleAutopilot()
	case pressed(ebiten.KeyO):
		w.hide = !w.hide
	}
	w.game.Keys = noumiso.Intent{Move: noumiso.Vec{
		X: held(ebiten.KeyD, ebiten.KeyRight) - held(ebiten.KeyA, ebiten.KeyLeft),
		Y: held(ebiten.KeyS, ebiten.KeyDown) - held(ebiten.KeyW, ebiten.KeyUp),
	}}
	if ebiten.IsKeyPressed(ebiten.KeySpace) {
		w.game.Keys.Buttons = caves.Jump
	}
	w.game.Update()
	return nil
}

func held(key, other ebiten.Key) float64 {
	if ebiten.IsKeyPressed(key) || ebiten.IsKeyPressed(other) {
		return 1
	}
	return 0
}

func (w *window) Draw(screen *ebiten.Image) {
	g, ai := w.game, w.game.Plugin.AI()
	screen.Fill(night)
	draw.Walls(w.canvas, ai.Grid(), stone)
	for _, coin := range g.Coins {
		w.canvas.Disc(coin, 6, gold)
	}
	for e := range ai.Agents().All() {
		ink := red
		if e == g.Plugin.Entity(g.Player) {
			ink = blue
		}
		if !w.hide {
			draw.Route(w.canvas, ai, e, ink)
		}
		draw.Agent(w.canvas, ai, e, ink)
	}
	w.canvas.Flush(screen)
	status := fmt.Sprintf("%d coins left, %d hits", len(g.Coins), g.Hits)
	if len(g.Coins) == 0 {
		status = fmt.Sprintf("You have them all, after %d hits.", g.Hits)
	}
	ebitenutil.DebugPrintAt(screen, status, 8, 4)
	ebitenutil.DebugPrintAt(screen, help, 8, caves.Height-20)
}
