package systems_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
)

var barge = kind{Agent: noumiso.Agent{Radius: 1.2, Speed: 6, Class: nav.Swimming}, With: components.HasRoute}

// voyage is a squad of nine on the west bank of a river, which runs from x = 25 to 55.
type voyage struct {
	band
	boat entity
}

func newVoyage(t *testing.T, head kind, ride components.Ride) voyage {
	r := newField(t)
	r.fill(0, 0, 80, 40, nav.Only(nav.Walking))
	r.fill(25, 0, 30, 40, nav.Only(nav.Swimming))
	c := voyage{r.squad(head, group.Line, 9, camp), r.Spawn(barge, xy(40, 35))}
	ride.Vehicle, ride.Goal = c.boat, front
	c.orders().Ferry(ride)
	return c
}

func (c voyage) aboard() int { return c.tally(func(e entity) bool { return c.Carrier(e) == c.boat }) }
func (c voyage) across() int { return c.tally(func(e entity) bool { return c.Position(e).X > 55 }) }

func (c voyage) castOff() {
	c.t.Helper()
	c.until("the boat to leave", 20, func() bool { return c.aboard() > 0 && c.Position(c.boat).X > 29 })
}

func TestAFerryCarriesASquadToCapacity(t *testing.T) {
	for _, head := range []kind{virtual, walker} {
		c, most, trips, was := newVoyage(t, head, components.Ride{Capacity: 4}), 0, 0, 0
		c.await(nav.Arrived, func() {
			n := c.aboard()
			if c.Carrier(c.head) != 0 {
				n++
			}
			if was == 0 && n > 0 {
				trips++
			}
			was, most = n, max(most, n)
			for _, e := range c.members {
				if at := c.Position(e); c.Carrier(e) != 0 && at != c.Position(c.boat) || c.Carrier(e) == 0 && !c.Grid().Walkable(c.Grid().TileAt(at)) {
					t.Fatalf("a member is adrift at %v", at)
				}
			}
		})
		equal(t, "the fullest load and the trips", [...]int{most, trips}, [...]int{4, 3})
		_, size := c.box()
		equal(t, "all are across, in line", c.across() == 9 && size.Len() > 10.5, true)
		c.rests()
	}
}

func TestAFerryLandsWhereTheGoalCanBeReached(t *testing.T) {
	c := newVoyage(t, virtual, components.Ride{})
	c.fill(56, 8, 1, 32, 0) // a beach under a cliff, but for the north end
	c.fill(55, 8, 1, 1, 0)
	c.until("a landing", 30, func() bool { return c.across() > 0 })
	equal(t, "those landed north of the cliff", c.tally(func(e entity) bool { return c.Position(e).X > 55 && c.Position(e).Y < 8 }), 1)
	c.await(nav.Arrived, nil)
}

func TestAFerryFindsAnotherWayWhenBlocked(t *testing.T) {
	for name, block := range map[string]func(voyage){
		"the way":     func(c voyage) { c.fill(42, 8, 1, 32, 0) },
		"the landing": func(c voyage) { c.fill(48, 10, 7, 20, 0) },
	} {
		c := newVoyage(t, virtual, components.Ride{})
		c.castOff()
		block(c)
		c.await(nav.Arrived, nil)
		equal(t, name+": members across", c.across(), 9)
	}
}

func TestAFerryKeepsFromEnemies(t *testing.T) {
	for _, lair := range []vec{xy(43, 20), xy(57, 20)} {
		for _, wary := range []float64{0, 8} {
			c, nearest := newVoyage(t, virtual, components.Ride{Wary: wary}), math.Inf(1)
			c.castOff()
			c.Spawn(enemy, lair)
			c.await(nav.Arrived, func() { nearest = min(nearest, c.Position(c.boat).Dist(lair)) })
			if nearest > 7 != (wary > 0) {
				t.Errorf("wary by %v of %v, it came within %.1f", wary, lair, nearest)
			}
		}
	}
}

func TestAFerryWaitsUntilALandingIsSafe(t *testing.T) {
	c := newVoyage(t, virtual, components.Ride{Wary: 22})
	c.castOff()
	guard := c.Spawn(enemy, xy(56, 20))
	c.run(900)
	equal(t, "members still aboard", c.aboard(), 9)
	c.Remove(guard)
	c.await(nav.Arrived, nil)
}

