package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/bt"
)

// newArena is a rig on another grid than the yard.
func newArena(t *testing.T, config noumiso.Config, g *nav.Grid) *rig {
	r := newRig(t)
	config.Grid, config.Workers = g, max(config.Workers, 1)
	ai, err := noumiso.New(r.defs, config)
	r.must(err)
	t.Cleanup(ai.Close)
	ai.Report(allEvents)
	r.AI, r.World = ai, noumiso.NewWorld(ai)
	return r
}

func lawn(width, height int) *nav.Grid {
	g, _ := nav.NewGrid(width, height, nav.Layout{TileSize: 1})
	return g
}

// fighter spawns an agent that runs a sequence of nodes against a target.
func (r *rig) fighter(at vec, target entity, nodes ...bt.Node) entity {
	e := r.thinker(at, nodes...)
	r.target.Set(r.board(e), target)
	return e
}

func (r *rig) gap(a, b entity) float64 { return r.Position(a).Dist(r.Position(b)) }

func TestKeepAimingLastsAsLongAsItsBranch(t *testing.T) {
	r := newRig(t)
	foe := r.Spawn(enemy, xy(8.5, 9.5))
	e := r.fighter(xy(1.5, 7.5), foe, noumiso.KeepAiming(r.target, bt.Builtin("MoveTo").With("goal", "15.5, 7.5")), bt.Wait(99))
	for r.Position(e).X < 15 {
		r.run(1)
		near(t, "facing", r.Agents().Facing(e), r.Position(foe).Sub(r.Position(e)).Unit(), 0.05)
	}
	r.run(30)
	equal(t, "its aim afterwards", r.Get(e).Intent.Aim, vec{})

	e = r.fighter(xy(1.5, 7.5), foe, noumiso.KeepAiming(r.target, bt.Builtin("MoveTo").With("goal", "15.5, 8.5")))
	r.run(30)
	r.Remove(foe)
	r.run(1)
	equal(t, "once the target is gone", r.Get(e).TreeCursor.Status(), bt.Failure)
	equal(t, "its route", r.Get(e).Route.Progress(), nav.Idle)
}

func TestALedShotHitsARunner(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		r, speed := newArena(t, noumiso.Config{}, lawn(80, 80)), 6+10*random.Float64()
		from := xy(40, 40).Add(geom.Direction(7 * random.Float64()).Scale(8))
		foe := r.runner(3, from, from.Add(from.Sub(xy(40, 40)).Perp().Add(xy(random.Float64(), 5*random.Float64())).Unit().Scale(25)))
		r.run(10)
		e := r.fighter(xy(40, 40), foe, noumiso.Lead(r.target, speed, r.goal), noumiso.KeepAiming(r.target, bt.Wait(9)).WithNumber("lead", speed))
		r.run(1)
		aim, miss := r.Get(e).Intent.Aim, math.Inf(1)
		near(t, "the aim", aim, r.goal.Get(r.board(e)).Sub(xy(40, 40)).Unit(), 1e-9)
		for frame := 1.0; frame < 240; frame++ {
			miss = min(miss, xy(40, 40).Add(aim.Scale(speed*frame/60)).Dist(r.Position(foe)))
			r.run(1)
		}
		if miss > 0.2 {
			t.Errorf("a shot at %.1f misses by %.2f", speed, miss)
		}
	}
}

func TestATargetThatOutrunsTheShotCannotBeLed(t *testing.T) {
	r := newRig(t)
	foe := r.runner(4, xy(5.5, 7.5), xy(19.5, 7.5))
	r.run(5)
	equal(t, "status", r.finish(r.fighter(xy(1.5, 7.5), foe, noumiso.Lead(r.target, 3, r.goal))), bt.Failure)
}

func TestClearShotAgreesWithAMarchedRay(t *testing.T) {
	random, blocked := rand.New(rand.NewPCG(3, 4)), 0
	anywhere := func() vec { return xy(1+38*random.Float64(), 1+38*random.Float64()) }
	g := lawn(40, 40)
	g.SetWall(nav.Tile{X: 20, Y: 20}, true)
	r := newArena(t, noumiso.Config{}, g)
	var friends []entity
	for i := range 40 {
		body := components.Agent{Team: uint8(i % 2), Radius: 0.2 + 1.5*random.Float64()*random.Float64()}
		if e := r.Spawn(kind{Agent: body}, anywhere()); body.Team == 0 {
			friends = append(friends, e)
		}
	}
	tree := r.tree(noumiso.ClearShot(r.goal).WithNumber("width", 0.4))
	for range 200 {
		from, to, least := anywhere(), anywhere(), math.Inf(1)
		e := r.Spawn(kind{Tree: tree}, from)
		r.goal.Set(r.board(e), to)
		for _, f := range friends {
			for share := 0.0; share <= 1 && r.Position(f).Sub(from).Dot(to.Sub(from)) > 0; share += 1. / 512 {
				least = min(least, from.Add(to.Sub(from).Scale(share)).Dist(r.Position(f))-r.Get(f).Agent.Radius-0.2)
			}
		}
		if got := r.finish(e); math.Abs(least) > 0.01 {
			equal(t, "a shot", got, bt.Succeed(least > 0 && g.Visible(from, to)))
		}
		if r.Remove(e); least < 0 {
			blocked++
		}
	}
	if blocked < 40 || blocked > 160 {
		t.Errorf("%d of 200 shots are blocked, which tests little", blocked)
	}
}

