package main

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/noumiso/noumiso/donburiai/example/heist"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/watch"
)

// updateOverlay watches the guard nearest to the thief when the overlay is turned on, or nearest to a click.
func (w *window) updateOverlay() (err error) {
	plugin, near := w.game.Plugin, geom.Vec(w.game.Plugin.Position(w.game.Player))
	toggled := inpututil.IsKeyJustPressed(ebiten.KeyO)
	if w.overlay = w.overlay != toggled; !w.overlay {
		return nil
	}
	if x, y := ebiten.CursorPosition(); inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		near = geom.Vec{X: float64(x), Y: float64(y)}
	} else if !toggled && w.watcher != nil {
		return nil
	}
	if w.watcher == nil {
		if w.watcher, err = watch.New(plugin.AI()); err != nil {
			return err
		}
	}
	least := float64(heist.Width + heist.Height)
	for entry := range heist.Guard.Iter(w.game.World) {
		if d := geom.Vec(plugin.Position(entry)).Dist(near); d < least {
			least = d
			w.watcher.Watch(plugin.Entity(entry))
		}
	}
	return nil
}

// drawOverlay ends the frame's drawing, since its text goes on top.
func (w *window) drawOverlay(screen *ebiten.Image) {
	if !w.overlay || w.watcher == nil {
		w.canvas.Flush(screen)
		return
	}
	w.watcher.Draw(w.canvas, watch.Zones|watch.Routes|watch.Memories|watch.Queries|watch.Noises|watch.Everyone, geom.Rect{})
	w.canvas.Flush(screen)
	var lines []string
	for _, m := range w.watcher.History() {
		for _, e := range m.Events {
			lines = append(lines, fmt.Sprintf("%6.2f %s", m.Time, e.Text))
		}
	}
	ebitenutil.DebugPrintAt(screen, w.watcher.Agent().String()+"\n"+strings.Join(lines[max(0, len(lines)-6):], "\n"), 8, 8)
}
