package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// Neighbours in a formation are 1.4 apart, so a line of nine is 11.2 long.
var (
	virtual     = components.VirtualLeader()
	camp, front = xy(10, 20), xy(70, 20)
	lineOfNine  = xy(0, 11.2)
)

func TestASquadCrossesOpenGroundAbreast(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 9, camp)
	b.orders().Go(front)
	samples := 0
	b.await(nav.Arrived, func() {
		if middle, size := b.box(); middle.X > 25 {
			near(t, "the size of the line", size, lineOfNine, 1)
			near(t, "the virtual leader", b.Position(b.head), middle, 1)
			samples++
		}
	})
	b.stands("the line", front, lineOfNine)
	b.rests()
	c := b.Counters()
	equal(t, "searches by the squad and by members", [...]int{c.Marches, c.Paths}, [...]int{1, 0})
	equal(t, "arrivals of the squad", b.happened(systems.Arrived, b.head, 0), 1)
	equal(t, "it took about as long as one walker", samples > 600 && b.Now() < 25, true)
}

func TestASquadDrawsTogetherAtAGateAndOpensOut(t *testing.T) {
	for _, gate := range []int{1, 3} {
		b := newField(t).squad(virtual, group.Line, 9, camp)
		b.fill(35, 0, 4, 40, 0)
		b.fill(35, 19, 4, gate, nav.AllClasses)
		b.orders().Go(front)
		before, after := 0., math.Inf(1)
		b.await(nav.Arrived, func() {
			if middle, size := b.box(); middle.X < 25 {
				before = size.Y
			} else if middle.X > 58 {
				after = min(after, size.Y)
			}
		})
		if before < 9 || after < 10 || b.Counters().Stuck > 0 || b.Now() > 32 {
			t.Errorf("gate of %d: %.1f wide before and %.1f after, in %.0f s: %+v", gate, before, after, b.Now(), b.Counters())
		}
	}
}

func TestASquadTakesTheWayThatIsWideEnough(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 4, camp)
	b.fill(38, 12, 4, 28, 0)
	b.fill(38, 20, 4, 1, nav.AllClasses)
	b.orders().Go(front)
	b.await(nav.Arrived, func() {
		if b.tally(func(e entity) bool { return b.Position(e).Dist(xy(40, 20.5)) < 1 }) > 0 {
			t.Fatal("a member took the narrow way")
		}
	})
}

func TestEveryFormationArrivesAmongWalls(t *testing.T) {
	t.Parallel()
	for seed := range effort.Pick(10, 30) {
		random, head := bt.Rand(seed), []kind{virtual, walker}[seed%2]
		b := newField(t).squad(head, group.Shape(seed%5), 3+random.IntN(14), camp)
		for range 25 {
			b.fill(15+random.IntN(62), random.IntN(38), 1+random.IntN(5), 1+random.IntN(5), 0)
		}
		b.fill(69, 19, 2, 2, nav.AllClasses)
		if !b.Grid().Connected(b.Grid().TileAt(camp), b.Grid().TileAt(front)) {
			continue
		}
		b.orders().Apart, b.orders().Formation.Chain = seed%7 == 0, seed%3 == 0
		b.orders().Go(front)
		b.await(nav.Arrived, nil)
		if b.rests(); b.Now() > 45 || b.Counters().Stuck > 1 {
			t.Errorf("seed %d took %.0f s: %+v", seed, b.Now(), b.Counters())
		}
		for _, e := range b.members {
			near(t, "a member", b.Position(e), front, 1.4*float64(len(b.members))+1)
		}
	}
}

func TestMembersWhoGoApartEachSearch(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 9, camp)
	b.fill(40, 5, 1, 30, 0)
	b.orders().Apart, b.orders().Facing = true, xy(0, 1)
	b.orders().Go(front)
	b.await(nav.Arrived, nil)
	b.stands("the line", front, xy(11.2, 0))
	equal(t, "searches", b.Counters().Marches == 0 && b.Counters().Paths >= 9, true)
}

func TestTheRanksCloseWhenAMemberDies(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 11, camp)
	b.orders().Go(front)
	b.run(400)
	b.Remove(b.orders().AppendMembers(nil)[0])
	b.await(nav.Arrived, nil)
	b.stands("ten", front, xy(0, 12.6))
	b.Remove(b.orders().AppendMembers(nil)[0])
	b.rests()
	b.stands("nine", front, lineOfNine)
}

