package donburiai_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/kelindar/tile"
	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
)

const (
	floor tile.Value = iota
	wall
	glass
	mud
	water
)

func cost(v tile.Value) uint16 {
	if v == floor {
		return 1
	}
	return 0
}

func mirrored(t *testing.T, tiles *tile.Grid[string], rescan int) (level, *donburiai.Mirror) {
	m, err := donburiai.NewMirror(tiles, cost, donburiai.MirrorOptions{
		TileSize: 10, Origin: vec(-100, 0), Rescan: rescan, Opaque: func(v tile.Value) bool { return v == wall },
	})
	must(t, err)
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: m.Grid()})
	must(t, err)
	e := ecs.NewECS(donburi.NewWorld())
	return level{e, donburiai.Install(e, ai, donburiai.Follow(m))}, m
}

func agrees(tiles *tile.Grid[string], g *nav.Grid) bool {
	ok := true
	tiles.Each(func(p tile.Point, cell tile.Tile[string]) {
		at := nav.Tile{X: int(p.X), Y: int(p.Y)}
		ok = ok && g.Walkable(at) == (cell.Value() == floor) && g.Opaque(at) == (cell.Value() == wall)
	})
	return ok
}

func TestAMirrorHasTheRealSize(t *testing.T) {
	tiles := tile.NewGrid(100, 64)
	tiles.WriteAt(98, 62, glass)
	_, m := mirrored(t, tiles, 0)
	if got := m.Bounds(); got != (gmath.Rect{Min: vec(-100, 0), Max: vec(890, 630)}) || !agrees(tiles, m.Grid()) {
		t.Errorf("the bounds are %v", got)
	}
	if p, ok := m.TileAt(m.Center(tile.At(98, 62))); !ok || p != tile.At(98, 62) {
		t.Errorf("the last tile's centre is in %v", p)
	}
	if _, ok := m.TileAt(m.Bounds().Max); ok {
		t.Error("the far corner is on the grid")
	}
	if _, err := donburiai.NewMirror(tile.NewGrid(2, 9), cost, donburiai.MirrorOptions{}); err == nil || !strings.Contains(err.Error(), "0×9") {
		t.Errorf("a grid that tile has rounded to nothing: %v", err)
	}
}