func TestPassengersAreTakenBack(t *testing.T) {
	for want, upset := range map[nav.Progress]func(voyage){
		nav.NoPath:  func(c voyage) { c.fill(45, 0, 1, 40, 0) },
		nav.Arrived: func(c voyage) { c.orders().Go(camp) },
	} {
		c := newVoyage(t, virtual, components.Ride{Capacity: 5})
		c.castOff()
		upset(c)
		c.await(want, nil)
		c.run(400)
		c.rests()
		equal(t, "members on the west bank", c.tally(func(e entity) bool { return c.Position(e).X < 25 && c.Carrier(e) == 0 }), 9)
	}
}

func TestPassengersWhoCannotGoBackLandElsewhere(t *testing.T) {
	c := newVoyage(t, virtual, components.Ride{})
	c.until("midstream", 20, func() bool { return c.aboard() > 0 && c.Position(c.boat).X > 38 })
	c.fill(30, 0, 1, 40, 0)
	c.orders().Go(xy(70, 5))
	c.await(nav.Arrived, nil)
	equal(t, "members across", c.across(), 9)
}

func TestAFerryMayBeOrderedAgainAndAgain(t *testing.T) {
	c := newVoyage(t, virtual, components.Ride{})
	c.until("all to be across", 30, func() bool {
		c.orders().Ferry(components.Ride{Vehicle: c.boat, Goal: front.Add(xy(0, c.Now()/2))})
		return c.across() == 9
	})
}

func TestACrossingFailsWithoutAVehicle(t *testing.T) {
	c := newVoyage(t, virtual, components.Ride{})
	c.castOff()
	c.Remove(c.boat)
	c.await(nav.NoPath, nil)
	equal(t, "members aboard", c.aboard(), 0)
}

func TestSquadsTakeTurnsWithAFerry(t *testing.T) {
	c, head := newVoyage(t, virtual, components.Ride{}), virtual
	head.Tree = c.tree(noumiso.SquadFerry(c.goal, c.target, 2), bt.Wait(999))
	other := voyage{c.squad(head, group.Box, 4, xy(10, 5)), c.boat}
	c.goal.Set(c.board(other.head), xy(70, 5))
	c.target.Set(c.board(other.head), c.boat)
	c.run(1)
	other.await(nav.Arrived, func() {
		if c.aboard() > 0 && other.aboard() > 0 || other.aboard() > 2 {
			t.Fatal("the boat is overloaded")
		}
	})
	equal(t, "members across", c.across()+other.across(), 13)
}

func TestPassengersWithNoSquadArePutAshore(t *testing.T) {
	for name, upset := range map[string]func(voyage){
		"the head dies":            func(c voyage) { c.Remove(c.head) },
		"all are dismissed":        func(c voyage) { c.must(c.orders().Enlist()) },
		"some are dismissed":       func(c voyage) { c.must(c.orders().Enlist(c.members[:4]...)) },
		"the squad is overwritten": func(c voyage) { *c.orders() = components.Squad{} },
		"the nearer shore is shut": func(c voyage) { c.Remove(c.head); c.fill(28, 0, 1, 40, 0) },
		"another head takes over": func(c voyage) {
			c.Remove(c.head)
			heir := c.Get(c.Spawn(virtual, camp)).Squad
			c.must(heir.Enlist(c.members...))
			heir.Ferry(components.Ride{Vehicle: c.boat, Goal: front})
		},
	} {
		for _, head := range []kind{virtual, walker} {
			c := newVoyage(t, head, components.Ride{})
			c.until("midstream", 20, func() bool { return c.aboard() == 9 && c.Position(c.boat).X > 35 })
			upset(c)
			c.until(name+": all to be ashore", 30, func() bool {
				for _, e := range c.members {
					if at := c.Position(e); c.Carrier(e) == 0 && !c.Grid().Walkable(c.Grid().TileAt(at)) {
						t.Fatalf("%s: a member is adrift at %v", name, at)
					}
				}
				return c.aboard() == 0
			})
			if x := c.Position(c.boat).X; x > 28 && x < 52 {
				t.Errorf("%s: they got off with the boat at %v", name, c.Position(c.boat))
			}
		}
	}
}