func TestKeepDistanceHoldsItsBand(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(30, 30))
	foe := r.Spawn(kind{Agent: components.Agent{Team: 1, Speed: 2}, With: walker.With}, xy(25.5, 15.5))
	e := r.fighter(xy(2.5, 15.5), foe, noumiso.KeepDistance(r.target, 5, 8))
	r.run(360)
	stood := r.Position(e)
	r.run(60)
	equal(t, "in the band, it stands", r.Position(e), stood)
	r.Get(foe).Route.Go(nav.Order{Target: e})
	for frame := range 2400 { // long enough to be driven into the walls and the corners
		if r.run(1); r.gap(e, foe) < 2 || r.gap(e, foe) > 8.5 {
			t.Fatalf("in frame %d it is %.1f away, at %v", frame, r.gap(e, foe), r.Position(e))
		}
	}
	r.Remove(foe)
	equal(t, "once the target is gone", r.finish(e), bt.Failure)
}

func TestKeepDistanceComesIntoSight(t *testing.T) {
	r := newRig(t)
	foe := r.Spawn(enemy, xy(13.5, 1.5))
	e := r.fighter(xy(8.5, 1.5), foe, noumiso.KeepDistance(r.target, 3, 7))
	r.run(300)
	if gap := r.gap(e, foe); gap < 3 || gap > 7 || !r.Grid().Visible(r.Position(e), r.Position(foe)) {
		t.Errorf("it stands at %v", r.Position(e))
	}
	equal(t, "with no way", r.finish(r.fighter(west, r.Spawn(enemy, inCell), noumiso.KeepDistance(r.target, 3, 7))), bt.Failure)
}

func TestStrafeCirclesWhileAiming(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(30, 30))
	foe := r.Spawn(enemy, xy(15, 15))
	strafe := noumiso.Strafe(r.target).With("side", "right").WithNumber("turn", 0).WithNumber("seconds", 5)
	e := r.fighter(xy(10, 15), foe, noumiso.KeepAiming(r.target, strafe))
	equal(t, "status", r.finish(e), bt.Success)
	near(t, "where it ends", r.Position(e), xy(15, 15).Add(geom.Direction(math.Pi-5*2.4/5).Scale(5)), 0.1)
	near(t, "facing", r.Agents().Facing(e), xy(15, 15).Sub(r.Position(e)).Unit(), 0.02)
}

func TestStrafeTurnsAtWallsBodiesAndCover(t *testing.T) {
	g := lawn(30, 12)
	g.SetWall(nav.Tile{X: 12, Y: 8}, true)
	r := newArena(t, noumiso.Config{}, g)
	foe := r.Spawn(enemy, xy(15.5, 6.5))
	r.Spawn(kind{Agent: components.Agent{Radius: 1.5}}, xy(11.5, 1.5))
	e := r.fighter(xy(9.5, 6.5), foe, bt.ParallelAll(noumiso.KeepDistance(r.target, 4, 8), noumiso.Strafe(r.target).WithNumber("turn", 0)))
	walked := 0.0
	for range 1200 {
		was := r.Position(e)
		r.run(1)
		if walked += r.Position(e).Dist(was); !g.Visible(r.Position(e), r.Position(foe)) || r.gap(e, foe) < 3.7 || r.gap(e, foe) > 8.3 {
			t.Fatalf("it has strayed to %v", r.Position(e))
		}
	}
	if walked < 0.75*20*2.4 {
		t.Errorf("it has walked only %.0f tiles", walked)
	}
}

func TestStrafeDoesNotShiverInACorridor(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(30, 2))
	e := r.fighter(xy(9, 1), r.Spawn(enemy, xy(15, 1)), noumiso.Strafe(r.target))
	turns, last := 0, 0.0
	for range 600 {
		r.run(1)
		if v := r.Agents().Velocity(e).Y; math.Abs(v) > 0.1 {
			if v*last < 0 {
				turns++
			}
			last = v
		}
	}
	if turns > 15 {
		t.Errorf("it turns %d times in 10 s", turns)
	}
}

func TestFleeRunsOnFromOneOutOfSight(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(40, 40))
	foe := r.Spawn(enemy, xy(16.5, 20.5))
	e := r.fighter(xy(20.5, 20.5), foe, noumiso.Flee(r.target, 14))
	r.run(20)
	r.target.Clear(r.Get(e).Blackboard)
	if status := r.finish(e); status != bt.Success || r.gap(e, foe) < 14 {
		t.Errorf("%v, %.1f away", status, r.gap(e, foe))
	}
}

// Straight away from the threat, at 14.5, 6.5, is a dead end. The way out is to the side.
const deadEnd = `
	##########################################
	#############...........................##
	#############..#########################.#
	#############..###########################
	#############..###########################
	#############.......######################
	####................######################
	#############.......######################
	##########################################`

