package queries_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

func TestShapesAndFilters(t *testing.T) {
	r := newRig(t)
	r.list.Set(&r.question.Blackboard, []vec{tile(0, 0), tile(0, 4)})
	r.size.Set(&r.question.Blackboard, 1)
	corners := func(c q.Combination) bt.Node {
		return q.From(r.list, q.Distance(q.Context, q.AtMost(2.5), q.Combine(c)))
	}
	for i, c := range []struct {
		want  string
		steps []bt.Node
	}{
		{"........ ..o#o.## ..ooo.#. ..ooo.## ........", []bt.Node{q.Grid(1, 1)}},
		{"........ ..ooo.## ..ooo.#. ..ooo.## ........", []bt.Node{q.Grid(1, 1, q.InWalls())}},
		{"...o.... ...#..## .o...o#. ......## ...o....", []bt.Node{q.Circle(2, 1, q.Inner(2))}},
		{"........ ...#o.## ...ooo#. ....o.## ........", []bt.Node{q.Cone(2, 90, 1)}},
		{"........ ...#..## ...o..#. ..ooo.## ...o....", []bt.Node{q.Cone(2, 90, 1, q.Toward(place(3, 4)))}},
		{"...o.... ...#..## .o...o#. ......## ...o....", []bt.Node{q.Ring(2, math.Pi)}},
		{"........ ...#..## ...o.o#o ......## ........", []bt.Node{q.Line(q.Self, place(7, 2), 2)}},
		{"........ ..o#o.## .ooooo#. ..ooo.## ...o....", []bt.Node{q.WithinWalk(2)}},
		{"...o.... ..o#o.## ...o..#. ......## ........", []bt.Node{q.CoverSpots(1, q.Around(place(3, 1)))}},
		{"oo...... o..#..## ......#. o.....## oo......", []bt.Node{q.From(r.list, q.Circle(1, 1))}},
		{"oo...... ...#..## ......#. ......## .......o", []bt.Node{q.Line(place(0, 0), place(1, 0), 1), q.Items(place(7, 4))}},
		{"........ ...#..## ......#o ......## ........", []bt.Node{everywhere, q.Reachable(q.Not())}},
		{"........ ...#oo## ......#o ......## ........", []bt.Node{q.Line(place(0, 1), place(7, 1), 1), q.Items(place(7, 2)), q.HiddenFrom(place(0, 1))}},
		{"........ ooo#..## ......#. ......## ........", []bt.Node{q.Line(place(0, 1), place(7, 1), 1), q.VisibleFrom(place(0, 1))}},
		{"..ooo... ...#..## ......#. ......## ........", []bt.Node{q.Line(place(0, 0), place(7, 0), 1), q.Distance(q.Self, q.Between(2, 2.5))}},
		{"..o.o... ...#..## ......#. ......## ........", []bt.Node{q.Line(place(0, 0), place(7, 0), 1), q.PathLength(q.Self, q.AtMost(3.1))}},
		{"........ ...#..## ooo...#. ......## ........", []bt.Node{everywhere, q.Direction(q.Self, q.AtLeast(170))}},
		{"........ ...#..## ..oooo#. ......## ........", []bt.Node{q.Line(place(0, 2), place(7, 2), 1), q.SoonerThan(place(0, 2), 0)}},
		{"........ ...#..## ...ooo#. ......## ........", []bt.Node{q.Line(place(0, 2), place(7, 2), 1), q.SoonerThan(place(0, 2), 0.5)}},
		{"........ .o.#..## .oo.o.#. .oooo.## ........", []bt.Node{everywhere, q.Clearance(q.AtLeast(0.6))}},
		{"o....... o..#..## o.....#. o.....## o.......", []bt.Node{everywhere, q.Where(r.mark, "mark.x < size")}},
		{"........ ...#..## oo....#. ......## ........", []bt.Node{everywhere, corners(q.Every)}},
		{"........ ...#..## oo....#. ......## ........", []bt.Node{everywhere, corners(q.Max)}},
		{"ooo..... ooo#..## oo....#. ooo...## ooo.....", []bt.Node{everywhere, corners(q.Any)}},
		{"ooo..... ooo#..## oo....#. ooo...## ooo.....", []bt.Node{everywhere, corners(q.Min)}},
		{"o....... oo.#..## oo....#. oo....## o.......", []bt.Node{everywhere, corners(q.Mean)}},
	} {
		if got := r.picture(r.all(c.steps...)); got != c.want {
			t.Errorf("case %d:\n got %s\nwant %s", i, got, c.want)
		}
	}
	if r.mark.IsSet(&r.question.Blackboard) {
		t.Error("Where wrote the key that stands for the item")
	}
}

