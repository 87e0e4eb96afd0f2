package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// rush is a crowd that crosses a wall by one link, in a level that a seed has drawn.
type rush struct {
	*noumiso.AI
	*noumiso.World
	link   nav.Link
	agents []entity
	about  string
	moved  bool // by the game
}

func newRush(t *testing.T, seed uint64, workers int) *rush {
	const width, height, wall = 49, 25, 24
	random := rand.New(rand.NewPCG(seed, 0))
	r := newRig(t)
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	r.must(err)
	link := nav.Link{From: tile(wall-2, 12), To: tile(wall+2, 12), Cost: 2, Capacity: random.IntN(4)}
	switch seed % 4 {
	case 1:
		link.Walked = true
	case 2:
		link.Duration = 0.7
	case 3:
		link.Action, link.Walked = "climb", random.IntN(2) == 0
	}
	radii := [][]float64{{0.4}, {0.25, 0.4, 0.5}, {0.3, 0.4, 0.9}}[random.IntN(3)]
	tunnel := 0 // how far a corridor of one tile leads up to each end
	if radii[len(radii)-1] < 0.5 && random.IntN(2) == 0 {
		tunnel = 3 + random.IntN(5)
	}
	for y := range height {
		for x := wall - tunnel; x <= wall+tunnel; x++ {
			grid.SetWall(tile(x, y), x == wall || y != 12)
		}
	}
	_, err = grid.AddLink(link)
	r.must(err)
	by, bothWays := []nav.Way{nav.BySearch, nav.ByField, nav.ByZones}[random.IntN(3)], random.IntN(4) > 0
	tree := r.tree(noumiso.OnLink("climb", bt.Wait(0.3)))
	ai, err := noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: workers})
	r.must(err)
	t.Cleanup(ai.Close)
	s := &rush{AI: ai, World: noumiso.NewWorld(ai), link: link}
	s.moved = seed%5 == 4 && (link.Walked || link.Duration > 0)
	s.about = fmt.Sprintf("%+v by %v, radii %v, tunnel %d, both ways %v, moved by the game %v", link, by, radii, tunnel, bothWays, s.moved)
	for i := range 24 {
		row := float64(2+i%8*3) + 0.5
		from, to := xy(float64(10+i/8*2)+0.5, row), xy(float64(44-i/8*3)+0.5, row)
		if bothWays && random.IntN(2) == 0 {
			from.X, to.X = width-from.X, width-to.X
		}
		agent := components.Agent{Radius: radii[random.IntN(len(radii))], Speed: 3 + 2*random.Float64(), GameMoves: s.moved}
		e := s.Spawn(kind{Agent: agent, Tree: tree, With: walker.With}, from)
		s.Get(e).Route.Go(nav.Order{Goal: to, By: by})
		s.agents = append(s.agents, e)
	}
	return s
}

func (s *rush) play() {
	s.Step()
	for i := 0; s.moved && i < len(s.agents); i++ {
		e := s.agents[i]
		s.Place(e, s.Position(e).Add(s.Get(e).Intent.Velocity.Scale(1.0/60)))
	}
}

func (s *rush) count(p nav.Progress) (n int) {
	for _, e := range s.agents {
		if s.Get(e).Route.Progress() == p {
			n++
		}
	}
	return n
}

// closest returns the least distance between two centres, as a share of what the bodies need.
func (s *rush) closest() float64 {
	least := math.Inf(1)
	for i, a := range s.agents {
		for _, b := range s.agents[:i] {
			least = min(least, s.Position(a).Dist(s.Position(b))/(s.Radius(a)+s.Radius(b)))
		}
	}
	return least
}

func (s *rush) onLink() (n int) {
	for _, e := range s.agents {
		if c, ok := s.Crossing(e); ok && c.Stage != nav.Queueing {
			n++
		}
	}
	return n
}

func (s *rush) stragglers() string {
	var b strings.Builder
	for _, e := range s.agents {
		if r := s.Get(e).Route; r.Progress() != nav.Arrived {
			c, queues := s.Crossing(e)
			fmt.Fprintf(&b, "\n%v is %v at %.2f (%v); at the link: %v %v to %v", e, r.Progress(), s.Position(e), r.Failure(), queues, c.Stage, c.To)
		}
	}
	return b.String()
}