func TestFleeTakesTheWayOut(t *testing.T) {
	picture, err := mapfile.Picture(deadEnd, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	for turn := range 8 { // every mirror image
		flip := func(p vec) vec {
			if turn&1 != 0 {
				p.X = 42 - p.X
			}
			if turn&2 != 0 {
				p.Y = 42 - p.Y
			}
			if turn&4 != 0 {
				p.X, p.Y = p.Y, p.X
			}
			return p
		}
		g := lawn(42, 42)
		for i := range 42 * 42 {
			p := xy(float64(i%42)+0.5, float64(i/42)+0.5)
			g.SetWall(g.TileAt(flip(p)), !picture.Walkable(picture.TileAt(p)))
		}
		r := newArena(t, noumiso.Config{}, g)
		foe := r.Spawn(kind{Agent: components.Agent{Team: 1, Speed: 2}, With: walker.With}, flip(xy(18.5, 6.5)))
		e := r.fighter(flip(xy(13.5, 6.5)), foe, noumiso.Flee(r.target, 12))
		r.Get(foe).Route.Go(nav.Order{Target: e})
		equal(t, "status", r.finish(e), bt.Success)
		if r.gap(e, foe) < 11.9 {
			t.Errorf("it ends %.1f away", r.gap(e, foe))
		}
	}
}

func TestFleeBreaksOutOfACorner(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(40, 40))
	foe := r.Spawn(enemy, xy(6.5, 6.5))
	e := r.fighter(xy(2.5, 2.5), foe, noumiso.Flee(r.target, 15), bt.Wait(99))
	for range 480 {
		if r.run(1); r.gap(e, foe) < 2 {
			t.Fatalf("it brushes past the threat, at %v", r.Position(e))
		}
	}
	if gap := r.gap(e, foe); gap < 15 || gap > 15.6 {
		t.Errorf("it ends %.1f away", gap)
	}
}

// The runner is at the closed end of a corridor, from which only a link leads on.
func TestFleeTakesALink(t *testing.T) {
	for name, link := range map[string]nav.Link{
		"a door":       {To: nav.Tile{X: 12, Y: 5}, Cost: 2},
		"a slow climb": {To: nav.Tile{X: 10, Y: 8}, Cost: 11},
		"a teleporter": {To: nav.Tile{X: 70, Y: 60}, Cost: 1},
	} {
		g := lawn(80, 80)
		for x := range 12 {
			for y := 4; y <= 6; y++ {
				g.SetWall(nav.Tile{X: x, Y: y}, y != 5 || x == 11)
			}
		}
		link.From = nav.Tile{X: 10, Y: 5}
		_, err := g.AddLink(link)
		r := newArena(t, noumiso.Config{}, g)
		r.must(err)
		e := r.fighter(xy(7.5, 5.5), r.Spawn(enemy, xy(2.5, 5.5)), noumiso.Flee(r.target, 20))
		equal(t, name, r.finish(e), bt.Success)
	}
}

func TestFleeKeepsOffExpensiveTilesIfItCan(t *testing.T) {
	for height, wades := range map[int]bool{60: false, 1: true} {
		g, y := lawn(80, height), float64(height/2)+0.5
		for i := range 12 * height {
			g.SetCost(nav.Tile{X: 22 + i%12, Y: i / 12}, nav.Walking, 20)
		}
		r := newArena(t, noumiso.Config{}, g)
		e, farthest := r.fighter(xy(19.5, y), r.Spawn(enemy, xy(15.5, y)), noumiso.Flee(r.target, 14)), 0.0
		for r.run(1); r.Get(e).TreeCursor.Status() == bt.Running && r.Now() < 20; r.run(1) {
			farthest = max(farthest, r.Position(e).X)
		}
		equal(t, "status", r.Get(e).TreeCursor.Status(), bt.Success)
		equal(t, "it has waded", farthest > 22, wades)
	}
}

func TestFleeFailsAtBay(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(40, 1))
	e := r.fighter(xy(5.5, 0.5), r.Spawn(enemy, xy(8.5, 0.5)), noumiso.Flee(r.target, 15))
	equal(t, "status", r.finish(e), bt.Failure)
	near(t, "where it turns", r.Position(e), xy(0.5, 0.5), 0.6)
}

func TestAPanicIsSpreadOverFrames(t *testing.T) {
	r := newArena(t, noumiso.Config{}, lawn(100, 100))
	tree := r.tree(bt.Builtin("Flee").With("from", "50, 50").WithNumber("distance", 45))
	var crowd []entity
	for i := range 1024 {
		crowd = append(crowd, r.Spawn(kind{Tree: tree}, xy(34.5+float64(i%32), 34.5+float64(i/32))))
	}
	for range 9 {
		before := r.Counters().Orders
		if r.Step(); r.Counters().Orders-before > 128 {
			t.Errorf("%d set off in one frame", r.Counters().Orders-before)
		}
	}
	for _, e := range crowd {
		equal(t, "under way", r.Get(e).Route.Progress().Active(), true)
	}
}
