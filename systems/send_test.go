package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// block stands walkers in rows and columns round a point.
func (r *rig) block(across, down int, gap float64, at vec) band {
	b := band{rig: r}
	for i := range across * down {
		b.members = append(b.members, r.Spawn(walker, at.Add(xy(float64(i%across)-float64(across-1)/2, float64(i/across)-float64(down-1)/2).Scale(gap))))
	}
	return b
}

func (b band) positions() (all []vec) {
	for _, e := range b.members {
		all = append(all, b.Position(e))
	}
	return all
}

// arrives runs until no route is active, and checks that each member has arrived once and rests clear of the others.
func (b band) arrives(seconds int) {
	b.t.Helper()
	b.events = nil
	b.until("the routes to end", seconds, func() bool {
		return b.tally(func(e entity) bool { return b.Get(e).Route.Progress().Active() }) == 0
	})
	b.run(120)
	b.rests()
	equal(b.t, "those who have not arrived just once", b.tally(func(e entity) bool { return b.happened(systems.Arrived, e, 0) != 1 }), 0)
	b.standsApart()
}

func (b band) standsApart() {
	b.t.Helper()
	for i, e := range b.members {
		for _, other := range b.members[:i] {
			if b.Position(e).Dist(b.Position(other)) < 0.95*(b.Radius(e)+b.Radius(other)) {
				b.t.Fatalf("two overlap at %v", b.Position(e))
			}
		}
	}
}

func (b band) within(distance float64, of vec) {
	b.t.Helper()
	equal(b.t, fmt.Sprint("those who are over ", distance, " from ", of), b.tally(func(e entity) bool { return b.Position(e).Dist(of) > distance }), 0)
}

func TestSentUnitsKeepTheirArrangement(t *testing.T) {
	for _, side := range []int{1, 2, 5} {
		for _, door := range []int{3, 40} {
			b := newField(t).block(side, side, 2, camp)
			b.fill(40, door, 2, 40, 0)
			before := b.positions()
			equal(t, "sent", b.Send(b.members, nav.Order{Goal: front}), side*side)
			b.arrives(40)
			for i, at := range b.positions() {
				near(t, "a unit", at, before[i].Add(front.Sub(camp)), 0.35)
			}
		}
	}
}

func TestAnArmyCrossesOpenGroundInItsArrangement(t *testing.T) {
	b := newField(t).block(12, 25, 1.2, camp)
	before := b.positions()
	b.Send(b.members, nav.Order{Goal: front})
	b.run(400)
	middle, _ := b.box()
	equal(t, "it is half way", middle.X > 34, true)
	for i, at := range b.positions() {
		near(t, "a unit", at.Sub(middle), before[i].Sub(camp), 1)
	}
	b.arrives(12)
}

func TestAnArmySharesTheLongWayAndFillsItsGoalFromTheFarSide(t *testing.T) {
	t.Parallel()
	b := newField(t).block(15, 20, 1, camp)
	b.fill(30, 0, 2, 17, 0)
	b.fill(30, 23, 2, 17, 0)
	goal := xy(62, 14)
	b.Send(b.members, nav.Order{Goal: goal})
	b.arrives(50)
	b.stands("the block", goal, xy(14, 19))
	if c := b.Counters(); c.Paths > 100 || c.Flows < 100 {
		t.Errorf("300 units made %d searches, and took a field %d times", c.Paths, c.Flows)
	}
}

func TestUnitsThatAreSentJustBeyondADoorGoThrough(t *testing.T) {
	for _, door := range []int{1, 2, 4} {
		b := newField(t).block(6, 6, 1.2, xy(20, 20))
		b.fill(30, 0, 1, 19, 0)
		b.fill(30, 19+door, 1, 21-door, 0)
		b.Send(b.members, nav.Order{Goal: xy(33.5, 19+float64(door)/2)})
		b.arrives(40)
		equal(t, fmt.Sprint("those who are not through a door of ", door), b.tally(func(e entity) bool { return b.Position(e).X < 31 }), 0)
	}
}

func TestAnArmyIsSentThroughADoorAtAnyPace(t *testing.T) {
	t.Parallel()
	eachPace(t, func(_ *testing.T, field func() *rig, member kind) {
		b := band{rig: field()}
		b.fill(30, 0, 2, 17, 0)
		b.fill(30, 22, 2, 18, 0)
		for i := range 100 {
			b.members = append(b.members, b.Spawn(member, xy(float64(45+i%10), float64(3+i/10))))
		}
		b.Send(b.members, nav.Order{Goal: camp})
		b.arrives(50)
		b.stands("the block", camp, xy(9, 9))
	})
}

