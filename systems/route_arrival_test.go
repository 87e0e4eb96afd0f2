package systems_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

var arrivalSeeds = flag.Int("arrival.seeds", effort.Pick(6, 24), "how many random crowds to send")

// ground is an embedded world on any grid.
type ground struct {
	*noumiso.AI
	*noumiso.World
	t *testing.T
}

func newGround(t *testing.T, config noumiso.Config) ground {
	t.Helper()
	if testing.Short() && config.Workers == 0 {
		t.Skip("a long march on one worker has nothing to show the race detector")
	}
	config.Workers = cmp.Or(config.Workers, 1)
	ai, err := noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(ai.Close)
	return ground{ai, noumiso.NewWorld(ai), t}
}

// muster spawns up to so many walkers on the free floor nearest a point, from which they can walk to it.
func (g ground) muster(n int, agent components.Agent, at vec) (crowd []entity) {
	radius := cmp.Or(agent.Radius, 0.4)
	layer := g.Grid().Layer(nav.Mover{Radius: radius})
	var spots []vec
	width, height := g.Grid().Size()
	for i := range width * height {
		if t := tile(i%width, i/width); layer.Connected(t, layer.TileAt(at)) {
			spots = append(spots, layer.Center(t))
		}
	}
	slices.SortStableFunc(spots, func(a, b vec) int { return cmp.Compare(a.Dist(at), b.Dist(at)) })
	others := slices.Collect(g.Agents().All())
	for _, p := range spots {
		if len(crowd) < n && !slices.ContainsFunc(others, func(e entity) bool { return g.Position(e).Dist(p) < radius+g.Radius(e) }) {
			e := g.Spawn(kind{Agent: agent, With: walker.With}, p)
			crowd, others = append(crowd, e), append(others, e)
		}
	}
	return crowd
}

func (g ground) send(crowd []entity, o nav.Order) []entity {
	for _, e := range crowd {
		g.Get(e).Route.Go(o)
	}
	return crowd
}

// march steps until every order has ended, or for so many seconds. It returns when each has ended, in the order of the crowd.
// It calls ended, if that is not nil, as each does.
func (g ground) march(crowd []entity, seconds float64, ended func(entity)) (times []float64) {
	times = make([]float64, len(crowd))
	for left, end := len(crowd), g.Now()+seconds; left > 0 && g.Now() < end; {
		g.Step()
		for i, e := range crowd {
			if times[i] == 0 && !g.Get(e).Route.Progress().Active() {
				times[i], left = g.Now(), left-1
				if ended != nil {
					ended(e)
				}
			}
		}
	}
	return times
}

// arrive is march, for those who must all arrive.
func (g ground) arrive(crowd []entity, seconds float64, arrived func(entity)) (times []float64) {
	g.t.Helper()
	var failures []string
	note := func(e entity) {
		route := g.Get(e).Route
		failures = append(failures, fmt.Sprintf("%v is %v at %.1f: %v", e, route.Progress(), g.Position(e), route.Failure()))
	}
	times = g.march(crowd, seconds, func(e entity) {
		if g.Get(e).Route.Progress() != nav.Arrived {
			note(e)
		} else if arrived != nil {
			arrived(e)
		}
	})
	for i, e := range crowd {
		if times[i] == 0 {
			note(e)
		}
	}
	if len(failures) > 0 {
		g.t.Errorf("%d of %d have not arrived after %.0f s; %s", len(failures), len(crowd), g.Now(), failures[0])
	}
	return times
}

// randomCrowds sends a few crowds across a random map. Brute force says that each has a way.
// If their sizes differ much, those who arrive must leave, since one who stands would bar the way to smaller ones.
func randomCrowds(t *testing.T, seed int) (g ground, all []entity, mustLeave bool) {
	r := rng.New(uint64(seed), 0)
	radii := [][]float64{{0.4}, {0.3, 0.4}, {0.25, 0.45, 0.7}, {0.7, 0.9}, {0.4, 0.9, 1.3}, {0.5}}[r.IntN(6)]
	side := func(radius float64) int { return int(2*radius + 0.999) }
	door := side(slices.Max(radii)) + r.IntN(3)
	config := noumiso.Config{Step: []float64{1. / 60, 1. / 30, 1. / 20}[r.IntN(3)]}
	switch r.IntN(3) {
	case 0:
		config.Grid = grids.Scattered(t, &r, 56, 56, 3+2*door, 0.3)
	case 1:
		config.Grid = grids.Scattered(t, &r, 48, 48, door, 0.2/float64(side(slices.Max(radii))))
	default:
		config.Grid = grids.Rooms(t, &r, 48, door)
	}
	detail := components.Full
	if r.IntN(4) == 0 {
		config.Detail.Levels, detail = []systems.DetailLevel{{Beyond: 64}}, components.Reduced
	}
	g = newGround(t, config)
	var from, to vec
	for crowds, tries := 2+r.IntN(3), 0; crowds > 0 && tries < 200; tries++ {
		radius := radii[r.IntN(len(radii))]
		// Every other crowd goes against the last, if it can.
		if from, to = to, from; tries%2 == 0 || !grids.SquarePasses(config.Grid, side(radius), from, from) {
			from, to = grids.AnyRoomFor(config.Grid, &r, side(radius)), grids.AnyRoomFor(config.Grid, &r, side(radius))
		}
		if from.Dist(to) < 20 || grids.WallGap(config.Grid, to, radius) < radius || !grids.SquarePasses(config.Grid, side(radius), from, to) {
			continue
		}
		agent := components.Agent{Radius: radius, Speed: r.Between(3, 5), Detail: detail}
		order := nav.Order{Goal: to, By: nav.Way(r.IntN(4))}
		all, crowds = append(all, g.send(g.muster(1+r.IntN(int(12/radius/radius)), agent, from), order)...), crowds-1
	}
	return g, all, slices.Max(radii) > 1.4*slices.Min(radii) || r.IntN(2) == 0
}

func TestEveryoneWithAWayArrives(t *testing.T) {
	t.Parallel()
	for seed := range *arrivalSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g, all, mustLeave := randomCrowds(t, seed)
			g.arrive(all, 600, func(e entity) {
				if mustLeave {
					g.Remove(e)
				}
			})
		})
	}
}
