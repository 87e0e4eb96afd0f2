package mapfile

import (
	"github.com/noumiso/noumiso/nav"
)

// effect is a change to a tile, or to an edge. The zero value is none.
type effect struct {
	terrain                         Terrain
	setsClasses, setsOpaque, opaque bool
	classes, costFor                nav.Classes
	// With any of these it puts fences round a tile, and leaves the tile as it is. On an edge only oneWay counts.
	noEntry, noExit sides
	oneWay          sides // the directions in which it can be crossed
	cost            float64
	reason          string // as in [Source]
	source          *Source
	pens            bool // it is named a fence, so a polygon encloses its tiles and does not cover them
}

func (t Terrain) effect() effect {
	classes := [Platform + 1]nav.Classes{
		Floor: nav.AllClasses, Ladder: nav.AllClasses, Platform: nav.AllClasses,
		Water: nav.Only(nav.Swimming, nav.Flying), Pit: nav.Only(nav.Flying),
	}
	return effect{terrain: t, setsClasses: t != 0 && t != Bush, classes: classes[t], setsOpaque: t != 0, opaque: t == Wall || t == Bush}
}

func (e *effect) changes() bool { return e.setsClasses || e.setsOpaque || e.cost != 0 }

// bars reports whether it is an obstacle, and so makes a fence of what is thin.
func (e *effect) bars() bool {
	return e.setsClasses && !e.classes.Has(nav.Walking) && e.terrain != Water && e.terrain != Pit
}

func (e *effect) takesEdges() bool { return e.bars() || e.terrain == Platform }

// takesShapes reports whether it goes where a tile's collision shapes are, and not on the tile's cell.
func (e *effect) takesShapes() bool {
	return e.setsClasses && e.classes != nav.AllClasses && e.noEntry|e.noExit == 0 || e.terrain == Ladder || e.terrain == Platform
}

func (e *effect) hasSides() bool { return e.noEntry|e.noExit|e.oneWay != 0 }

func (e effect) flipped(f flips) effect {
	e.noEntry, e.noExit, e.oneWay = f.sides(e.noEntry), f.sides(e.noExit), f.sides(e.oneWay)
	return e
}

func (e *effect) apply(g *nav.Grid, at spot) {
	switch {
	case at.side == 0 && e.hasSides():
		for side := right; side <= top; side <<= 1 {
			e.fence(g, spot{at.tile, side}, e.noExit&side != 0, (e.noEntry|e.oneWay)&side != 0)
		}
	case at.side == 0, at.side == top && e.terrain == Platform:
		e.applyToTile(g, at.tile)
	case e.bars():
		e.fence(g, at, e.oneWay&at.side == 0, e.oneWay&at.side.opposite() == 0)
	}
}

// fence adds to any fence that is there. One that can be crossed one way, as a ledge can, hides nothing.
func (e *effect) fence(g *nav.Grid, at spot, stopsExit, stopsEntry bool) {
	beyond := at.side.beyond(at.tile)
	if !stopsExit && !stopsEntry || !g.Contains(at.tile) && !g.Contains(beyond) {
		return
	}
	f := g.Fence(at.tile, beyond)
	if stopsExit {
		f.Forward |= nav.AllClasses &^ e.classes
	}
	if stopsEntry {
		f.Back |= nav.AllClasses &^ e.classes
	}
	f.Opaque = f.Opaque || e.opaque && stopsExit && stopsEntry
	g.SetFence(at.tile, beyond, f)
	e.source.Fences++
}

func (e *effect) applyToTile(g *nav.Grid, t nav.Tile) {
	if !g.Contains(t) {
		return
	}
	e.source.Tiles++
	if e.setsClasses {
		g.SetPassable(t, e.classes)
	}
	if e.setsOpaque {
		g.SetOpaque(t, e.opaque)
	}
	if footing := [Platform + 1]nav.Footing{Ladder: nav.Ladder, Platform: nav.Platform}[e.terrain]; footing != 0 {
		g.SetFooting(t, g.Footing(t)|footing)
	}
	if e.cost == 0 {
		return
	}
	costFor := e.costFor
	if costFor == 0 {
		costFor = nav.Only(nav.Walking, nav.Swimming)
	}
	for class := range nav.Class(nav.MaxClasses) {
		if costFor.Has(class) {
			g.SetCost(t, class, e.cost)
		}
	}
}