func TestAMirrorCarriesCostsAndClasses(t *testing.T) {
	priced := func(costs map[tile.Value]uint16) func(tile.Value) uint16 {
		return func(v tile.Value) uint16 { return costs[v] }
	}
	tiles := tile.NewGrid(3, 3)
	tiles.WriteAt(1, 0, water)
	tiles.WriteAt(1, 1, mud)
	m, err := donburiai.NewMirror(tiles, priced(map[tile.Value]uint16{floor: 10, mud: 25}), donburiai.MirrorOptions{
		FourWay: true, PlainCost: 10,
		Classes: map[nav.Class]func(tile.Value) uint16{nav.Swimming: priced(map[tile.Value]uint16{floor: 10, water: 15})},
	})
	must(t, err)
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: m.Grid()})
	must(t, err)
	e := ecs.NewECS(donburi.NewWorld())
	l := level{e, donburiai.Install(e, ai, donburiai.Follow(m))}
	across := func() (costs [3]float64) {
		for class := range costs {
			var s nav.Search
			s.Begin(m.Grid(), nav.Request{To: nav.Tile{X: 2}, Mover: nav.Mover{Class: nav.Class(class)}})
			s.Work(1e6)
			costs[class] = s.Cost()
		}
		return costs
	}
	version := m.Grid().Version()
	if l.run(1); across() != [3]float64{nav.Walking: 5.5, nav.Swimming: 2.5, nav.Flying: 4} || m.Grid().Version() != version {
		t.Errorf("crossing costs %v, or a rescan was an edit", across())
	}
	tiles.WriteAt(1, 0, mud)
	if l.run(1); across() != [3]float64{nav.Walking: 3.5, nav.Swimming: 6, nav.Flying: 2} {
		t.Errorf("once the water has dried, crossing costs %v", across())
	}

	for want, classes := range map[string]map[nav.Class]func(tile.Value) uint16{
		"cost is for Walking": {nav.Walking: cost}, "has class 8": {nav.MaxClasses: cost}, "no cost function": {nav.Flying: nil},
	} {
		if _, err := donburiai.NewMirror(tiles, cost, donburiai.MirrorOptions{Classes: classes}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMarkedEditsCountAtOnceAndOthersInTime(t *testing.T) {
	tiles := tile.NewGrid(60, 60)
	l, m := mirrored(t, tiles, 100)
	tiles.WriteAt(59, 59, wall)
	m.Mark(tile.At(59, 59))
	tiles.WriteAt(0, 50, glass)
	m.MarkArea(gmath.Rect{Min: vec(-1e30, 495), Max: vec(-95, 505)})
	if l.run(1); !agrees(tiles, m.Grid()) {
		t.Error("marked edits were not taken in")
	}
	tiles.WriteAt(30, 30, wall)
	if l.run(1); agrees(tiles, m.Grid()) {
		t.Error("the rescan went over its budget")
	}
	if l.run(36); !agrees(tiles, m.Grid()) {
		t.Error("the rescan missed an edit")
	}
}

func TestWritersOnOtherGoroutinesNeverWait(t *testing.T) {
	tiles := tile.NewGrid(60, 60)
	l, m := mirrored(t, tiles, -1)
	write := func(first int16) {
		for i := range int16(3600) {
			p := tile.At(i%60, i/60)
			tiles.WriteAt(p.X, p.Y, tile.Value(i+first)%3)
			m.Mark(p)
		}
	}
	write(0) // with no frame to drain anything
	var writers sync.WaitGroup
	writers.Go(func() { write(1) })
	l.run(20)
	writers.Wait()
	if l.run(1); !agrees(tiles, m.Grid()) {
		t.Error("an edit was lost")
	}
}

func TestAnAgentWalksThroughADoorOnceItOpens(t *testing.T) {
	tiles := tile.NewGrid(21, 21)
	for y := range int16(21) {
		tiles.WriteAt(10, y, wall)
	}
	l, m := mirrored(t, tiles, -1)
	entry := l.Spawn(noumiso.Kind{With: components.HasRoute}, m.Center(tile.At(7, 7)))
	try := func() nav.Progress {
		donburiai.Route.Get(entry).Go(nav.Order{Goal: noumiso.Vec(m.Center(tile.At(13, 7)))})
		l.run(240)
		return donburiai.Route.Get(entry).Progress()
	}
	shut := try()
	tiles.WriteAt(10, 10, floor)
	m.Mark(tile.At(10, 10))
	if open := try(); shut != nav.NoPath || open != nav.Arrived {
		t.Errorf("shut: %v; open: %v", shut, open)
	}
}

func TestMirrorFollowsFences(t *testing.T) {
	tiles, bank := tile.NewGrid(6, 6), nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses}
	m, err := donburiai.NewMirror(tiles, func(tile.Value) uint16 { return 1 }, donburiai.MirrorOptions{
		Fence: func(own, next tile.Value, down bool) nav.Fence {
			if own == next || down && own == mud { // the way in is from below
				return nav.Fence{}
			}
			return bank
		},
	})
	must(t, err)
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: m.Grid()})
	must(t, err)
	defer ai.Close()
	e := ecs.NewECS(donburi.NewWorld())
	donburiai.Install(e, ai, donburiai.Follow(m))
	tiles.WriteAt(2, 2, mud)
	e.Update()
	for next, want := range map[nav.Tile]nav.Fence{{X: 1, Y: 2}: bank, {X: 3, Y: 2}: bank, {X: 2, Y: 1}: bank, {X: 2, Y: 3}: {}} {
		if got := m.Grid().Fence(nav.Tile{X: 2, Y: 2}, next); got != want {
			t.Errorf("the fence towards %v is %+v", next, got)
		}
	}
}
