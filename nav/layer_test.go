package nav_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

const maxLinks = 4096 // as documented

func TestLayersFollowEdits(t *testing.T) {
	for seed := range seedCount(12) {
		w := newTerrain(t, seed, 140, 250)
		m := w.anyMover()
		for round := range 3 {
			u := w.rulesFor(nav.Request{From: w.anyTile(), Mover: m})
			costs := u.costs()
			var readers sync.WaitGroup
			for range 2 {
				readers.Go(func() {
					l := w.Layer(m)
					eachTile(w.Grid, func(c nav.Tile) {
						_, reached := costs[c]
						left, up := nav.Tile{X: c.X - 40, Y: c.Y}, nav.Tile{X: c.X, Y: c.Y - 63}
						if want := u.stands(c); l.Connected(u.From, c) != reached || l.Open(c) != want ||
							l.Run(left)>>40&1 != 0 != want || l.RunDown(up)>>63 != 0 != want {
							t.Errorf("seed %d, round %d: %v should be open: %v, and connected: %v", seed, round, c, want, reached)
						}
					})
				})
			}
			if readers.Wait(); t.Failed() {
				return
			}
			for range 20 {
				w.edit()
				w.Layer(m).Connected(u.From, u.From)
			}
		}
	}
}

func TestRepairedRegionsMatchFreshOnes(t *testing.T) {
	for seed := range seedCount(6) {
		r := rng.New(seed, 10)
		g := grids.Scattered(t, &r, 130, 130, 1, 0.5) // about to fall apart, so that single tiles matter
		nearSeam := func() nav.Tile { return nav.Tile{X: 56 + r.IntN(16), Y: 56 + r.IntN(74)} }
		for range 150 {
			tile := nearSeam()
			g.SetWall(tile, g.Walkable(tile))
			fresh := grids.Blank(t, 130, 130)
			if err := restoreGrid(fresh, savedGrid(g)); err != nil {
				t.Fatal(err)
			}
			for range 200 {
				if a, b := nearSeam(), nearSeam(); g.Connected(a, b) != fresh.Connected(a, b) {
					t.Fatalf("seed %d: after editing %v, Connected(%v, %v) is wrong", seed, tile, a, b)
				}
			}
		}
	}
}

func TestClearanceMatchesGeometry(t *testing.T) {
	for seed := range seedCount(8) {
		w := newTerrain(t, seed, 100, 30)
		for range 150 {
			c, m := w.anyTile(), nav.Mover{Class: nav.Class(w.r.IntN(2)), Radius: 16 * w.r.Between(0, 18)}
			want := w.clearance(c, 0, m.Class, nav.MaxRadius)
			if got := w.Clearance(c, m.Class); math.Abs(got-want) > 1e-9 {
				t.Fatalf("seed %d: the clearance of %v is %v, want %v", seed, c, got, want)
			}
			if w.r.IntN(10) > 0 {
				continue
			}
			l := w.Layer(m)
			want = w.clearance(c, l.Offset(), m.Class, nav.MaxRadius)
			if got := l.Clearance(c); math.Abs(got-want) > 1e-9 {
				t.Fatalf("seed %d: for %v, the clearance of %v is %v, want %v", seed, m, c, got, want)
			}
			if l.Open(c) != (want > 0 && want >= m.Radius-0.016) || w.Layer(l.Mover()) != l || l.Mover().Radius < min(m.Radius-0.02, 256) {
				t.Fatalf("seed %d: %v has the layer of %v, in which %v is open: %v", seed, m, l.Mover(), c, l.Open(c))
			}
			if widest := w.Layer(nav.Mover{Class: m.Class, Radius: want}); want > 0 && widest.Offset() == l.Offset() && !widest.Open(c) {
				t.Fatalf("seed %d: a radius of %v does not fit %v", seed, want, c)
			}
		}
	}
}

