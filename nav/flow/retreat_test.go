package flow

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

func cellsOf(f *Field) (cells []cell) {
	for _, s := range f.sectors {
		if s != nil {
			cells = append(cells, s[:]...)
		}
	}
	return cells
}

func TestUndoingGrowthCostsNoMoreThanTheGrowth(t *testing.T) {
	for seed := range uint64(4) {
		g, r := grids.Town(t, 360), rng.New(seed, 0)
		for range 3000 * (seed % 2) {
			g.SetCost(grids.AnyTile(g, &r), nav.Walking, r.Between(1, 9))
		}
		for range 20 * (seed / 2) {
			_, _ = g.AddLink(nav.Link{From: grids.AnyTile(g, &r), To: grids.AnyTile(g, &r), Cost: 90, OneWay: true}) // some may be refused
		}
		grids.ScatterFences(g, &r, 100*int(seed/2), 9)
		goal, _ := g.NearestWalkable(g.Center(nav.Tile{}), 20)
		far, _ := g.NearestWalkable(g.Center(nav.Tile{X: 359, Y: 359}), 20)
		var goals Goals
		goals.Set(g, goal)
		c := NewCache(g, 0)
		f := c.Field(c.Open(nav.Mover{}, &goals))
		for round := range 7 {
			f.Want(far)
			c.Work(40_000)
			saved, want := wire.Writer(nil), cellsOf(f)
			c.Code(&saved)
			grown, reader := c.Work(40_000), wire.Reader(saved.Bytes())
			c.work = 0
			if c.Code(&reader); reader.Err() != nil || !slices.Equal(cellsOf(f), want) {
				t.Fatalf("seed %d, round %d: the field differs from the one that was saved (%v)", seed, round, reader.Err())
			}
			if grown == 0 || c.work > 2*grown {
				t.Errorf("seed %d, round %d: undoing %d units of growth takes %d", seed, round, grown, c.work)
			}
		}
	}
}

func TestUndoingAnEditCostsLittleMoreThanItsRepairSoFar(t *testing.T) {
	for _, wasShut := range []bool{false, true} {
		g, door := grids.Blank(t, 400, 400), nav.Tile{X: 20, Y: 10}
		grids.FillWalls(g, nav.Tile{X: door.X}, 1, 200)
		g.SetWall(door, wasShut)
		var goals Goals
		goals.Set(g, nav.Tile{})
		c := NewCache(g, 0)
		f := c.Field(c.Open(nav.Mover{}, &goals))
		f.Want(nav.Tile{X: 399, Y: 399})
		c.Work(math.MaxInt)
		saved, want := wire.Writer(nil), cellsOf(f)
		c.Code(&saved)
		g.SetWall(door, !wasShut)
		repaired, reader := c.Work(20_000), wire.Reader(saved.Bytes())
		g.SetWall(door, wasShut)
		c.work = 0
		if c.Code(&reader); reader.Err() != nil || !slices.Equal(cellsOf(f), want) {
			t.Fatalf("the field differs from the one that was saved (%v)", reader.Err())
		}
		if c.work > 8*repaired {
			t.Errorf("undoing %d units of repair takes %d", repaired, c.work)
		}
	}
}

func TestAFieldInMidRepairIsRestoredWithoutReadingTheMapAgain(t *testing.T) {
	g := grids.Blank(t, 200, 200)
	grids.FillWalls(g, nav.Tile{X: 20}, 1, 100)
	g.SetWall(nav.Tile{X: 20, Y: 10}, false)
	var goals Goals
	goals.Set(g, nav.Tile{})
	c := NewCache(g, 0)
	f := c.Field(c.Open(nav.Mover{}, &goals))
	f.Want(nav.Tile{X: 199, Y: 199})
	c.Work(math.MaxInt)
	g.SetWall(nav.Tile{X: 20, Y: 10}, true)
	c.Work(5000)
	saved, want, mending := wire.Writer(nil), cellsOf(f), f.mending
	c.Code(&saved)
	c.Work(20_000)
	reader := wire.Reader(saved.Bytes())
	c.work = 0
	if c.Code(&reader); !mending || reader.Err() != nil || !slices.Equal(cellsOf(f), want) || c.work > 0 {
		t.Errorf("it differs from the one that was saved, or has taken %d units (%v)", c.work, reader.Err())
	}
}
