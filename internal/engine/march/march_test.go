package march_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

func scatter(random *rand.Rand, n int) (points []geom.Vec) {
	for range n {
		points = append(points, geom.Vec{X: 20 * random.Float64(), Y: 20 * random.Float64()})
	}
	return points
}

// cross solves for where two segments meet.
func cross(a, b, c, d geom.Vec) bool {
	r, s, w := b.Sub(a), d.Sub(c), c.Sub(a)
	t, u := (w.X*s.Y-w.Y*s.X)/(r.X*s.Y-r.Y*s.X), (w.X*r.Y-w.Y*r.X)/(r.X*s.Y-r.Y*s.X)
	return min(t, u) > 1e-6 && max(t, u) < 1-1e-6
}

func anyCross(members, places []geom.Vec, chosen []int) bool {
	for i := range members {
		for j := range i {
			if cross(members[i], places[chosen[i]], members[j], places[chosen[j]]) {
				return true
			}
		}
	}
	return false
}

// cheapest tries every way to give the members places.
func cheapest(members, places []geom.Vec, taken []int) (best []int, least float64) {
	if len(taken) == len(members) {
		return slices.Clone(taken), 0
	}
	least = math.Inf(1)
	for p, place := range places {
		if !slices.Contains(taken, p) {
			if way, cost := cheapest(members, places, append(taken, p)); cost+place.Sub(members[len(taken)]).LenSq() < least {
				best, least = way, cost+place.Sub(members[len(taken)]).LenSq()
			}
		}
	}
	return best, least
}

func TestMatchingIsTheCheapestUnlessThatCrosses(t *testing.T) {
	var m march.Matcher
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 400 {
		n := 1 + round%6
		if round%20 == 0 {
			n = 40
		}
		members, places := scatter(random, n), scatter(random, n+round%2)
		chosen := m.Match(members, places)
		if len(slices.Compact(slices.Sorted(slices.Values(chosen)))) != n || anyCross(members, places, chosen) {
			t.Fatalf("round %d: %v shares a place or crosses", round, chosen)
		}
		if n > 6 {
			continue
		}
		if best, _ := cheapest(members, places, nil); !anyCross(members, places, best) {
			if compared++; !slices.Equal(chosen, best) {
				t.Fatalf("round %d: got %v, want %v", round, chosen, best)
			}
		}
	}
	if compared < 200 {
		t.Errorf("only %d were compared", compared)
	}
}

func TestTheLargestSquadChangesFormationInFewSteps(t *testing.T) {
	const n, shapes = group.MaxMembers - 1, 5
	random := rand.New(rand.NewPCG(5, 6))
	lay := func(shape, n int) (places []geom.Vec) {
		for _, slot := range (group.Formation{Shape: group.Shape(shape)}).AppendSlots(nil, n, 0.4, false) {
			places = append(places, slot.Place(scatter(random, 1)[0].Scale(0.005), geom.Direction(0.3)))
		}
		return places
	}
	for i := range shapes * shapes {
		var m march.Matcher
		members, places := slices.Delete(lay(i/shapes, n+1), 77, 78), lay(i%shapes, n)
		chosen := m.Match(members, places)
		grazing := group.Shape(i/shapes) == group.Column || group.Shape(i%shapes) == group.Column // long walks lie along each other
		if len(slices.Compact(slices.Sorted(slices.Values(chosen)))) != n || !grazing && anyCross(members, places, chosen) || m.Steps > 1_500_000 {
			t.Errorf("from shape %d to %d, after %d steps, places are shared or walks cross", i/shapes, i%shapes, m.Steps)
		}
		for member, place := range chosen {
			if walk := members[member].Dist(places[place]); i/shapes == i%shapes && walk > 3*1.4 { // three places
				t.Fatalf("in shape %d, a death sends a member %.1f tiles", i%shapes, walk)
			}
		}
	}
}

func TestManyMembersLeaveTheFarPlacesFree(t *testing.T) {
	var m march.Matcher
	places := scatter(rand.New(rand.NewPCG(7, 8)), 90)
	members := append(slices.Clone(places[:60]), geom.Vec{X: math.NaN()})
	for i, place := range m.Match(members, places)[:60] {
		if place != i {
			t.Fatalf("member %d leaves the place that it stands on for %d", i, place)
		}
	}
}

func TestFittedPlacesAreApartAndWithinReach(t *testing.T) {
	var fitter march.Fitter
	random, mover, moved := rand.New(rand.NewPCG(3, 4)), nav.Mover{Radius: 0.4}, 0
	for round := range 200 {
		grid, _ := nav.NewGrid(24, 24, nav.Layout{})
		at := nav.Tile{X: random.IntN(24), Y: random.IntN(24)}
		for range 60 {
			if wall := (nav.Tile{X: random.IntN(24), Y: random.IntN(24)}); max(wall.X-at.X, at.X-wall.X, wall.Y-at.Y, at.Y-wall.Y) > 1 {
				grid.SetWall(wall, true)
			}
		}
		slots, heading := group.Formation{Shape: group.Shape(round % 5)}.AppendSlots(nil, 9, mover.Radius, false), geom.Direction(float64(round))
		places := fitter.AppendPlaces(nil, grid, mover, slots, grid.Center(at), heading)
		for i, p := range places {
			overlaps := slices.ContainsFunc(places[:i], func(q geom.Vec) bool { return q.Dist(p) < 2*mover.Radius })
			if !grid.ClearFor(mover, p, p) || !grid.Connected(at, grid.TileAt(p)) || overlaps {
				t.Fatalf("round %d: place %d of %v", round, i, places)
			}
			if p != slots[i].Place(grid.Center(at), heading) {
				moved++
			}
		}
	}
	if moved < 100 {
		t.Errorf("only %d places met a wall", moved)
	}
}
