package spots_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/nav"
)

const tile = 16

type discs []spots.Disc

func (d discs) AppendDiscs(dst []spots.Disc, area spots.Disc) []spots.Disc {
	for _, one := range d {
		if one.At.Dist(area.At) < one.Radius+area.Radius {
			dst = append(dst, one)
		}
	}
	return dst
}

func at(x, y float64) geom.Vec { return geom.Vec{X: x * tile, Y: y * tile} }

// strewn returns a grid of 70×50 with so many blocks of wall east of column 25.
func strewn(t *testing.T, random *rand.Rand, blocks int) *nav.Grid {
	g, err := nav.NewGrid(70, 50, nav.Layout{TileSize: tile})
	if err != nil {
		t.Fatal(err)
	}
	for range blocks {
		x, y, across, down := 25+random.IntN(45), random.IntN(50), 1+random.IntN(6), 1+random.IntN(6)
		for i := range across * down {
			g.SetWall(nav.Tile{X: x + i%across, Y: y + i/across}, true)
		}
	}
	return g
}

func TestSpotsAreOnReachableFloorAndApart(t *testing.T) {
	var p spots.Planner
	kept, packed := 0, 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		g, goal := strewn(t, random, random.IntN(40)), at(30+40*random.Float64(), 50*random.Float64())
		var others discs
		for range random.IntN(20) {
			others = append(others, spots.Disc{At: goal.Add(at(random.NormFloat64(), random.NormFloat64()).Scale(5)), Radius: 2 * tile * random.Float64()})
		}
		var units []spots.Unit
		for i := range 1 + random.IntN(80) {
			u := spots.Unit{At: at(float64(2+i%9*2), float64(10+i/9*2))}
			u.Mover.Radius = tile * []float64{0.2, 0.38, 0.4, 0.9}[random.IntN(4)]
			if spots.Reaches(g.Layer(u.Mover), u.At, goal) {
				units = append(units, u)
			}
		}
		if len(units) == 0 {
			continue
		}
		p.Arrange(g, units, goal)
		p.Fit(g, units, goal, others)
		taken, first := slices.Clone(others), slices.IndexFunc(units, func(u spots.Unit) bool { return u.Kept })
		for _, u := range units {
			layer, snug := g.Layer(u.Mover), nav.Mover{Radius: 0.89 * u.Mover.Radius}
			overlaps := slices.ContainsFunc(taken, func(d spots.Disc) bool { return d.At.Dist(u.Spot) < d.Radius+0.8*u.Mover.Radius })
			if overlaps || !g.ClearFor(snug, u.Spot, u.Spot) || !layer.Connected(layer.TileAt(u.At), layer.TileAt(u.Spot)) {
				t.Fatalf("seed %d: %+v is no place to stand", seed, u)
			}
			taken = append(taken, spots.Disc{At: u.Spot, Radius: u.Mover.Radius})
			if !u.Kept {
				packed++
			} else if kept++; u.Spot.Sub(u.At).Dist(units[first].Spot.Sub(units[first].At)) > 1e-6 {
				t.Fatalf("seed %d: %+v is out of the arrangement", seed, u)
			}
		}
	}
	if min(kept, packed) < 1000 {
		t.Errorf("only %d were kept and %d packed", kept, packed)
	}
}

func TestAGatheredCrowdIsRoundAndTight(t *testing.T) {
	var p spots.Planner
	g, goal, units := strewn(t, nil, 0), at(35.3, 25.1), make([]spots.Unit, 1000)
	for i := range units {
		units[i] = spots.Unit{At: goal, Mover: nav.Mover{Radius: 0.4 * tile}}
	}
	p.Arrange(g, units, goal)
	p.Fit(g, units, goal, discs{})
	// A hexagonal lattice with points 1.04 tiles apart has 1,000 of them within 17.3.
	for _, u := range units {
		if u.Spot.Dist(goal) > 18.3*tile {
			t.Fatalf("a spot is %.1f tiles out", u.Spot.Dist(goal)/tile)
		}
	}
}

func TestReachableIsTheNearestConnectedTile(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := strewn(t, random, 200)
		from, goal, least := nav.Tile{X: 2, Y: 2}, g.Center(nav.Tile{X: random.IntN(70), Y: random.IntN(50)}), math.Inf(1)
		for i := range 70 * 50 {
			if to := (nav.Tile{X: i % 70, Y: i / 70}); g.Connected(from, to) {
				least = min(least, g.Center(to).Dist(goal))
			}
		}
		got, ok := spots.Reachable(g.Layer(nav.Mover{}), g.Center(from), goal)
		if !ok || !g.Connected(from, g.TileAt(got)) || got.Dist(goal) > least+1e-9 {
			t.Errorf("seed %d: got %v for %v, but there is floor %v away", seed, got, goal, least)
		}
	}
}