func TestVolumes(t *testing.T) {
	r := newRig(t)
	r.question.At, r.question.Agent.Height = tile(1, 3), 1
	for name, c := range map[string]struct {
		volume     bt.Node
		count, top int
	}{
		"box":      {q.Box(vec{X: 2}, 2, 1), 9, 2},
		"cylinder": {q.Cylinder(1, 3, 1), 20, 3},
		"sphere":   {q.Sphere(1, 1), 7, 2},
	} {
		if items := r.all(c.volume, q.Height(q.Self, q.PreferHigh())); len(items) != c.count || items[0].Height != float64(c.top) {
			t.Errorf("%s: %v", name, items)
		}
	}
}

func TestRaysHonourHeights(t *testing.T) {
	r := newRig(t)
	r.Grid().SetHeights(nav.Tile{X: 3, Y: 1}, 0, 1)
	r.question.At, r.question.Agent.Height = tile(1, 1), 1.5
	pole := q.Cylinder(0, 2, 1, q.Around(place(4, 1)))
	if items := r.all(pole, q.HiddenFrom(q.Self)); len(items) != 1 || items[0].Height != 0 {
		t.Errorf("a low wall hides %v", items)
	}
	r.Grid().SetHeights(nav.Tile{X: 4, Y: 1}, 2, 0)
	if items := r.all(pole, q.Height(q.Self, q.AtLeast(1.5)), q.VisibleFrom(q.Self)); len(items) != 2 {
		t.Errorf("on a platform: %v", items)
	}
}

func TestAnAskerKeepsToItsOwnWalls(t *testing.T) {
	r := newRig(t)
	r.Grid().SetPassable(nav.Tile{X: 6, Y: 2}, nav.Only(nav.Flying))
	beyond := []bt.Node{q.Line(place(6, 2), place(7, 2), 1), q.Reachable()}
	r.expect("walking", r.all(beyond...))
	r.question.Agent.Class = nav.Flying
	r.expect("flying", r.all(beyond...), tile(6, 2), tile(7, 2))
	r.question.Agent = noumiso.Agent{Radius: 1}
	if got := r.picture(r.all(everywhere)); got != "........ .o.#..## .o....#. .oooo.## ........" {
		t.Errorf("wide: %s", got)
	}
}

func TestGoldenPath(t *testing.T) {
	r := newRig(t)
	r.expect("straight", r.all(q.AlongPath(place(0, 4), place(5, 4), 2)), tile(0, 4), tile(2, 4), tile(4, 4), tile(5, 4))
	r.expect("a stretch", r.all(q.AlongPath(place(0, 4), place(7, 4), 2, q.Stretch(1, 4))), tile(1, 4), tile(3, 4))
	r.expect("no way", r.all(q.AlongPath(q.Self, place(7, 2), 1)))
	bent := r.all(q.AlongPath(place(7, 0), place(7, 4), 1))
	for i, it := range bent[1:] {
		if !r.Grid().Clear(bent[i].At, it.At, 0) || it.At.Dist(bent[i].At) > 1.001 || len(bent) < 9 {
			t.Fatalf("round a wall: %v", bent)
		}
	}
	_, err := r.Grid().AddLink(nav.Link{From: nav.Tile{X: 5, Y: 2}, To: nav.Tile{X: 7, Y: 2}})
	r.must(err)
	r.expect("by a link", r.all(q.AlongPath(q.Self, place(7, 2), 1.5)), home, tile(4.5, 2), tile(7, 2))
}