func TestSentUnitsGather(t *testing.T) {
	b := newField(t).block(6, 6, 3, xy(40, 20))
	b.Send(b.members, nav.Order{Goal: xy(42, 21)})
	b.arrives(10)
	b.within(4.5, xy(42, 21))

	b = newField(t).block(5, 4, 12, xy(27, 20))
	b.Send(b.members, nav.Order{Goal: front})
	b.arrives(30)
	b.within(3.5, front)
}

func TestAStragglerJoinsTheArrangementWithoutStretchingIt(t *testing.T) {
	b := newField(t).block(1, 9, 1.4, camp)
	b.members = append(b.members, b.Spawn(walker, xy(40, 2)))
	b.Send(b.members, nav.Order{Goal: front})
	b.arrives(30)
	middle, size := b.box()
	near(t, "the middle", middle, front, 1)
	near(t, "the size", size, lineOfNine, 1.5)
}

func TestSpotsThatDoNotFitStayOnTheGoalsSideOfAWall(t *testing.T) {
	b := newField(t).block(7, 7, 1.5, camp)
	b.fill(72, 1, 1, 39, 0)
	b.Send(b.members, nav.Order{Goal: front})
	b.arrives(30)
	equal(t, "those behind the wall", b.tally(func(e entity) bool { return b.Position(e).X > 72 }), 0)
	b.within(7, front)
}

func TestSentUnitsLeaveOthersTheirRoom(t *testing.T) {
	r := newField(t)
	first, second, third := r.block(4, 4, 1, xy(50, 8)), r.block(4, 4, 1, xy(50, 32)), r.block(4, 4, 1, camp)
	r.Send(first.members, nav.Order{Goal: front})
	r.Send(second.members, nav.Order{Goal: front})
	both := band{rig: r, members: slices.Concat(first.members, second.members)}
	both.arrives(20)
	both.within(4.5, front)
	r.Send(third.members, nav.Order{Goal: front})
	third.arrives(30)
	third.within(6, front)
}

func TestSentUnitsOfAnySizeArriveAmongWalls(t *testing.T) {
	for seed := range effort.Pick(4, 12) {
		random, b := bt.Rand(seed), band{rig: newField(t)}
		for range 14 {
			b.fill(26+random.IntN(50), random.IntN(38), 1+random.IntN(4), 1+random.IntN(4), 0)
		}
		b.fill(68, 18, 4, 4, nav.AllClasses)
		for i := range 2 + random.IntN(50) {
			k := walker
			k.Agent.Radius, k.Agent.Speed = []float64{0.25, 0.4, 0.4, 0.9}[random.IntN(4)], float64(3+random.IntN(3))
			b.members = append(b.members, b.Spawn(k, xy(float64(4+i/8*2), float64(12+i%8*2))))
		}
		b.Send(b.members, nav.Order{Goal: front})
		t.Log("seed", seed)
		b.arrives(60)
		b.within(13, front)
	}
}

func TestAGoalOutOfReachFailsUnlessTheOrderIsPartial(t *testing.T) {
	b := newField(t).block(5, 5, 1.5, camp)
	b.fill(60, 0, 1, 40, 0)
	b.Send(b.members, nav.Order{Goal: front})
	b.run(10)
	equal(t, "failures", b.Counters().NoPath, 25)

	inside := b.block(2, 2, 1.5, xy(70, 5))
	all := band{rig: b.rig, members: slices.Concat(b.members, inside.members)}
	b.Send(all.members, nav.Order{Goal: front, Partial: true})
	all.arrives(30)
	b.within(6, xy(59.5, 20.5))
	inside.stands("those who can reach it", front, xy(1.5, 1.5))
}

func TestSpotsMoveOutOfANewBuilding(t *testing.T) {
	b := newField(t).block(6, 6, 1.5, camp)
	b.Send(b.members, nav.Order{Goal: front})
	b.run(400)
	b.fill(71, 15, 5, 10, 0)
	b.arrives(30)
	b.within(8, front)
}

