package stream_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

type bodies []stream.Body

func (b bodies) AppendBodies(dst []stream.Body, _ int, _ geom.Vec, _ float64, _ *stream.Kind) []stream.Body {
	return append(dst, b...)
}

func (bodies) TileOf(entity.ID, *nav.Layer) nav.Tile { return nav.Tile{} }

// begin opens a thorough stream, and has its builder begin.
func begin(g *nav.Grid, crowd bodies, from, seed nav.Tile) (*stream.Set, *stream.Stream) {
	set := new(stream.Set)
	set.Init(g, crowd)
	kind := stream.Kind{Layer: g.Layer(nav.Mover{}), Weight: stream.Weight{Radius: 0.4}, Scope: stream.Thorough}
	st := set.Ask(0, &stream.Request{Kind: kind, From: from, Seed: seed})
	set.Begin(1)
	return set, st
}

func finish(set *stream.Set, slice int) {
	for done := !set.Busy(1); !done; {
		if _, done = set.Work(1, slice); done {
			set.Finish(1)
		}
	}
}

// walk follows a stream's tiles, and returns them.
func walk(st *stream.Stream, from nav.Tile) (way []nav.Tile) {
	for way = append(way, from); st.At(from).Reached() && from != st.Seed() && len(way) < 10000; way = append(way, from) {
		from = st.At(from).Next(from)
	}
	return way
}

// A flood of the same map, with a wall under each firm body, says whether there is a way round them.
func TestAStreamIsBlockedOnlyIfThereIsNoWayRound(t *testing.T) {
	blocked := 0
	for seed := range uint64(150) {
		r, again := rng.New(seed, 0), rng.New(seed, 0)
		g, twin := grids.Scattered(t, &r, 40, 40, 3, 0.3), grids.Scattered(t, &again, 40, 40, 3, 0.3)
		from, to := grids.AnyRoomFor(g, &r, 1), grids.AnyRoomFor(g, &r, 1)
		var crowd bodies
		for range 350 {
			at := grids.AnyRoomFor(g, &r, 1)
			body := stream.Body{At: at, Radius: 0.4, Lag: r.Between(0, 1), Firm: r.IntN(3) > 0 && min(at.Dist(from), at.Dist(to)) > 2}
			if crowd = append(crowd, body); body.Firm {
				twin.SetWall(g.TileAt(at), true)
			}
		}
		set, st := begin(g, crowd, g.TileAt(from), g.TileAt(to))
		finish(set, 1+r.IntN(5000))
		way, open := walk(st, g.TileAt(from)), grids.SquarePasses(twin, 1, from, to)
		if cell := st.At(way[0]); cell.Reached() != grids.SquarePasses(g, 1, from, to) || cell.Reached() && cell.Blocked() == open {
			t.Fatalf("seed %d: reached %v and blocked %v, where a way round is open: %v", seed, cell.Reached(), cell.Blocked(), open)
		}
		if open && (way[len(way)-1] != st.Seed() || slices.ContainsFunc(way, func(t nav.Tile) bool { return !twin.Walkable(t) })) {
			t.Fatalf("seed %d: the way is %v", seed, way)
		}
		if _, barred := st.Barrier(way[0]); barred {
			blocked++
		}
	}
	if blocked < 5 || blocked > 100 {
		t.Errorf("%d were blocked", blocked)
	}
}

func TestOnOpenGroundAStreamLeadsStraight(t *testing.T) {
	g, seed := grids.Blank(t, 100, 100), nav.Tile{X: 50, Y: 50}
	for degrees := 0.0; degrees < 360; degrees += 11 {
		way := geom.Vec{X: math.Cos(degrees * math.Pi / 180), Y: math.Sin(degrees * math.Pi / 180)}
		from := g.TileAt(g.Center(seed).Sub(way.Scale(40)))
		set, st := begin(g, nil, from, seed)
		finish(set, 1<<20)
		if got := st.At(from).Way(); got.Dist(way) > 0.1 {
			t.Errorf("from %v the way is %.2f, want %.2f", from, got, way)
		}
	}
}

func TestADamagedSetIsRefusedOrHarmless(t *testing.T) {
	g, r, refused := grids.Blank(t, 30, 30), rng.New(1, 0), 0
	set, _ := begin(g, nil, nav.Tile{X: 2, Y: 2}, nav.Tile{X: 25, Y: 20})
	set.Work(1, 1000)
	saved := wire.Encode(set)
	for range 3000 {
		damaged := slices.Clone(saved)
		damaged[[]int{r.IntN(400), len(saved) - 1 - r.IntN(400), r.IntN(len(saved))}[r.IntN(3)]] ^= 1 << r.IntN(8)
		if wire.Decode(set, damaged) != nil {
			refused++
		}
		finish(set, 1<<20)
		set.Review(1)
	}
	if refused == 0 {
		t.Error("no damage was refused")
	}
}