func TestModifiers(t *testing.T) {
	r := newRig(t)
	walled, row := q.Items(place(3, 0.8)), q.Line(place(0, 4), place(3, 4), 1)
	r.expect("snap", r.all(walled, q.Snap(1)), tile(3, 0))
	r.expect("snap too far", r.all(walled, q.Snap(0.5)))
	r.expect("to a wall", r.all(q.Items(place(7, 2)), q.Items(place(0, 2)), q.ToWall(q.Self, 0.5)), tile(5, 2))
	r.expect("away", r.all(q.Items(place(4, 2)), q.AwayFrom(q.Self, 1)), tile(5, 2))
	r.expect("distinct", r.all(row, row, q.Distinct(0)), tile(0, 4), tile(1, 4), tile(2, 4), tile(3, 4))
	r.expect("thinned", r.all(row, q.Distinct(1.5)), tile(0, 4), tile(2, 4))
	up, within := q.Offset(vec{Y: -2}, 0), q.Distance(place(0, 4), q.AtMost(2))
	r.expect("a filter before", r.all(row, within, up), tile(0, 2), tile(1, 2), tile(2, 2))
	r.expect("a filter after", r.all(row, up, within), tile(0, 2))
}

func TestScores(t *testing.T) {
	r := newRig(t)
	row, west := q.Line(place(0, 4), place(4, 4), 1), place(0, 4)
	for name, c := range map[string]struct {
		want  []float64
		steps []bt.Node
	}{
		"far, clamped":  {[]float64{3, 4, 2, 1, 0}, []bt.Node{q.Far(west, 3)}},
		"a sheer range": {[]float64{1, 2, 3, 4, 0}, []bt.Node{q.Distance(west, q.Score(0, 1e-300))}},
		"a range":       {[]float64{0, 1, 2, 3, 4}, []bt.Node{q.Distance(west, q.Score(3, 1))}},
		"weights":       {[]float64{4, 3, 2, 1, 0}, []bt.Node{q.Near(west, 9), q.Far(west, 9, q.Weight(2))}},
		"a curve":       {[]float64{0, 4, 1, 3, 2}, []bt.Node{q.Near(west, 4), q.Far(west, 4, q.Curve(bt.Quadratic))}},
		"relative":      {[]float64{3, 2, 1}, []bt.Node{q.Distance(west, q.Between(1, 3), q.PreferHigh()), q.Near(west, 2.1)}},
		"a test":        {[]float64{2, 3, 4, 0, 1}, []bt.Node{q.Where(r.mark, "mark.x > 2", q.Weight(1))}},
		"a value":       {[]float64{2, 1, 3, 0, 4}, []bt.Node{q.Value(r.mark, "abs(mark.x - 2.5)", q.PreferLow())}},
		// No valid point is lost to a negative weight or to equal scores, and none becomes NaN.
		"negative":          {[]float64{4, 3, 2, 1, 0}, []bt.Node{q.Near(west, 9, q.Weight(-1))}},
		"negative and lazy": {[]float64{0, 1, 2, 3, 4}, []bt.Node{q.PathLength(west, q.Score(0, 9), q.Weight(-1000))}},
		"all equal":         {[]float64{0, 1, 2, 3, 4}, []bt.Node{q.Height(west, q.PreferLow(), q.Weight(-2))}},
		"no weight":         {[]float64{0, 1, 2, 3, 4}, []bt.Node{q.Far(west, 9, q.Weight(0))}},
	} {
		var want []vec
		for _, x := range c.want {
			want = append(want, tile(x, 4))
		}
		items, _ := r.ask(q.BestN(r.spot, 9, append(c.steps, row)...))
		r.expect(name, items, want...)
	}
}

