package quadtree_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
	"github.com/noumiso/noumiso/nav/quadtree"
	"github.com/noumiso/noumiso/nav/zones"
)

// largestSquare finds a tile's leaf by looking at every tile of ever larger squares.
func largestSquare(l *nav.Layer, t nav.Tile) (leaf nav.Area, ok bool) {
	for side := 1; ; side *= 2 {
		corner := nav.Tile{X: t.X / side * side, Y: t.Y / side * side}
		for i := range side * side {
			if !l.Open(nav.Tile{X: corner.X + i%side, Y: corner.Y + i/side}) {
				return leaf, side > 1
			}
		}
		leaf = nav.Area{Min: corner, Max: nav.Tile{X: corner.X + side - 1, Y: corner.Y + side - 1}}
	}
}

func leafAt(tree *zones.Map, l *nav.Layer, t nav.Tile) (nav.Area, bool) {
	if !l.Open(t) {
		return nav.Area{}, false
	}
	return (*corridor.Spaces)(tree).For(l.Mover()).Cell(corridor.At(t)).Area(), true
}

func TestLeavesAreTheLargestOpenSquaresAfterEdits(t *testing.T) {
	for seed, size := range [][2]int{{1, 1}, {7, 3}, {64, 64}, {128, 128}, {127, 200}, {300, 129}, {256, 256}} {
		g, err := nav.NewGrid(size[0], size[1], nav.Layout{})
		if err != nil {
			t.Fatal(err)
		}
		tree, r := quadtree.New(g), rng.New(uint64(seed), 1)
		anyTile := func() nav.Tile { return nav.Tile{X: r.IntN(size[0]), Y: r.IntN(size[1])} }
		var walls []nav.Tile
		for turn := range 60 {
			for range 10 {
				at, mover := anyTile(), nav.Mover{Radius: float64(r.IntN(2))}
				want, open := largestSquare(g.Layer(mover), at)
				if got, ok := leafAt(tree, g.Layer(mover), at); got != want || ok != open {
					t.Fatalf("%v, turn %d: the leaf of %v is %v, want %v", size, turn, at, got, want)
				}
			}
			if turn < 30 { // and then the leaves must merge again
				walls = append(walls, anyTile())
			}
			g.SetWall(walls[turn%30], turn < 30)
		}
	}
}

func TestOpenGroundTakesFewLeaves(t *testing.T) {
	g, _ := nav.NewGrid(2048, 2048, nav.Layout{})
	g.SetWall(nav.Tile{X: 1000, Y: 1000}, true)
	tree, r := quadtree.New(g), nav.Request{To: nav.Tile{X: 2047, Y: 2047}}
	var s quadtree.Search
	s.Begin(tree, r)
	s.Work(math.MaxInt)
	if leaves := s.AppendCorridor(nil); !tree.Suits(r) || len(leaves) < 2 || len(leaves) > 30 || s.Length() > 1.01*2047*math.Sqrt2 {
		t.Errorf("%v crosses %v", s.AppendPath(nil), leaves)
	}
}

func TestEveryLeafIsListedOnce(t *testing.T) {
	g, _ := nav.NewGrid(37, 21, nav.Layout{})
	g.SetWall(nav.Tile{X: 9, Y: 4}, true)
	listed := map[nav.Area]bool{}
	tiles := 0
	for _, leaf := range quadtree.New(g).AppendZones(nil, nav.Mover{}) {
		if want, _ := largestSquare(g.Layer(nav.Mover{}), leaf.Min); leaf != want || listed[leaf] {
			t.Errorf("%v is listed twice, or is not the leaf %v", leaf, want)
		}
		listed[leaf] = true
		tiles += (leaf.Max.X - leaf.Min.X + 1) * (leaf.Max.Y - leaf.Min.Y + 1)
	}
	if tiles != 37*21-1 {
		t.Errorf("the leaves hold %d tiles", tiles)
	}
}