func TestClearForMatchesGeometry(t *testing.T) {
	for seed := range seedCount(10) {
		w := newTerrain(t, seed, 60, 12)
		for range 60 {
			jitter := geom.Vec{X: w.r.Between(-8, 8), Y: w.r.Between(-8, 8)}
			a, b := w.Center(w.anyTile()).Add(jitter), w.Center(w.anyTile())
			class, gap := nav.Class(w.r.IntN(2)), math.Inf(1)
			eachTile(w.Grid, func(c nav.Tile) {
				if !w.Passable(c).Has(class) {
					gap = min(gap, 16*gapToTile(w.ToTiles(a), w.ToTiles(b), c))
				}
			})
			if gap > 0.1 && gap < 256 && !w.ClearFor(nav.Mover{Class: class, Radius: gap}, a, b) ||
				w.ClearFor(nav.Mover{Class: class, Radius: gap + 0.05}, a, b) {
				t.Fatalf("seed %d: from %v to %v, a radius of %v should just fit", seed, a, b, gap)
			}
		}
	}
}

func TestChangesCoverEveryEdit(t *testing.T) {
	type facts struct {
		open     bool
		cost     float64
		from, to int
	}
	for seed := range seedCount(16) {
		w := newTerrain(t, seed, 100, 60)
		l, saved := w.Layer(w.anyMover()), savedGrid(w.Grid)
		look := func(c nav.Tile) facts { return facts{l.Open(c), l.Cost(c), len(l.HopsFrom(c)), len(l.HopsTo(c))} }
		for round := range 5 {
			before, since := map[nav.Tile]facts{}, w.Version()
			eachTile(w.Grid, func(c nav.Tile) { before[c] = look(c) })
			if round < 4 {
				w.edit()
			} else if err := restoreGrid(w.Grid, saved); err != nil {
				t.Fatal(err)
			}
			areas, ok := l.AppendChanges(nil, since)
			eachTile(w.Grid, func(c nav.Tile) {
				covered := slices.ContainsFunc(areas, func(a nav.Area) bool {
					return c.X >= a.Min.X && c.X <= a.Max.X && c.Y >= a.Min.Y && c.Y <= a.Max.Y
				})
				if !ok || look(c) != before[c] && !covered || l.Changed(nav.Area{Min: c, Max: c}, since) != covered {
					t.Fatalf("seed %d: %v went from %v to %v, and the changes are %v, %v", seed, c, before[c], look(c), areas, ok)
				}
			})
		}
	}
}

func TestChangesAreSmallOrAskForARebuild(t *testing.T) {
	g := grids.Blank(t, 100, 100)
	l, since := g.Layer(nav.Mover{}), g.Version()
	g.SetWall(nav.Tile{X: 99, Y: 9}, true)
	want := []nav.Area{{Min: nav.Tile{X: 96, Y: 8}, Max: nav.Tile{X: 99, Y: 15}}}
	if areas, ok := l.AppendChanges(nil, since); !ok || !slices.Equal(areas, want) {
		t.Errorf("one edit gives %v, %v", areas, ok)
	}
	grids.FillWalls(g, nav.Tile{}, 100, 50)
	for _, since := range []uint64{0, since} {
		if areas, ok := l.AppendChanges(want, since); ok || len(areas) != 1 {
			t.Errorf("since %d gives %v, %v", since, areas, ok)
		}
	}
}

