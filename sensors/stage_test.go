package sensors_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// stage is a scene with all that it is made from.
type stage struct {
	sensors.Bodies
	*sensors.Scanner
	grid   *nav.Grid
	scene  sensors.Scene
	now    float64
	regard map[[2]uint8]sensors.Relation // a twin of the scene's relations
}

func newStage(t *testing.T, layout nav.Layout) *stage {
	t.Helper()
	grid, err := nav.NewGrid(40, 30, layout)
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{grid: grid, regard: map[[2]uint8]sensors.Relation{}}
	s.Scanner = s.scene.NewScanner()
	return s
}

// add gives later agents lower serial numbers, so that agent order is not slot order.
func (s *stage) add(x, y float64, team uint8) sensors.Entity {
	who := entity.New(uint64(1000-len(s.Who)), len(s.Who))
	s.Who, s.Team = append(s.Who, who), append(s.Team, team)
	s.Position, s.Velocity = append(s.Position, geom.Vec{X: x, Y: y}), append(s.Velocity, geom.Vec{X: float64(len(s.Who))})
	s.Profile = append(s.Profile, sensors.Profile{})
	return who
}

func (s *stage) advance(seconds float64) {
	s.now += seconds
	s.scene.Update(s.grid, s.Bodies, s.now)
}

func randomStage(t *testing.T, r *rng.Stream) *stage {
	t.Helper()
	s := newStage(t, []nav.Layout{{}, {TileSize: 16, Origin: geom.Vec{X: -300, Y: 77.5}}, {TileSize: 0.3, Origin: geom.Vec{X: 9}}}[r.IntN(3)])
	for range r.IntN(150) {
		s.grid.SetWall(nav.Tile{X: r.IntN(40), Y: r.IntN(30)}, true)
	}
	relations := []sensors.Relation{sensors.Hostile, sensors.Neutral, sensors.Friendly}
	for range r.IntN(5) {
		team, other, relation := uint8(r.IntN(3)*100), uint8(r.IntN(3)*100), relations[r.IntN(3)]
		s.scene.Relations.SetOneWay(team, other, relation)
		s.regard[[2]uint8{team, other}] = relation
	}
	for range r.IntN(2) * 300 {
		s.grid.SetHeights(nav.Tile{X: r.IntN(40), Y: r.IntN(30)}, float64(r.IntN(2)), float64(r.IntN(3)))
	}
	majority, share := uint8(r.IntN(3)*100), pick(r, 0, 0, 0.8, 0.97) // a minority is searched in another way
	for i := range 80 + r.IntN(8) {
		s.add(0, 0, uint8(r.IntN(3)*100))
		if r.Float64() < share {
			s.Team[i] = majority
		}
		if i > 0 && r.IntN(10) == 0 {
			s.Who[i] = 0
		}
		s.Profile[i] = sensors.Profile{Height: r.Between(0, 4), Stealth: pick(r, 0, 0, 0, 0, 0.3, 0.8, 1, 7, -1, math.NaN())}
	}
	s.shuffle(r, 1)
	return s
}

// shuffle moves about one agent in every so many: anywhere on or near the grid, onto another agent, or to NaN.
func (s *stage) shuffle(r *rng.Stream, every int) {
	for i := range s.Position {
		switch r.IntN(20 * every) {
		case 0:
			s.Position[i].X = math.NaN()
		case 1:
			s.Position[i] = s.Position[0]
		default:
			if r.IntN(every) == 0 {
				s.Position[i] = s.grid.FromTiles(geom.Vec{X: r.Between(-2, 42), Y: r.Between(-2, 32)})
			}
		}
	}
	s.advance(0.1)
}

func pick[T any](r *rng.Stream, choices ...T) T { return choices[r.IntN(len(choices))] }

// regards reports whether the agent in one slot regards that in another in one of some ways.
func (s *stage) regards(slot, other int, filter sensors.Relation) bool {
	relation, set := s.regard[[2]uint8{s.Team[slot], s.Team[other]}]
	if !set {
		relation = sensors.Hostile
		if s.Team[slot] == s.Team[other] {
			relation = sensors.Friendly
		}
	}
	return relation&filter != 0
}

// present reports whether a slot has an agent on the grid.
func (s *stage) present(slot int) bool {
	return s.Who[slot] != 0 && s.grid.Bounds().Contains(s.Position[slot])
}

func focusOf(m *sensors.Memory) sensors.Entity {
	if r := hidden.Of(m).Focus(); r != nil {
		return r.Who
	}
	return 0
}

func recordOf(m *sensors.Memory, who sensors.Entity, sense sensors.Sense) sensors.Record {
	for _, r := range m.Records() {
		if r.Who == who && r.Sense == sense {
			return r
		}
	}
	return sensors.Record{}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
