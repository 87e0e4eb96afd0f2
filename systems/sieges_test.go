package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

type siege struct {
	band
	prey   entity
	placed blackboard.Key[bool]
}

// A ring of radius 2 has room for 13 bodies of radius 0.4.
func newSiege(t *testing.T, attackers int) siege {
	r := newField(t)
	s := siege{placed: noumiso.Key[bool](r.defs, "placed")}
	s.prey = r.Spawn(kind{Agent: noumiso.Agent{Speed: 1.5, RightOfWay: 1}, With: walker.With}, xy(40, 20))
	s.band = r.huddle(kind{Tree: r.tree(bt.Selector(noumiso.Surround(r.target, 2).WithKey("placed", s.placed), bt.Wait(999)))}, attackers, camp)
	for _, e := range s.members {
		r.target.Set(r.board(e), s.prey)
	}
	return s
}

func (s siege) inRing(e entity) bool { return s.placed.Get(s.board(e)) }

func (s siege) closes(want int) {
	s.t.Helper()
	s.until("the ring to close", 30, func() bool { return s.tally(s.inRing) == want })
	s.rests()
	equal(s.t, "those who say that they are in the ring", s.tally(s.inRing), want)
	equal(s.t, "those who are", s.tally(func(e entity) bool {
		d := s.Position(e).Dist(s.Position(s.prey))
		return d > 1.7 && d < 2.3
	}), want)
}

func TestAttackersSurroundAndQueue(t *testing.T) {
	s := newSiege(t, 20)
	s.fill(25, 10, 1, 20, 0)
	s.closes(13)
	queue := slices.DeleteFunc(slices.Clone(s.members), s.inRing)
	for _, e := range slices.DeleteFunc(slices.Clone(s.members), func(e entity) bool { return !s.inRing(e) })[:4] {
		s.Remove(e)
	}
	s.closes(13)
	equal(t, "those left in the queue", len(slices.DeleteFunc(queue, s.inRing)), 3)
	s.Remove(s.prey)
	s.rests()
	equal(t, "those in the ring", s.tally(s.inRing), 0)
}

func TestTheTightestRingFills(t *testing.T) {
	for i := range 8 {
		r := newField(t)
		placed, prey := noumiso.Key[bool](r.defs, "placed"), r.Spawn(enemy, xy(25+0.3*float64(i), 12+2.2*float64(i)))
		s := siege{r.huddle(kind{Tree: r.tree(noumiso.Surround(r.target, 0).WithKey("placed", placed))}, 12, camp), prey, placed}
		for _, e := range s.members {
			r.target.Set(r.board(e), prey)
		}
		s.until("the ring to close", 15, func() bool { return s.tally(s.inRing) == 6 })
		s.rests()
	}
}

func TestARingFollowsItsTarget(t *testing.T) {
	s := newSiege(t, 16)
	s.closes(13)
	s.Get(s.prey).Route.Go(nav.Order{Goal: xy(60, 10)})
	s.run(400)
	equal(t, "the ring has kept up", s.tally(s.inRing) >= 12 && s.Position(s.prey).X > 46, true)
	s.until("the target to arrive", 20, func() bool { return s.Get(s.prey).Route.Progress() == nav.Arrived })
	s.Place(s.prey, camp)
	s.run(10)
	s.closes(13)
}

func TestPlacesAreReservedOnTheOccupancyMap(t *testing.T) {
	s := newSiege(t, 1)
	s.until("a reservation", 20, func() bool { return s.Grid().Held(nav.Tile{X: 38, Y: 19}) || s.Grid().Held(nav.Tile{X: 38, Y: 20}) })
	equal(t, "it is made before arriving", s.Position(s.members[0]).X < 37, true)

	// Of the 13 places, a wall covers the six to the south, and a bystander the one to the east.
	s = newSiege(t, 10)
	s.fill(30, 21, 20, 1, 0)
	s.Place(s.prey, xy(40.5, 20.5))
	s.Spawn(kind{}, xy(42.5, 20.5))
	s.closes(6)
}

func TestSurroundFailsIfTheTargetIsOutOfReach(t *testing.T) {
	r := newField(t)
	r.fill(20, 0, 1, 40, 0)
	e := r.thinker(camp, noumiso.Surround(r.target, 0))
	r.target.Set(r.board(e), r.Spawn(enemy, front))
	equal(t, "status", r.finish(e), bt.Failure)
}

func TestASquadSurroundsAndFormsUpAgain(t *testing.T) {
	r, head := newField(t), virtual
	head.Tree = r.tree(bt.Selector(noumiso.SquadSurround(r.target, 2), bt.Wait(999)))
	b, prey := r.squad(head, group.Line, 9, camp), r.Spawn(enemy, xy(40, 20))
	r.target.Set(r.board(b.head), prey)
	r.run(700)
	b.rests()
	equal(t, "members in the ring", b.tally(func(e entity) bool { return r.Position(e).Dist(xy(40, 20)) < 2.3 }), 9)
	r.Remove(prey)
	r.run(200)
	b.rests()
	b.stands("the line", r.Position(b.head), lineOfNine)
}

func TestANewAIOnAGridFindsOnlyTheGamesHolds(t *testing.T) {
	s := newSiege(t, 6)
	s.closes(6)
	grid, post := s.Grid(), s.Grid().TileAt(s.Position(s.members[0]))
	grid.Hold(post)
	_, err := noumiso.New(s.defs, noumiso.Config{Grid: grid, Workers: 1})
	s.must(err)
	for i := range 80 * 40 {
		tile := nav.Tile{X: i % 80, Y: i / 80}
		equal(t, fmt.Sprint(tile, " is held"), grid.Held(tile), tile == post)
	}
}

// Rings of radius 2, 3.8 and 5.6 have room for 13, 26 and 39.
func TestSpareAttackersStandInFurtherRingsAndMoveIn(t *testing.T) {
	s := newSiege(t, 60)
	rings := func() (counts [3]int) {
		for i, radius := range [...]float64{2, 3.8, 5.6} {
			counts[i] = s.tally(func(e entity) bool { return math.Abs(s.Position(e).Dist(s.Position(s.prey))-radius) < 0.3 })
		}
		return counts
	}
	s.run(1200)
	s.closes(13)
	equal(t, "those in each ring", rings(), [...]int{13, 26, 21})
	for _, e := range slices.DeleteFunc(slices.Clone(s.members), func(e entity) bool { return !s.inRing(e) })[:8] {
		s.Remove(e)
	}
	s.run(600)
	s.closes(13)
	equal(t, "those in each ring after 8 have fallen", rings(), [...]int{13, 26, 13})
}

func TestAttackersQueueAtRestRoundABend(t *testing.T) {
	s := newSiege(t, 45)
	s.fill(25, 0, 55, 40, 0)
	s.fill(25, 10, 17, 3, nav.AllClasses)
	s.fill(39, 10, 3, 20, nav.AllClasses)
	s.Place(s.prey, xy(40.5, 18))
	s.Get(s.prey).Agent.Speed = -1
	s.run(3000)
	for range 120 {
		s.run(1)
		equal(t, "those who push", s.tally(func(e entity) bool { return s.Get(e).Intent.Move != vec{} }), 0)
	}
	equal(t, "some are in the ring", s.tally(s.inRing) >= 3, true)
	// They have not given up: when the front falls, the queue comes round the bend.
	for _, e := range s.members {
		if s.Position(e).Y > 13 {
			s.Remove(e)
		}
	}
	equal(t, "those left in the ring", s.tally(s.inRing), 0)
	s.until("the queue to move up", 15, func() bool { return s.tally(s.inRing) >= 3 })
}
