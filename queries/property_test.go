package queries_test

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

const side = 20

// dice makes random maps and queries.
type dice struct{ bt.Rand }

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) between(least, most float64) float64 { return least + d.Float64()*(most-least) }

func (d *dice) point() vec { return vec{X: d.between(3, side-3), Y: d.between(3, side-3)} }

// world is the same for a seed, whatever the config.
func world(t *testing.T, seed int, config noumiso.Config) (*rig, *dice) {
	d := &dice{bt.Rand(seed)}
	grid, err := nav.NewGrid(side, side, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	for range d.IntN(70) {
		at := nav.Tile{X: d.IntN(side), Y: d.IntN(side)}
		if grid.SetWall(at, true); seed%3 == 0 {
			grid.SetHeights(at, 0, d.between(0, 2))
		}
	}
	if fences := rng.New(uint64(seed), 0); seed%4 == 2 {
		grids.ScatterFences(grid, &fences, 30, 6)
	}
	config.Grid = grid
	r := newRigWith(t, config)
	r.question.At = d.point()
	grid.SetWall(grid.TileAt(r.question.At), false)
	for range 12 {
		e := r.body(d.point(), noumiso.Agent{Team: uint8(d.IntN(2)), Height: 1, Tags: components.TagsOf(oneOf(d, "a", "b"))})
		r.size.Set(r.board(e), d.Float64())
	}
	return r, d
}

func (d *dice) generator() bt.Node {
	radius, spacing := d.between(2, 5), d.between(1, 2)
	return oneOf(d,
		q.Grid(radius, spacing), q.Grid(5, 1), q.Circle(radius, spacing, q.InWalls()), q.Ring(radius, spacing), q.Cone(radius, 100, spacing),
		q.Line(q.Self, q.Point(d.point()), 0.5), q.Box(vec{X: 4, Y: 3}, 2, spacing), q.Cylinder(2, 2, spacing), q.Sphere(2, spacing),
		q.WithinWalk(radius), q.CoverSpots(radius), q.AlongPath(q.Self, q.Point(d.point()), 0.5), q.Entities(12),
		q.FromTeam(sensors.Hostile, 30, q.Ring(1, 2)),
	)
}

func (d *dice) modifier() bt.Node {
	return oneOf(d, q.Snap(2), q.ToWall(q.Self, 0.3).With("misses", "true"), q.AwayFrom(q.Self, 1), q.Distinct(d.between(0, 2)))
}

func (d *dice) evaluator(r *rig) bt.Node {
	weight := q.Weight(oneOf(d, 1, 1, 0.3, 2.5, -1, 0))
	test := oneOf(d, nil, nil, []q.Option{q.Not()}, []q.Option{weight})
	measure := func(most float64) []q.Option {
		filter := oneOf(d, q.AtLeast(most/5), q.AtMost(most))
		score := oneOf(d, q.Score(0, most), q.Score(most, most/4), q.Score(most, 0), q.Score(most/2, most), q.PreferLow(), q.PreferHigh())
		return oneOf(d, []q.Option{filter}, []q.Option{score, weight}, []q.Option{filter, score, q.Curve(bt.Quadratic)})
	}
	if d.IntN(4) == 0 {
		return oneOf(d,
			q.Clearance(measure(2)...), q.Crowding(4, measure(3)...), q.Tagged("a", weight), q.Where(r.mark, "mark.x > 7", test...),
			q.Value(r.mark, "mark.y", measure(15)...), q.TargetValue("size", q.Score(0, 1)),
		)
	}
	step := oneOf(d,
		q.VisibleFrom(q.Context, test...), q.HiddenFrom(q.Context, append(test, q.Margin(0.4))...), q.Reachable(test...),
		q.SoonerThan(q.Context, 0, test...), q.Near(q.Context, 12, weight), q.Far(q.Context, 9, weight), q.Distance(q.Context, measure(12)...),
		q.PathLength(q.Context, measure(15)...), q.Direction(q.Context, measure(150)...), q.Height(q.Context, measure(1)...),
	)
	if d.IntN(3) == 0 {
		return q.FromTeam(sensors.Hostile, 9, q.With(step, q.Combine(oneOf(d, q.Every, q.Any, q.Min, q.Max, q.Mean))))
	}
	return q.From(q.Point(d.point()), step)
}

// query returns a random query, and the same with its evaluators shuffled between its modifiers.
func (d *dice) query(r *rig) (written, shuffled bt.Node) {
	var steps, others []bt.Node
	for part := range 1 + d.IntN(2) {
		var head, evaluators []bt.Node
		if part > 0 {
			head = append(head, d.modifier())
		}
		for range 1 - part + d.IntN(2) {
			head = append(head, d.generator())
		}
		for range d.IntN(4) {
			evaluators = append(evaluators, d.evaluator(r))
		}
		steps = slices.Concat(steps, head, evaluators)
		for i := range evaluators {
			k := d.IntN(i + 1)
			evaluators[i], evaluators[k] = evaluators[k], evaluators[i]
		}
		others = slices.Concat(others, head, evaluators)
	}
	root := oneOf(d, q.Best(r.spot), q.BestN(r.spot, 5), q.Random(r.spot).WithNumber("count", 3), q.RandomTop(r.spot, 0.3), q.All(r.spot))
	return root.Then(steps...), root.Then(others...)
}

const queriesEach = 25

func worlds() int {
	if !effort.Full() {
		return 4
	}
	return 16
}

// once returns the first answer of a new agent.
func (r *rig) once(root bt.Node) ([]q.Item, error) {
	e := r.thinker(root)
	defer r.Remove(e)
	return r.finish(e)
}

// agreement checks that a way of running a random query gives the answer that the plain way does.
func agreement(t *testing.T, config noumiso.Config, run func(r *rig, written, shuffled bt.Node) ([]q.Item, error)) {
	t.Parallel()
	answered := 0
	for seed := range worlds() {
		plain, d := world(t, seed, noumiso.Config{Workers: 1, Budget: 1 << 30})
		r, _ := world(t, seed, config)
		for i := range queriesEach {
			same := *d
			written, _ := same.query(plain)
			want, wantErr := plain.once(written)
			written, shuffled := d.query(r)
			got, err := run(r, written, shuffled)
			if !slices.Equal(got, want) || !errors.Is(err, wantErr) {
				t.Fatalf("seed %d, query %d: got %v, %v; want %v, %v", seed, i, got, err, want, wantErr)
			}
			answered += min(len(got), 1)
		}
	}
	if answered < worlds()*queriesEach/2 {
		t.Errorf("only %d queries had an answer", answered)
	}
}

func TestOptimisedEqualsNaive(t *testing.T) {
	agreement(t, noumiso.Config{Workers: 1}, func(r *rig, written, _ bt.Node) ([]q.Item, error) {
		return r.once(written.With("exhaustive", "true"))
	})
}

func TestOrderOfEvaluatorsIsIrrelevant(t *testing.T) {
	agreement(t, noumiso.Config{Workers: 1}, func(r *rig, _, shuffled bt.Node) ([]q.Item, error) { return r.once(shuffled) })
}

func TestSlicedEqualsUnsliced(t *testing.T) {
	agreement(t, noumiso.Config{Workers: 1, Budget: 13}, func(r *rig, written, _ bt.Node) ([]q.Item, error) { return r.once(written) })
}

func TestRestoredQueryGoesOn(t *testing.T) {
	agreement(t, noumiso.Config{Workers: 1, Budget: 61}, func(r *rig, written, _ bt.Node) ([]q.Item, error) {
		e := r.thinker(written)
		defer r.Remove(e)
		var saved noumiso.Snapshot
		r.Step()
		for range 8 {
			r.Save(&saved)
			r.Step()
			r.Step()
			later, ended := r.Hash(), r.Get(e).TreeCursor.Status() != bt.Running
			r.must(r.Restore(&saved))
			if r.Step(); r.Get(e).TreeCursor.Status() != bt.Running {
				ended = true
			}
			if r.Step(); r.Hash() != later {
				r.t.Fatalf("frame %d differs after a restore", r.Frame())
			}
			if ended {
				r.must(r.Restore(&saved))
				break
			}
		}
		return r.finish(e)
	})
}

// The twin shares no code with the engine.
func TestCoverEqualsBruteForce(t *testing.T) {
	r, d := world(t, 1, noumiso.Config{Workers: 1})
	for seed := range 300 {
		r.question.At = vec{X: d.between(-3, side+3), Y: d.between(-3, side+3)}
		me, threat, weight := r.question.At, d.point(), d.between(-2, 2)
		score := func(p vec) float64 { return max(0, 1-p.Dist(me)/15) + weight*min(1, p.Dist(threat)/9) }
		var want []vec
		for i := range 13 * 13 {
			p := me.Add(vec{X: float64(i%13 - 6), Y: float64(i/13 - 6)})
			if r.Grid().Walkable(r.Grid().TileAt(p)) && !r.Grid().Visible(threat, p) {
				want = append(want, p)
			}
		}
		slices.SortFunc(want, func(a, b vec) int { return cmp.Compare(score(b), score(a)) })
		got, _ := r.ask(q.BestN(r.spot, 3, q.Grid(6, 1), q.HiddenFrom(q.Point(threat)), q.Near(q.Self, 15), q.Far(q.Point(threat), 9, q.Weight(weight))))
		same := func(it q.Item, p vec) bool {
			return slices.Contains(want, it.At) && math.Abs(score(it.At)-score(p)) < 1e-8
		}
		if !slices.EqualFunc(got, want[:min(len(want), 3)], same) {
			t.Fatalf("seed %d: got %v, want the first three of %v", seed, got, want)
		}
	}
}

func TestWithinWalkEqualsSearches(t *testing.T) {
	for seed := range worlds() {
		r, d := world(t, seed, noumiso.Config{Workers: 1})
		r.question.At = r.Grid().Center(r.Grid().TileAt(r.question.At))
		reach := d.between(1, 8)
		flooded, searched := r.all(q.WithinWalk(reach)), r.all(q.Grid(8, 1), q.PathLength(q.Self, q.AtMost(reach)))
		if len(flooded) != len(searched) || slices.ContainsFunc(flooded, func(it q.Item) bool { return !slices.Contains(searched, it) }) {
			t.Fatalf("seed %d: flooded %v, but searches reach %v", seed, flooded, searched)
		}
	}
}

func TestStripsEqualPlainRows(t *testing.T) {
	grid, err := nav.NewGrid(150, 9, nav.Layout{TileSize: 3, Origin: vec{X: -40, Y: 7}})
	if err != nil {
		t.Fatal(err)
	}
	r, d := newRigWith(t, noumiso.Config{Workers: 1, Grid: grid}), &dice{1}
	for range 300 {
		grid.SetWall(nav.Tile{X: d.IntN(150), Y: d.IntN(9)}, true)
	}
	for i := range 200 {
		r.question.At = vec{X: d.between(-200, 600), Y: d.between(0, 40)}
		box := q.Box(vec{X: d.between(0, 260), Y: 20}, 0, d.between(2, 9))
		want := slices.DeleteFunc(r.all(q.With(box, q.InWalls())), func(it q.Item) bool { return !grid.Walkable(grid.TileAt(it.At)) })
		if got := r.all(box); !slices.Equal(got, want) {
			t.Fatalf("case %d: got %v, want %v", i, got, want)
		}
	}
}