func TestACrowdCrossesAnyLinkWithinItsCapacityAndNeverOverlaps(t *testing.T) {
	t.Parallel()
	for seed := range effort.Pick[uint64](8, 60) {
		s := newRush(t, seed, 1)
		closest, most := math.Inf(1), 0
		for s.Now() < 180 && s.count(nav.Moving)+s.count(nav.Planning) > 0 {
			s.play()
			closest, most = min(closest, s.closest()), max(most, s.onLink())
		}
		t.Logf("seed %d: %.0f s, closest %.2f", seed, s.Now(), closest)
		if s.count(nav.Arrived) < len(s.agents) || closest < 0.85 || s.link.Capacity > 0 && most > s.link.Capacity {
			t.Errorf("seed %d, %s: closest %.2f, %d on the link at once%s", seed, s.about, closest, most, s.stragglers())
		}
	}
}

func TestCrossingsRestoreFromAnyTick(t *testing.T) {
	t.Parallel()
	for seed := range effort.Pick[uint64](1, 4) {
		played, restored := newRush(t, seed, 1), newRush(t, seed, 3)
		var saved systems.Snapshot
		for frame := range 420 {
			if frame%effort.Pick(5, 1) != 0 {
				played.Step()
				continue
			}
			played.Save(&saved)
			played.Step()
			restored.Steps(frame % 3) // into a future that is then undone
			if err := restored.Restore(&saved); err != nil {
				t.Fatal(err)
			}
			if restored.Step(); restored.Hash() != played.Hash() {
				t.Fatalf("seed %d: frame %d differs after a restore", seed, frame)
			}
		}
		if played.Counters().Leaps == 0 {
			t.Errorf("seed %d: nobody has crossed", seed)
		}
	}
}

// The queue is far longer than the distance from which a walker joins it, and the crowd too large for a leap to renew the index.
func TestAHordeQueuesForOneLinkAndNobodyGivesUp(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it plays for minutes of game time")
	}
	const count, size = 150, 16
	for name, c := range map[string]struct {
		link   nav.Link
		step   float64
		detail components.Detail
	}{
		"plain":     {},
		"slow":      {link: nav.Link{Duration: 0.5, Capacity: 1}, step: 0.1},
		"long step": {link: nav.Link{Walked: true}, step: 0.5},
		"reduced":   {link: nav.Link{Walked: true, Capacity: 2}, step: 1.0 / 30, detail: components.Full + 2},
	} {
		t.Run(name, func(t *testing.T) {
			if c.step < 0.5 && !effort.Full() {
				t.Skip("its steps are many")
			}
			r := newRig(t)
			grid, err := nav.NewGrid(160, 100, nav.Layout{TileSize: size})
			r.must(err)
			for y := range 100 {
				grid.SetWall(tile(30, y), true)
			}
			c.link.From, c.link.To = tile(29, 20), tile(31, 20)
			_, err = grid.AddLink(c.link)
			r.must(err)
			ai, err := noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: 1, Step: c.step})
			r.must(err)
			s := &rush{AI: ai, World: noumiso.NewWorld(ai)}
			for i := range 2100 {
				s.Spawn(kind{}, grid.Center(tile(90+i%70, i/70*2)))
			}
			for i := range count {
				e := s.Spawn(kind{Agent: components.Agent{Detail: c.detail}, With: components.HasRoute}, grid.Center(tile(5+i/30, 5+i%30)))
				s.Get(e).Route.Go(nav.Order{Goal: grid.Center(tile(60, 20))})
				s.agents = append(s.agents, e)
			}
			for s.Now() < 300 && s.count(nav.Moving)+s.count(nav.Planning) > 0 {
				s.Steps(10)
			}
			t.Logf("%.0f s", s.Now())
			if s.count(nav.Arrived) < count || s.Counters().Leaps != count {
				t.Errorf("%d have crossed%s", s.Counters().Leaps, s.stragglers())
			}
		})
	}
}