func TestMembersFollowALeaderWhoGoesItsOwnWay(t *testing.T) {
	b := newField(t).squad(kind{Agent: noumiso.Agent{Speed: 3}, With: components.HasIntent}, group.Column, 4, camp)
	b.fill(0, 24, 36, 16, 0)
	b.Get(b.head).Intent.Move = xy(1, 0)
	b.until("the corner", 20, func() bool { return b.Position(b.head).X >= 38 })
	b.stands("the file", b.Position(b.head).Sub(xy(3.5, 0)), xy(4.2, 0))
	b.Get(b.head).Intent.Move = xy(0, 1)
	b.run(300)
	b.Get(b.head).Intent.Move = vec{}
	b.rests()
	b.stands("the file", b.Position(b.head).Sub(xy(0, 3.5)), xy(0, 4.2))
}

func TestOneWhoFollowsANeighbourWaitsWithIt(t *testing.T) {
	for _, follows := range []string{"", "slow"} {
		b := newField(t).squad(virtual, group.Line, 2, camp)
		formation, err := group.Custom(group.Post{Name: "slow"}, group.Post{At: xy(0, 3), Follows: follows})
		b.must(err)
		b.orders().Formation = formation
		b.orders().Go(front)
		b.run(300)
		pair := b.orders().AppendMembers(nil)
		for at, end := b.Position(pair[0]), b.Frame()+240; b.Frame() < end; b.run(1) {
			b.Place(pair[0], at)
		}
		equal(t, "level with the one who has stopped", math.Abs(b.Position(pair[0]).X-b.Position(pair[1]).X) < 2, follows != "")
	}
}

func TestAMemberWithItsOwnOrderIsLeftAloneAndComesBack(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 9, camp)
	b.orders().Go(front)
	b.run(200)
	b.Get(b.members[0]).Route.Go(nav.Order{Goal: xy(2, 2)})
	b.until("its own errand", 10, func() bool { return b.Position(b.members[0]).Dist(xy(2, 2)) < 0.5 })
	b.await(nav.Arrived, nil)
	b.stands("the line", front, lineOfNine)
	b.Place(b.members[1], camp)
	b.run(1000)
	b.stands("the line", front, lineOfNine)
}

func TestASquadGoesRoundANewWallOrGivesUp(t *testing.T) {
	for gap, want := range []nav.Progress{nav.NoPath, nav.Arrived} {
		b := newField(t).squad(virtual, group.Box, 9, camp)
		b.orders().Go(front)
		b.run(200)
		b.fill(40, 6*gap, 1, 40, 0)
		b.await(want, nil)
		b.rests()
		equal(t, "members past the wall", b.tally(func(e entity) bool { return b.Position(e).X > 40 }), 9*gap)
		equal(t, "marches", b.Counters().Marches, 1+gap)
	}
}

func TestASquadTakesALinkMemberByMember(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 9, camp)
	b.fill(40, 0, 1, 40, 0)
	_, err := b.Grid().AddLink(nav.Link{From: nav.Tile{X: 30, Y: 20}, To: nav.Tile{X: 50, Y: 20}})
	b.must(err)
	b.orders().Go(front)
	b.await(nav.Arrived, nil)
	b.stands("the line", front, lineOfNine)
}

func TestATreeCommandsASquad(t *testing.T) {
	r := newField(t)
	head := virtual
	head.Tree = r.tree(bt.Selector(bt.If("n == 0").Aborts(bt.Both).Then(noumiso.SquadGo(r.goal)), bt.Wait(99)))
	b := r.squad(head, group.Line, 9, camp)
	r.goal.Set(r.board(b.head), xy(10, 2))
	r.run(60)
	r.goal.Set(r.board(b.head), front)
	r.run(400)
	r.count.Set(r.board(b.head), 1)
	b.rests()
	middle, _ := b.box()
	equal(t, "it has halted on the way", middle.X > 20 && middle.X < 50 && b.orders().Progress() == nav.Idle, true)
	r.count.Set(r.board(b.head), 0)
	equal(t, "status", r.finish(b.head), bt.Success)
	near(t, "the leader", r.Position(b.head), front, 0)
}

func TestOrdersMayBeGivenEveryFrame(t *testing.T) {
	for _, head := range []kind{virtual, walker} {
		for _, drift := range []float64{0, 0.005} {
			b := newField(t).squad(head, group.Wedge, 8, camp)
			b.fill(40, 10, 1, 20, 0)
			b.until("the head to arrive", 30, func() bool {
				goal := front.Add(xy(0, drift*float64(b.Frame())))
				b.orders().Go(goal)
				return b.Position(b.head).Dist(goal) < 1
			})
			b.await(nav.Arrived, nil)
			equal(t, "members with it", b.tally(func(e entity) bool { return b.Position(e).Dist(b.Position(b.head)) < 7 }), 8)
		}
	}
}