func TestEveryFeatureIsRestored(t *testing.T) {
	for seed := range seedCount(16) {
		w := newTerrain(t, seed, 90, 80)
		g, plain := w.blankTwin(), savedGrid(w.blankTwin())
		for range 3 {
			for range 20 {
				w.edit()
				w.SetHeights(w.anyTile(), w.r.Between(-9, 9), w.r.Between(-9, 9))
				w.Release(w.anyTile())
			}
			saved, before := savedGrid(w.Grid), savedGrid(g)
			if restoreGrid(g, saved[:w.r.IntN(len(saved))]) == nil || !bytes.Equal(savedGrid(g), before) {
				t.Fatalf("seed %d: part of a grid was accepted, or changed it", seed)
			}
			if err := restoreGrid(g, saved); err != nil || !bytes.Equal(savedGrid(g), saved) {
				t.Fatalf("seed %d: the restored grid saves otherwise, or: %v", seed, err)
			}
			eachTile(g, func(c nav.Tile) {
				floor, obstacle := g.Heights(c)
				if f, o := w.Heights(c); f != floor || o != obstacle || g.Passable(c) != w.Passable(c) ||
					g.Cost(c, nav.Swimming) != w.Cost(c, nav.Swimming) || g.Held(c) != w.Held(c) {
					t.Fatalf("seed %d: the grids differ at %v", seed, c)
				}
			})
			if version := g.Version(); restoreGrid(g, saved) != nil || g.Version() != version ||
				!slices.Equal(g.Layer(nav.Mover{}).Hops(), w.Layer(nav.Mover{}).Hops()) {
				t.Fatalf("seed %d: the hops differ, or restoring the same grid was an edit", seed)
			}
		}
		if restoreGrid(g, plain) != nil || !bytes.Equal(savedGrid(g), plain) || g.HasHeights() || !g.Layer(nav.Mover{}).Uniform() {
			t.Fatalf("seed %d: restoring a plain grid left something behind", seed)
		}
	}
}

func TestDamagedGridIsRefusedOrHarmless(t *testing.T) {
	w := newTerrain(t, 7, 12, 60)
	saved, g := savedGrid(w.Grid), w.blankTwin()
	var s nav.Search
	for range 2000 {
		damaged, before := bytes.Clone(saved), savedGrid(g)
		damaged[w.r.IntN(len(saved))] = byte(w.r.IntN(256))
		if restoreGrid(g, damaged) != nil && !bytes.Equal(savedGrid(g), before) {
			t.Fatalf("% x was refused, but changed the grid", damaged)
		}
		s.Begin(g, nav.Request{From: w.anyTile(), To: w.anyTile(), Partial: true})
		s.Work(math.MaxInt)
	}
}

func TestCostsAndHoldsAreTamed(t *testing.T) {
	g, c := grids.Blank(t, 2, 2), nav.Tile{X: 1}
	for _, pair := range [][2]float64{{1.52, 1.5}, {math.NaN(), 1}, {math.Inf(1), nav.MaxTileCost}, {-3, 1}} {
		if g.SetCost(c, nav.Flying, pair[0]); g.Cost(c, nav.Flying) != pair[1] || g.Cost(c, nav.Walking) != 1 {
			t.Errorf("a cost of %v became %v", pair[0], g.Cost(c, nav.Flying))
		}
	}
	g.Release(c)
	g.Hold(c)
	g.Hold(c)
	if g.Release(c); !g.Held(c) {
		t.Error("one of two units left, and the tile is free")
	}
	if g.ReleaseAll(); g.Held(c) {
		t.Error("a hold outlived ReleaseAll")
	}
	defer func() {
		if got := recover(); got != "nav: class 8 does not exist: classes are 0 to 7" {
			t.Errorf("the panic is %v", got)
		}
	}()
	g.Layer(nav.Mover{Class: nav.MaxClasses})
}

func TestBadLinksAreRefused(t *testing.T) {
	g, good := grids.Blank(t, 2, 2), nav.Link{To: nav.Tile{X: 1}}
	removed, _ := g.AddLink(good)
	g.RemoveLink(removed)
	for range maxLinks {
		if id, err := g.AddLink(good); err != nil || id == removed {
			t.Fatal(id, err)
		}
	}
	for want, link := range map[string]nav.Link{
		"off the grid": {To: nav.Tile{X: 2}}, "the same tile": {}, "costs NaN": {To: good.To, Cost: math.NaN()}, "4096 links": good,
	} {
		if _, err := g.AddLink(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", link, err, want)
		}
	}
}
