package systems_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// A body arrives wherever a square that holds it could slide. Elsewhere it arrives or has no path, and never jams.
func TestABodyOfAnyWidthArrivesOrHasNoPath(t *testing.T) {
	ends := map[nav.Progress]int{}
	seeds := effort.Pick(36, 144)
	for seed := range uint64(seeds) {
		r := rng.New(seed, 23)
		side, by := 1+int(seed%6), []nav.Way{nav.BySearch, nav.ByZones, nav.ByField}[seed/6%3]
		g, radius := grids.Rooms(t, &r, 48, side), (float64(side)-max(r.Between(-0.4, 0.95), 0))/2
		ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: g, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		w, from, to := noumiso.NewWorld(ai), grids.AnyRoomFor(g, &r, side), grids.AnyRoomFor(g, &r, side)
		e := w.Spawn(kind{Agent: components.Agent{Radius: radius, Speed: 8}, With: walker.With}, from)
		w.Get(e).Route.Go(nav.Order{Goal: to, By: by})
		sunk := 0.0
		for frame := 0; frame < 3600 && w.Get(e).Route.Progress().Active(); frame++ {
			if at := grids.AnyTile(g, &r); frame < 120 && frame%8 == 0 && g.Center(at).Dist(w.Position(e)) > float64(side+3) {
				g.SetWall(at, true)
			}
			ai.Step()
			sunk = max(sunk, radius-grids.WallGap(g, w.Position(e), radius))
		}
		end := w.Get(e).Route.Progress()
		ends[end]++
		if end != nav.Arrived && (end != nav.NoPath || grids.SquarePasses(g, side, from, to)) || sunk > 0.05 ||
			end == nav.Arrived && w.Position(e).Dist(to) > 0.6 && grids.WallGap(g, to, radius) >= radius {
			t.Errorf("seed %d: a radius of %.2f by %v from %v to %v ends %v at %v, and sinks %.2f into walls",
				seed, radius, by, from, to, end, w.Position(e), sunk)
		}
		ai.Close()
	}
	equal(t, fmt.Sprint("both ends are common: ", ends), min(ends[nav.Arrived], ends[nav.NoPath]) > seeds/7, true)
}

func TestASquadOfWideBodiesTakesAFarGapOfTheirWidth(t *testing.T) {
	for radius, gap := range map[float64]int{0.9: 2, 1: 2, 1.2: 3, 2: 4} {
		r := newField(t)
		r.fill(0, 19, 80, 2, 0)
		r.fill(70, 19, gap, 2, nav.AllClasses)
		if radius == 1 { // a wider gap is no help if it is farther still
			r.fill(75, 19, 3, 2, nav.AllClasses)
		}
		b := band{rig: r, head: r.Spawn(virtual, xy(10, 10))}
		for i := range 3 {
			b.members = append(b.members, r.Spawn(kind{Agent: components.Agent{Radius: radius}, With: walker.With}, xy(5+5*float64(i), 10)))
		}
		b.orders().Formation.Shape = group.Line
		r.must(b.orders().Enlist(b.members...))
		b.orders().Go(xy(10, 30))
		b.await(nav.Arrived, nil)
		equal(t, fmt.Sprint("those across, at a radius of ", radius), b.tally(func(e entity) bool { return r.Position(e).Y > 21 }), 3)
	}
}