func TestAMemberWhoCannotComeHoldsNobodyUp(t *testing.T) {
	for name, detain := range map[string]func(b band, e entity){
		"held":      func(b band, e entity) { b.Get(e).Agent.Speed = -1 },
		"walled in": func(b band, _ entity) { b.fill(9, 19, 3, 3, 0); b.fill(10, 20, 1, 1, nav.AllClasses) },
		"slow and far away": func(b band, e entity) {
			b.Place(e, xy(2, 2))
			b.Get(e).Agent.Speed = 0.1
			b.Get(e).Route.Go(nav.Order{Goal: xy(78, 2)})
		},
	} {
		b := newField(t).squad(virtual, group.Line, 3, camp)
		for i, e := range b.members {
			b.Place(e, xy(10.5, float64(15+5*i)+0.5))
		}
		detain(b, b.members[1])
		b.orders().Go(front)
		b.await(nav.Arrived, nil)
		there := func(e entity) bool { return b.Position(e).Dist(front) < 3 }
		equal(t, name+": the others are there in time", b.tally(there) == 2 && b.Now() < 45, true)
		b.fill(9, 19, 3, 3, nav.AllClasses)
		b.Get(b.members[1]).Agent.Speed = 4
		b.until(name+": it to rejoin", 30, func() bool { return b.tally(there) == 3 })
	}
}

func TestAnOrderWaitsWhileAllAreAway(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 1, camp)
	b.Get(b.members[0]).Route.Go(nav.Order{Goal: xy(2, 2), Pace: 0.2})
	b.orders().Go(front)
	b.await(nav.Arrived, nil)
	near(t, "the member", b.Position(b.members[0]), front, 0.3)
	b.Get(b.members[0]).Agent.Speed = -1
	b.orders().Go(camp)
	b.await(nav.Stuck, nil)
}

func TestMembership(t *testing.T) {
	r := newField(t)
	first, second := r.squad(virtual, group.Line, 3, camp), r.squad(virtual, group.Line, 0, front)
	first.orders().Go(front)
	r.run(100)
	r.must(second.orders().Enlist(first.members[0], first.members[0], second.head, 0))
	r.run(1)
	equal(t, "one has changed squads", slices.Equal(second.orders().AppendMembers(nil), first.members[:1]), true)
	equal(t, "those left", len(first.orders().AppendMembers(nil)), 2)
	equal(t, "its leader", r.Leader(first.members[0]), second.head)
	*r.Get(r.Spawn(virtual, camp)).Squad = *first.orders()
	r.run(1)
	equal(t, "a copy takes nobody", r.Leader(first.members[1]), first.head)
	r.Remove(first.head)
	*second.orders() = components.Squad{}
	first.rests()
	equal(t, "members of any squad", first.tally(func(e entity) bool { return r.Leader(e) != 0 }), 0)
	mentions(t, second.orders().Enlist(make([]entity, 257)...), "at most 256")
}

func TestBadInputStopsNoSquad(t *testing.T) {
	b, nan := newField(t).squad(virtual, group.Line, 11, camp), math.NaN()
	b.fill(40, 0, 1, 1, 0)
	for _, goal := range []vec{xy(nan, 0), xy(1e300, 5), xy(40.5, 0.5)} {
		b.orders().Go(goal)
		b.await(nav.NoPath, nil)
	}
	b.Place(b.members[0], xy(nan, nan))
	b.Place(b.members[1], xy(math.Inf(1), 0))
	b.orders().Pace, b.orders().Facing, b.orders().Formation.Spacing = nan, xy(nan, 1), nan
	b.orders().Go(front)
	b.await(nav.Arrived, nil)
	equal(t, "members there", b.tally(func(e entity) bool { return b.Position(e).Dist(front) < 8 }), 9)
}

func TestFiveHundredSentToOnePointComeToRest(t *testing.T) {
	t.Parallel()
	b := band{rig: newField(t)}
	for i := range 500 {
		b.members = append(b.members, b.Spawn(walker, xy(float64(2+i%25), float64(2+i/25*2)-1.5)))
		b.Get(b.members[i]).Route.Go(nav.Order{Goal: xy(55, 20)})
	}
	b.until("the routes to end", 40, func() bool {
		return b.tally(func(e entity) bool { return b.Get(e).Route.Progress().Active() }) == 0
	})
	b.until("the press to ease", 15, func() bool { return b.tally(b.moving) == 0 })
	b.rests()
	equal(t, "arrivals", b.Counters().Arrivals, 500)
	middle, size := b.box()
	if size.X*size.Y > 500 || math.Abs(middle.X-55) > size.X/2 || math.Abs(middle.Y-20) > size.Y/2 {
		t.Errorf("they are not packed over it, but in a box of %v round %v", size, middle)
	}
}
