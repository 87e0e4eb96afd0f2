package queries

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// ripples is a game's evaluators. As scores they stray outside 0 to 1, and into NaN.
type ripples struct{}

func (ripples) Evaluate(which int, p geom.Vec) float64 {
	n := rng.Mix(math.Float64bits(p.X)+rng.Mix(math.Float64bits(p.Y))+uint64(which)) % 8
	return [...]float64{0, 0, 0.25, 0.5, 1, 3, -1, math.NaN()}[n]
}

func openGrid(t *testing.T, layout nav.Layout) *nav.Grid {
	t.Helper()
	g, err := nav.NewGrid(24, 20, layout)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// eachQuery makes random plans on random grids.
func eachQuery(t *testing.T, check func(r *rng.Stream, g *nav.Grid, p Plan)) {
	t.Helper()
	r := rng.New(1, 0)
	for range 600 {
		g := openGrid(t, []nav.Layout{{}, {TileSize: 16, Origin: geom.Vec{X: -100, Y: 7}}, {TileSize: 0.3}}[r.IntN(3)])
		for range r.IntN(1 << r.IntN(10)) {
			g.SetWall(nav.Tile{X: r.IntN(24), Y: r.IntN(20)}, true)
		}
		place := func() geom.Vec { return g.Center(nav.Tile{X: r.IntN(26) - 1, Y: r.IntN(20)}) }
		var p Plan
		for range 1 + r.IntN(2) {
			p.Grid(place(), float64(r.IntN(9))*g.TileSize(), []float64{1, 0.7, 2.5}[r.IntN(3)]*g.TileSize())
		}
		for range r.IntN(6) {
			switch weight := []float64{1, -1, 0, 0.3, MaxWeight, -MaxWeight}[r.IntN(6)]; r.IntN(7) {
			case 0:
				p.Reachable(place())
			case 1, 2:
				p.Visible(place(), r.IntN(2) == 0)
			case 3:
				p.add(Step{op: []op{opScorer, opFilter}[r.IntN(2)], custom: int32(r.IntN(3)), factor: weight})
			default:
				p.Distance(place(), r.Between(1, 30)*g.TileSize(), weight)
			}
		}
		check(&r, g, p)
	}
}

// naive puts every point through every step in floating point. It returns those that pass, and their scores.
func naive(g *nav.Grid, plan Plan) (points []geom.Vec, scores []float64) {
	for _, s := range plan {
		if s.op != opGrid {
			continue
		}
		n := math.Floor(s.reach/s.factor + 1e-6)
		for y := -n; y <= n; y++ {
			for x := -n; x <= n; x++ {
				p := s.from.Add(geom.Vec{X: x, Y: y}.Scale(s.factor))
				if sum, passes := judge(g, plan, p); passes {
					points, scores = append(points, p), append(scores, sum)
				}
			}
		}
	}
	return points, scores
}

func judge(g *nav.Grid, plan Plan, p geom.Vec) (sum float64, passes bool) {
	passes = g.Walkable(g.TileAt(p))
	for _, s := range plan {
		switch custom := (ripples{}).Evaluate(int(s.custom), p); s.op {
		case opReachable:
			passes = passes && g.Connected(g.TileAt(p), g.TileAt(s.from))
		case opVisible:
			passes = passes && g.Visible(p, s.from)
		case opHidden:
			passes = passes && !g.Visible(p, s.from)
		case opFilter:
			passes = passes && custom != 0
		case opDistance:
			sum += s.factor * min(p.Dist(s.from)/s.reach, 1)
		case opScorer:
			if custom > 0 {
				sum += s.factor * min(custom, 1)
			}
		}
	}
	return sum, passes
}

type outcome struct {
	best        geom.Vec
	found       bool
	spent, rays int
}

func finish(j *Job, g *nav.Grid, spent int) outcome {
	spent += j.Run(g, ripples{}, math.MaxInt)
	best, ok := j.Best()
	return outcome{best, ok, spent, j.Rays()}
}

func answer(g *nav.Grid, p Plan) outcome {
	var j Job
	j.Start(p)
	return finish(&j, g, 0)
}

func TestJobEqualsNaiveTwin(t *testing.T) {
	answered := 0
	eachQuery(t, func(_ *rng.Stream, g *nav.Grid, p Plan) {
		got := answer(g, p)
		points, scores := naive(g, p)
		if got.found != (len(points) > 0) {
			t.Fatalf("%+v: got %+v, though %d points pass", p, got, len(points))
		}
		if !got.found {
			return
		}
		answered++
		i := slices.Index(points, got.best)
		if i < 0 || scores[i] < slices.Max(scores)-1e-8 || slices.Index(scores, scores[i]) != i {
			t.Fatalf("%+v: chose %v, which is number %d of %v", p, got.best, i, scores)
		}
	})
	if answered < 300 || answered > 570 {
		t.Errorf("%d of 600 queries have an answer, which proves little", answered)
	}
}

func TestSlicingAndRestoringChangeNothing(t *testing.T) {
	var j, restored Job
	eachQuery(t, func(r *rng.Stream, g *nav.Grid, p Plan) {
		want, most, spent := answer(g, p), 1<<r.IntN(9), 0
		for j.Start(p); !j.Done(); {
			if _, ok := j.Best(); ok {
				t.Fatal("an unfinished job has an answer")
			}
			budget := 1 + r.IntN(most)
			n := j.Run(g, ripples{}, budget)
			if n < 1 || n > budget+rayCost*len(p) {
				t.Fatalf("%+v: spent %d of %d", p, n, budget)
			}
			if spent += n; r.IntN(want.spent) < 4*n {
				c := wire.Reader(saved(&j))
				if restored.Code(&c); c.Err() != nil || !bytes.Equal(saved(&restored), saved(&j)) {
					t.Fatalf("%+v: the restored job differs: %v", p, c.Err())
				}
				if got := finish(&restored, g, spent); got != want {
					t.Fatalf("%+v restored after %d units: got %+v, want %+v", p, spent, got, want)
				}
			}
		}
		if got := finish(&j, g, spent); got != want {
			t.Fatalf("%+v in slices up to %d: got %+v, want %+v", p, most, got, want)
		}
	})
}

func TestDamagedJobIsRefusedOrHarmless(t *testing.T) {
	refused := 0
	eachQuery(t, func(r *rng.Stream, g *nav.Grid, p Plan) {
		var j Job
		j.Start(p)
		j.Run(g, ripples{}, r.IntN(500))
		for back := range 12 { // the indexes are at the end
			var restored Job
			damaged := saved(&j)
			damaged[len(damaged)-1-back] ^= 1 << r.IntN(7)
			c := wire.Reader(damaged)
			if restored.Code(&c); c.Err() != nil {
				refused++
			} else if finish(&restored, g, 0); !restored.Done() {
				t.Fatal("the job never ends")
			}
		}
	})
	if refused == 0 {
		t.Error("no damage was refused")
	}
}

func saved(j *Job) []byte {
	w := wire.Writer(nil)
	j.Code(&w)
	return w.Bytes()
}

func TestStepOrderChangesNothing(t *testing.T) {
	eachQuery(t, func(r *rng.Stream, g *nav.Grid, p Plan) {
		var shuffled Plan
		for _, s := range slices.Backward(p) {
			// Generators keep their order among themselves, since it breaks ties.
			at := r.IntN(len(shuffled) + 1)
			if first := slices.IndexFunc(shuffled, func(s Step) bool { return s.op == opGrid }); s.op == opGrid && first >= 0 {
				at = min(at, first)
			}
			shuffled = slices.Insert(shuffled, at, s)
		}
		if got, want := answer(g, shuffled), answer(g, p); got.best != want.best || got.found != want.found {
			t.Fatalf("%+v gives %+v, but %+v gives %+v", p, want, shuffled, got)
		}
	})
}

func TestNegativeOrEqualScoresLoseNoPoint(t *testing.T) {
	g, center := openGrid(t, nav.Layout{}), geom.Vec{X: 5.5, Y: 5.5}
	first := geom.Vec{X: 3.5, Y: 3.5}
	for _, c := range []struct {
		name          string
		reach, weight float64
		want          geom.Vec
	}{
		{"no weight", 9, 0, first},
		{"all as bad as can be", 0.1, -MaxWeight, first},
		{"all as good as can be", 0.1, MaxWeight, first},
		{"negative", 99, -1, geom.Vec{X: 7.5, Y: 5.5}},
		{"a long reach", 1e7, -1, geom.Vec{X: 7.5, Y: 5.5}},
	} {
		var p Plan
		p.Grid(center, 2, 1)
		p.Visible(center, true)
		for len(p) < MaxSteps {
			p.Distance(geom.Vec{X: 15.5, Y: 5.5}, c.reach, c.weight)
		}
		if got := answer(g, p); !got.found || got.best != c.want || got.rays != 1 {
			t.Errorf("%s: got %+v, want %v for one ray", c.name, got, c.want)
		}
	}
}

func TestPlanRefusesBadSteps(t *testing.T) {
	var p Plan
	nan, inf, at := math.NaN(), math.Inf(1), geom.Vec{}
	for i, added := range []bool{
		p.Grid(at, -1, 1), p.Grid(at, nan, 1), p.Grid(at, inf, inf), p.Grid(at, 1, 0), p.Grid(at, 1, nan), p.Grid(at, 64, 1),
		p.Grid(at, 1e300, 1e-300), p.Grid(geom.Vec{X: nan}, 1, 1), p.Visible(geom.Vec{Y: inf}, true), p.Reachable(geom.Vec{Y: nan}),
		p.Distance(at, 0, 1), p.Distance(at, nan, 1), p.Distance(at, 1, nan), p.Distance(at, 1, -MaxWeight-1),
	} {
		if added || len(p) > 0 {
			t.Errorf("bad step %d was added: %v, making %+v", i, added, p)
		}
	}
	if !p.Grid(at, 63, 1) || p.Grid(at, 8, 1) || !p.Grid(at, 7, 1) {
		t.Error("MaxPoints does not bound the generators together")
	}
}

func TestReservedJobAllocatesNothing(t *testing.T) {
	g, at := openGrid(t, nav.Layout{}), geom.Vec{X: 12, Y: 10}
	var p Plan
	p.Visible(at, false)
	p.Distance(at, 9, 1)
	p.Reachable(at)
	p.Grid(at, 7.5, 0.5)
	jobs := make([]Job, 2) // AllocsPerRun spends the first on warming up
	jobs[0].Reserve()
	jobs[1].Reserve()
	if n := testing.AllocsPerRun(1, func() {
		jobs[0].Start(p)
		if got := finish(&jobs[0], g, 0); got.rays != 31*31 {
			t.Errorf("%d rays", got.rays)
		}
		jobs = jobs[1:]
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
