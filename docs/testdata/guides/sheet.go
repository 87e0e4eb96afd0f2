package main

import (
	"image/color"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

var (
	floor  = color.NRGBA{0x16, 0x19, 0x20, 0xff}
	stone  = color.NRGBA{0x3c, 0x42, 0x50, 0xff}
	water  = color.NRGBA{0x1c, 0x3a, 0x5e, 0xff}
	blue   = color.NRGBA{0x5b, 0xb4, 0xf0, 0xff}
	red    = color.NRGBA{0xf0, 0x62, 0x55, 0xff}
	yellow = color.NRGBA{0xf2, 0xc9, 0x4c, 0xff}
	green  = color.NRGBA{0x5f, 0xc0, 0x6a, 0xff}
	brown  = color.NRGBA{0xb0, 0x8a, 0x60, 0xff}
	violet = color.NRGBA{0xa8, 0x80, 0xe0, 0xff}
)

func faint(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// sheet is a program's state and the picture of it, which is nil until begin is called.
type sheet struct {
	*draw.Picture
	ai     *noumiso.AI
	level  *mapfile.Map
	trails map[noumiso.Entity][]geom.Vec
	legend []draw.LegendEntry
}

// begin draws the terrain.
func (s *sheet) begin() {
	grid := s.ai.Grid()
	s.Picture = draw.NewPicture(grid.Bounds(), 720, floor)
	draw.Walls(s, grid, stone)
	width, height := grid.Size()
	for i := range width * height {
		if t := (nav.Tile{X: i % width, Y: i / width}); !grid.Walkable(t) && !grid.Opaque(t) {
			s.square(grid.Center(t), 1, water)
		}
	}
}

// ink adds a colour to the legend, and returns it.
func (s *sheet) ink(label string, c color.NRGBA) color.NRGBA {
	s.legend = append(s.legend, draw.LegendEntry{Label: label, Color: c})
	return c
}

func (s *sheet) finish(caption string) { s.Legend(s.legend, caption) }

// square fills a square whose side is so many tiles.
func (s *sheet) square(at geom.Vec, side float64, c color.NRGBA) {
	half := geom.Vec{X: side, Y: side}.Scale(s.ai.Grid().TileSize() / 2)
	s.Rect(geom.Rect{Min: at.Sub(half), Max: at.Add(half)}, c)
}

func (s *sheet) markers(marker string, side float64, c color.NRGBA) {
	for _, at := range s.level.Positions(marker) {
		s.square(at, side, c)
	}
}

func (s *sheet) team(team uint8, c color.NRGBA) {
	for e := range s.ai.Agents().Team(team) {
		draw.Agent(s, s.ai, e, c)
	}
}

// track notes where everyone is, once in so many frames.
func (s *sheet) track(every int) {
	if s.trails == nil {
		s.trails = map[noumiso.Entity][]geom.Vec{}
	}
	if s.ai.Frame()%every != 0 {
		return
	}
	for e := range s.ai.Agents().All() {
		s.trails[e] = append(s.trails[e], s.ai.Agents().Position(e))
	}
}

// trail draws the last so many places that track has noted for an agent.
func (s *sheet) trail(e noumiso.Entity, last int, c color.NRGBA) {
	trail := s.trails[e]
	for _, at := range trail[max(len(trail)-last, 0):] {
		s.Disc(at, s.ai.Grid().TileSize()/14, c)
	}
}

// shots draws a line from each armed agent of a team to the foe in its reach.
func (s *sheet) shots(team uint8, c color.NRGBA) {
	agents := s.ai.Agents()
	for e := range agents.Team(team) {
		if foe, inReach := s.ai.Foe(e); inReach && agents.Alive(foe) {
			s.Line(agents.Position(e), agents.Position(foe), c)
		}
	}
}
