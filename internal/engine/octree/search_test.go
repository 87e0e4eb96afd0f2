package octree

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var (
	levels = flag.Int("levels", 2, "of each kind, on which paths are compared with a search of every voxel")
	side   = flag.Int("side", 20, "of those levels")
)

func built(g *nav.Grid, radius, ceiling float64) Body {
	s := New(g.Apron(), Width(radius), ceiling)
	s.Build(math.MaxInt)
	return s.Body(radius)
}

func landscape(kind string, side int, seed uint64) (*nav.Grid, *rand.Rand) {
	g, _ := nav.NewGrid(side, side, nav.Layout{})
	random := rand.New(rand.NewPCG(seed, 1))
	landscapes[kind](g, side, random)
	return g, random
}

// between returns a request in the game's units as the body's space has it.
func between(b Body, from Point, goals ...Point) Request {
	r := Request{From: b.Place(from.Flat(), from.Z)}
	for _, goal := range goals {
		r.Goals = append(r.Goals, b.Place(goal.Flat(), goal.Z))
	}
	return r
}

func run(b Body, r Request) (s *Search, units int) {
	s = new(Search)
	s.Begin(r)
	return s, s.Work(b, math.MaxInt)
}

func TestPathsAreWithinFivePercentOfASearchOfEveryVoxel(t *testing.T) {
	for kind := range landscapes {
		var worst, sum, paths, units float64
		for seed := range uint64(*levels) {
			g, random := landscape(kind, *side, seed)
			w := twin{g, []float64{0.4, 0.9, 0.5, 0.4, 0.2, 1.5}[seed%6], float64(8 + seed%3*2)}
			if kind == "forest" {
				w.radius = min(w.radius, 0.9)
			}
			b, from := built(g, w.radius, w.ceiling), w.voxel(random)
			lengths := w.lengths(from)
			for range 60 {
				to := w.voxel(random)
				s, spent := run(b, between(b, from, to))
				want, connected := lengths[to]
				if connected != (s.Status == Found) || !connected && (s.Status != NoPath || spent > 100) {
					t.Fatalf("%s %d, %v to %v: status %v after %d units, but connected is %v", kind, seed, from, to, s.Status, spent, connected)
				}
				for i := 1; i < len(s.Path); i++ {
					if a, c := Above(b.InGame(s.Path[i-1])), Above(b.InGame(s.Path[i])); !w.clear(a, c, 1+int(a.Dist(c)*16)) {
						t.Fatalf("%s %d: the leg from %v to %v is not clear", kind, seed, a, c)
					}
				}
				if ratio := Length(s.Path) / want; want > 0 {
					worst, sum, paths, units = max(worst, ratio), sum+ratio, paths+1, units+float64(spent)
					if ratio > 1.05 || s.Path[0] != s.From || s.Path[len(s.Path)-1].Dist(s.Goals[0]) > 0.01 {
						t.Errorf("%s %d, %v to %v: the path is %.3f times as long as the voxels': %.1f", kind, seed, from, to, ratio, s.Path)
					}
				}
			}
		}
		t.Logf("%s: %.0f paths, %.3f of the voxels' length on average and %.3f at worst, for %.0f units each", kind, paths, sum/paths, worst, units/paths)
	}
}

func TestARepairedSpaceIsAsIfBuiltAfresh(t *testing.T) {
	for _, radius := range []float64{0.4, 1.2} {
		g, random := landscape("city", 70, 1)
		b := built(g, radius, 9)
		for _, kind := range []string{"walls", "hills", "fences", "forest"} {
			landscapes[kind](g, 12+random.IntN(58), random)
			g.SetWall(nav.Tile{X: 64, Y: 64}, kind == "hills")
			b.Refresh()
			fresh := built(g, radius, 9)
			same := func(a, b level) bool {
				return slices.Equal(a.low, b.low) && slices.Equal(a.high, b.high) && slices.Equal(a.peak, b.peak)
			}
			if !slices.EqualFunc(b.levels, fresh.levels, same) || !slices.Equal(b.fences, fresh.fences) {
				t.Errorf("a radius of %v, after %s: the spaces differ", radius, kind)
			}
		}
	}
}

