package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/donburiai/example/heist"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/planner/blackboard"
)

const panelHeight = 44

var (
	night = color.NRGBA{0x14, 0x17, 0x20, 0xff}
	stone = color.NRGBA{0x3a, 0x41, 0x54, 0xff}
	wood  = color.NRGBA{0xb0, 0x74, 0x3c, 0xff}
	gold  = color.NRGBA{0xff, 0xd7, 0x30, 0xff}
	green = color.NRGBA{0x4c, 0xd1, 0x8a, 0xff}
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}

	moods = map[blackboard.Name]color.NRGBA{
		blackboard.NameOf("patrol"):      {0x5b, 0x8f, 0xd9, 0xff},
		blackboard.NameOf("investigate"): {0xf2, 0xc9, 0x4c, 0xff},
		blackboard.NameOf("search"):      {0xd9, 0x7b, 0xf0, 0xff},
		blackboard.NameOf("chase"):       {0xf0, 0x55, 0x45, 0xff},
	}
)

func (w *window) Draw(screen *ebiten.Image) {
	screen.Fill(night)
	drawLevel(w.canvas, w.game)
	drawAgents(w.canvas, w.game)
	w.drawOverlay(screen)

	ebitenutil.DebugPrintAt(screen, status(w.game), 8, heist.Height+4)
	ebitenutil.DebugPrintAt(screen, help, 8, heist.Height+22)
}

func drawLevel(c draw.Canvas, g *heist.Game) {
	ai := g.Plugin.AI()
	draw.Walls(c, ai.Grid(), stone)
	c.Rect(square(g.Exit, 16), fade(green, 0.5))
	if door := heist.Door.Get(g.Door); door.Open {
		c.Rect(square(door.At, heist.TileSize/2), fade(wood, 0.25))
	} else {
		c.Rect(square(door.At, heist.TileSize/2), wood)
	}
	if heist.Thief.Get(g.Player).HasLoot {
		c.Disc(geom.Vec(g.Plugin.Position(g.Player)), 9, gold)
	} else {
		c.Rect(square(g.Loot, 6), gold)
	}
	for entry := range heist.Ripple.Iter(g.World) {
		r := heist.Ripple.Get(entry)
		age := (ai.Now() - r.Made) / heist.RippleTime
		c.Ring(geom.Vec(r.At), r.Radius*age, fade(white, 1-age))
	}
}

func drawAgents(c draw.Canvas, g *heist.Game) {
	ai := g.Plugin.AI()
	for entry := range heist.Recruit.Iter(g.World) {
		c.Rect(square(g.Plugin.Position(entry), 2), mood(entry))
	}
	for entry := range heist.Guard.Iter(g.World) {
		draw.Sight(c, ai, g.Plugin.Entity(entry), fade(mood(entry), 0.2))
		draw.Agent(c, ai, g.Plugin.Entity(entry), mood(entry))
	}
	draw.Route(c, ai, g.Plugin.Entity(g.Player), green)
	draw.Agent(c, ai, g.Plugin.Entity(g.Player), white)
}

func status(g *heist.Game) string {
	thief, text := heist.Thief.Get(g.Player), "Open the vault and take the gold."
	switch {
	case thief.Outcome == heist.Caught:
		text = "CAUGHT! Press R."
	case thief.Outcome == heist.Escaped:
		text = "YOU GOT AWAY WITH IT! Press R."
	case thief.HasLoot:
		text = "Now back to the green square."
	}
	if g.Autopilot() {
		text += " [autopilot]"
	}
	if g.Time.TimeScale() < 1 {
		text += " [slow]"
	}
	if g.IsPaused() {
		text += " [paused]"
	}
	return fmt.Sprintf("%-80s spotted %d   guards %d   %.0f frames/s   %.0f ticks/s",
		text, thief.Spotted, g.Plugin.AI().Agents().Len()-1, ebiten.ActualFPS(), ebiten.ActualTPS())
}

func mood(guard *donburi.Entry) color.NRGBA {
	return moods[heist.Doing.Get(donburiai.Blackboard.Get(guard))]
}

func square(center gmath.Vec, half float64) geom.Rect {
	corner := geom.Vec{X: half, Y: half}
	return geom.Rect{Min: geom.Vec(center).Sub(corner), Max: geom.Vec(center).Add(corner)}
}

func fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}