func TestTheLastOrderThatAUnitIsGivenCounts(t *testing.T) {
	b := newField(t).block(5, 5, 1.5, camp)
	early, late, resent, removed := b.members[0], b.members[1], b.members[2], b.members[3]
	b.Get(b.members[4]).Route.Go(nav.Order{Goal: xy(2, 2)})
	b.Send(b.members, nav.Order{Goal: front})
	b.Get(early).Route.Go(nav.Order{Goal: xy(2, 38)})
	b.run(100)
	b.Get(late).Route.Go(nav.Order{Goal: xy(30, 38)})
	b.Send([]entity{resent}, nav.Order{Goal: xy(30, 2)})
	b.Remove(removed)
	b.run(1200)
	near(t, "one ordered in the same frame", b.Position(early), xy(2, 38), 0.3)
	near(t, "one ordered on the way", b.Position(late), xy(30, 38), 0.3)
	near(t, "one sent again", b.Position(resent), xy(30, 2), 0.3)
	b.members = b.members[4:]
	b.within(5, front)
}

func TestSendPassesOverBadInput(t *testing.T) {
	b, nan := newField(t).block(5, 4, 1.5, camp), math.NaN()
	dead, lost := b.Spawn(walker, camp), b.Spawn(walker, xy(nan, nan))
	b.Remove(dead)
	equal(t, "sent of none", b.Send(nil, nav.Order{Goal: front}), 0)
	for _, goal := range []vec{xy(nan, 0), xy(1e300, 5), xy(math.Inf(-1), 0)} {
		b.Send(b.members, nav.Order{Goal: goal})
		b.run(10)
		equal(t, "those with no path", b.tally(func(e entity) bool { return b.Get(e).Route.Progress() == nav.NoPath }), 20)
	}
	units := append([]entity{0, dead, lost, b.Spawn(gamepad, xy(2, 2))}, b.members...)
	equal(t, "sent", b.Send(units, nav.Order{Goal: front, Within: nan, Pace: nan, Partial: true}), 21)
	b.Send(slices.Concat(b.members, b.members), nav.Order{Goal: front, Within: nan})
	b.arrives(30)
	b.stands("the block", front, xy(6, 4.5))
}

func TestSentUnitsAreSavedAndReplayed(t *testing.T) {
	t.Parallel()
	b := newField(t).block(8, 8, 1, camp)
	b.fill(30, 0, 2, 24, 0)
	var recording systems.Recording
	var midway noumiso.Snapshot
	b.Record(&recording)
	b.run(3)
	b.Send(b.members, nav.Order{Goal: xy(45, 10)})
	b.run(40)
	b.Record(nil)
	b.run(400)
	b.Save(&midway)
	b.run(900)
	want := b.Hash()
	b.stands("the block", xy(45, 10), xy(7, 7))

	b.must(b.Restore(&midway))
	b.run(900)
	equal(t, "the hash after a restore", b.Hash(), want)
	b.must(b.Replay(&recording))

	// With one more key the game has been patched, so the load is from lasting state.
	patched := newRig(t)
	noumiso.Key[int](patched.defs, "added")
	patched.openField(noumiso.Config{Workers: 1})
	_, err := patched.Load(&midway)
	b.must(err)
	b.rig = patched
	b.run(1200)
	b.stands("the block after a patch", xy(45, 10), xy(7, 7))
}

func TestSendingAgainAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.openField(noumiso.Config{Workers: 1})
	b := r.block(10, 10, 1.2, camp)
	thereAndBack := func() {
		for _, goal := range [...]vec{xy(30, 20), camp} {
			b.Send(b.members, nav.Order{Goal: goal})
			b.Steps(400)
		}
	}
	thereAndBack()
	equal(t, "allocations", allocs.Count(thereAndBack), 0)
}

func BenchmarkSend(b *testing.B) {
	for _, n := range []int{50, 500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			grid, _ := nav.NewGrid(400, 200, nav.Layout{})
			ai, _ := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1})
			world, side, units := noumiso.NewWorld(ai), int(math.Sqrt(float64(n))), []entity(nil)
			for i := range n {
				units = append(units, world.Spawn(walker, xy(float64(i%side), float64(i/side)).Scale(1.1).Add(xy(20, 20))))
			}
			for b.Loop() {
				ai.Send(units, nav.Order{Goal: xy(300, 100)})
				ai.Run(systems.SyncIn)
				ai.Run(systems.Squads)
				ai.Run(systems.SyncOut)
			}
		})
	}
}