func TestAgentsAsItems(t *testing.T) {
	r := newRig(t)
	friend, foe, boss, seat := tile(2, 2), tile(0, 2), tile(0, 3), tile(4, 4)
	r.body(friend, noumiso.Agent{})
	r.size.Set(r.board(r.body(foe, noumiso.Agent{Team: 1})), 5)
	r.size.Set(r.board(r.body(boss, noumiso.Agent{Team: 1, Tags: components.TagsOf("boss")})), 9)
	bench, err := r.defs.Object("bench", noumiso.ObjectType{Tags: []string{"rest"}})
	r.must(err)
	r.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 2}, Object: bench}, seat)
	bench.Disabled = true
	r.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 2}, Object: bench}, tile(7, 4))
	r.Relations().Set(0, 2, sensors.Neutral)
	r.Step()

	foes := q.Entities(9, q.Regarded(sensors.Hostile))
	r.expect("in range", r.all(q.Entities(3)), friend, foe, seat)
	r.expect("by tag", r.all(q.Entities(9, q.WithTag("boss"))), boss)
	r.expect("untagged", r.all(foes, q.Tagged("boss", q.Not())), foe)
	r.expect("objects", r.all(q.Objects(9, q.WithTag("rest"))), seat)
	r.expect("once each", r.all(foes, foes, q.Distinct(0)), foe, boss)
	r.expect("their own keys", r.all(foes, q.TargetValue("size", q.Score(0, 10))), boss, foe)
	r.expect("their own test", r.all(q.Entities(9), q.WhereTarget("size == 5")), foe)
	r.expect("crowded", r.all(q.Entities(9), q.Crowding(1.5, q.AtLeast(1))), foe, boss)
	r.expect("a team", r.all(q.FromTeam(sensors.Hostile, 9, q.Grid(0, 1))), foe, boss)
}

func TestSensedTargets(t *testing.T) {
	r := newRig(t)
	first, second := r.body(tile(0, 2), noumiso.Agent{Team: 1}), r.body(tile(3, 0), noumiso.Agent{Team: 1})
	watcher := r.Spawn(noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 9}}, With: components.TreeParts}, home)
	r.Steps(10)
	r.Place(first, tile(7, 2))
	r.Place(second, tile(3, 4))
	r.Steps(120)
	sensed := q.SensedTargets(sensors.Hostile)
	for name, c := range map[string]struct {
		want  []vec
		steps []bt.Node
	}{
		"where last seen": {[]vec{tile(0, 2), tile(3, 4)}, []bt.Node{sensed, q.SenseAge(q.PreferHigh())}},
		"in view":         {[]vec{tile(3, 4)}, []bt.Node{q.SensedTargets(sensors.Hostile, q.InView())}},
		"stale":           {[]vec{tile(0, 2)}, []bt.Node{sensed, q.SenseAge(q.AtLeast(1))}},
		"sure":            {[]vec{tile(3, 4)}, []bt.Node{sensed, q.SenseConfidence(q.AtLeast(0.95))}},
		"as a context":    {[]vec{tile(0, 2), tile(3, 4)}, []bt.Node{q.FromSensed(sensors.Hostile, q.Grid(0, 1)), q.Near(place(0, 0), 9)}},
		"no friends":      {nil, []bt.Node{q.SensedTargets(sensors.Friendly)}},
	} {
		r.Get(watcher).TreeCursor.Run(r.tree(q.All(r.spot, c.steps...)))
		items, _ := r.finish(watcher)
		r.expect(name, items, c.want...)
	}
}

func TestRandomPicks(t *testing.T) {
	r := newRig(t)
	row, west := q.Line(place(0, 4), place(7, 4), 1), q.Near(place(0, 4), 9)
	for want, root := range map[[8]bool]bt.Node{
		{4: true, 5: true, 6: true, 7: true}: q.Random(r.spot, row, west, q.Where(r.mark, "mark.x > 4")),
		{0: true, 1: true}:                   q.RandomTop(r.spot, 0.25, row, west),
	} {
		var drawn [8]int
		r.question.Tree = r.tree(root)
		for range 400 {
			items, err := r.Ask(&r.question)
			r.must(err)
			drawn[int(items[0].At.X)]++
		}
		for x, n := range drawn {
			if want[x] && n < 70 || !want[x] && n > 0 {
				t.Errorf("drew %v, want evenly among %v", drawn, want)
			}
		}
	}
}

func TestOnlyAnOpaqueFenceIsCover(t *testing.T) {
	g := grids.Blank(t, 9, 9)
	grids.FenceAlong(g, 3, 4, 3, 5, grids.Screen)
	grids.FenceAlong(g, 6, 4, 6, 5, grids.Railing)
	r := newRigWith(t, noumiso.Config{Workers: 1, Grid: g})
	r.question.At = tile(4, 4)
	if got := r.all(q.CoverSpots(3), q.HiddenFrom(q.Self)); len(got) != 1 || got[0].At != tile(2, 4) {
		t.Errorf("the cover is %v", got)
	}
}