func TestASearchIsTheSameInSlicesAndThroughSnapshots(t *testing.T) {
	g, random := landscape("walls", 48, 3)
	b, w := built(g, 0.4, 6), twin{g, 0.4, 6}
	for range 10 {
		r := between(b, w.voxel(random), w.voxel(random).Add(Point{X: 1}), w.voxel(random))
		r.Partial = true
		want, units := run(b, r)
		s := new(Search)
		for s.Begin(r); s.Status == Searching; {
			spent := s.Work(b, 500)
			if units -= spent; spent > 8000 {
				t.Fatalf("it has spent %d units of 500", spent)
			}
			out := wire.Writer(nil)
			s.Code(&out)
			in := wire.Reader(out.Bytes())
			s = new(Search)
			if s.Code(&in); in.Err() != nil {
				t.Fatal(in.Err())
			}
		}
		if !slices.Equal(s.Path, want.Path) || s.Goal != want.Goal || units != 0 {
			t.Fatalf("the path is %v, and %d units are left; want %v", s.Path, units, want.Path)
		}
	}
}

func TestGoalsThatCannotBeReached(t *testing.T) {
	g, _ := nav.NewGrid(30, 30, nav.Layout{})
	for y := range 30 {
		g.SetWall(nav.Tile{X: 20, Y: y}, true)
	}
	b := built(g, 0.4, 8)
	for _, c := range []struct {
		goal    Point
		within  float64
		partial bool
		status  Status
	}{
		{Point{25.5, 9.5, 2}, 0, false, NoPath}, {Point{25.5, 9.5, 2}, 9, false, NoPath}, {Point{25.5, 9.5, 2}, 9, true, Short},
		{Point{20.5, 9.5, 2}, 1.2, false, InRange}, {Point{900, 9.5, 2}, 0, true, Short}, {Point{math.NaN(), 0, 0}, 5, true, NoPath},
	} {
		s, _ := run(b, Request{Point{2.5, 2.5, 2}, []Point{c.goal}, c.within, c.partial})
		if s.Status != c.status || c.status != NoPath && s.Path[len(s.Path)-1].Flat() != flat(19.5, 9.5) {
			t.Errorf("%+v: status %v, by %v", c, s.Status, s.Path)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, kind := range []string{"city", "walls", "forest", "hills"} {
		b.Run(kind, func(b *testing.B) {
			g, random := landscape(kind, 256, 1)
			body, w, units := built(g, 0.4, 16), twin{g, 0.4, 16}, 0
			var s Search
			for b.Loop() {
				s.Begin(between(body, w.voxel(random), w.voxel(random)))
				units += s.Work(body, math.MaxInt)
			}
			b.ReportMetric(float64(units)/float64(b.N), "units/op")
		})
	}
}

func TestAFlatGridIsReadAsAnyOtherIs(t *testing.T) {
	for width := 1; width <= 32; width += width/2 + 1 {
		g, _ := nav.NewGrid(90, 70, nav.Layout{OpenOutside: width%2 == 0})
		random := rand.New(rand.NewPCG(uint64(width), 2))
		b := built(g, float64(width)/2, 9)
		for range 400/(width*width) + 2 {
			g.SetWall(nav.Tile{X: random.IntN(90), Y: random.IntN(70)}, true)
		}
		b.Refresh()
		base, layer := &b.levels[0], b.grid.Layer(nav.Mover{Class: nav.Flying})
		tops, version := slices.Clone(base.high), b.plan.Version()
		for y := range base.down {
			b.surveyRow(layer, y, 0, base.across-1)
		}
		if !slices.Equal(tops, base.high) || b.plan.Version() != version {
			t.Errorf("for a width of %d, the two ways of reading differ", width)
		}
	}
}
