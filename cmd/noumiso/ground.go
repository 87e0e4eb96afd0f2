package main

import (
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
)

// ground is what a tile is, as far as a picture or a summary tells.
type ground uint8

const (
	floor ground = iota
	costly
	bush
	water
	pit
	glass
	wall
	ladder
	platform
)

var grounds = [...]draw.LegendEntry{
	floor: {Label: "floor", Color: rgb(0x161920)}, costly: {Label: "costly", Color: rgb(0x54402a)},
	bush: {Label: "bush", Color: rgb(0x2a5236)}, water: {Label: "water", Color: rgb(0x1f4678)},
	pit: {Label: "pit", Color: rgb(0x3d2650)}, glass: {Label: "glass", Color: rgb(0x4f8088)},
	wall: {Label: "wall", Color: rgb(0x565e72)}, ladder: {Label: "ladder", Color: rgb(0x8a6a2c)},
	platform: {Label: "platform", Color: rgb(0x3f6f66)},
}

func groundAt(g *nav.Grid, t nav.Tile) ground {
	switch {
	case g.Walkable(t) && g.Footing(t)&nav.Ladder != 0:
		return ladder
	case g.Walkable(t) && g.Footing(t)&nav.Platform != 0:
		return platform
	case g.Walkable(t) && g.Opaque(t):
		return bush
	case g.Walkable(t) && g.Cost(t, nav.Walking) > 1:
		return costly
	case g.Walkable(t):
		return floor
	case g.Passable(t).Has(nav.Swimming):
		return water
	case g.Passable(t) != 0:
		return pit
	case g.Opaque(t):
		return wall
	}
	return glass
}

func census(g *nav.Grid) string {
	var counts [len(grounds)]int
	width, height := g.Size()
	for y := range height {
		for x := range width {
			counts[groundAt(g, nav.Tile{X: x, Y: y})]++
		}
	}
	var parts []string
	for kind, count := range counts {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", grounds[kind].Label))
		}
	}
	fences := 0
	for range g.Fences() {
		fences++
	}
	if fences > 0 {
		parts = append(parts, fmt.Sprint(fences, " fence"))
	}
	return strings.Join(parts, ", ")
}
