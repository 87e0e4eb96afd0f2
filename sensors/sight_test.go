package sensors_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// stage is a scene with all that it is made from.
type stage struct {
	sensors.Bodies
	*sensors.Scanner
	grid  *nav.Grid
	scene sensors.Scene
	now   float64
}

func newStage(t *testing.T, layout nav.Layout) *stage {
	t.Helper()
	grid, err := nav.NewGrid(40, 30, layout)
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{grid: grid}
	s.Scanner = s.scene.NewScanner()
	return s
}

// add gives later agents lower serial numbers, so that agent order is not slot order.
func (s *stage) add(x, y float64, team uint8) sensors.Entity {
	who := entity.New(uint64(1000-len(s.Who)), len(s.Who))
	s.Who, s.Team = append(s.Who, who), append(s.Team, team)
	s.Position, s.Velocity = append(s.Position, geom.Vec{X: x, Y: y}), append(s.Velocity, geom.Vec{X: float64(len(s.Who))})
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
	for i := range 80 {
		if s.add(0, 0, uint8(r.IntN(3)*100)); i > 0 && r.IntN(10) == 0 {
			s.Who[i] = 0
		}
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

// inSight lists whom agent 0 could see, by trying everyone, with the one who gets its attention first.
func (s *stage) inSight(facing float64, sight sensors.Sight, focus sensors.Entity) (seen []sensors.Entity) {
	eye := s.Position[0]
	for i, who := range s.Who {
		to := s.Position[i].Sub(eye)
		aside := math.Abs(math.Remainder(math.Atan2(to.Y, to.X)-facing, 2*math.Pi))
		if who != 0 && s.Team[i] != s.Team[0] && sight.Range > 0 && to.Len() <= sight.Range &&
			(sight.Cone == 0 || aside <= sight.Cone/2 || to == geom.Vec{}) && s.grid.Visible(eye, s.Position[i]) {
			seen = append(seen, who)
		}
	}
	distance := func(who sensors.Entity) float64 {
		if who == focus {
			return s.Position[who.Slot()].Dist(eye) / math.Sqrt2
		}
		return s.Position[who.Slot()].Dist(eye)
	}
	slices.SortFunc(seen, func(a, b sensors.Entity) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b)) })
	return seen
}

func focusOf(m *sensors.Memory) sensors.Entity {
	if r := m.Focus(); r != nil {
		return r.Who
	}
	return 0
}

func TestLookEqualsBruteForce(t *testing.T) {
	r, sightings := rng.New(1, 0), 0
	for range 300 {
		s, room := randomStage(t, &r), 1<<r.IntN(7)
		var m sensors.Memory
		told := map[sensors.Entity]bool{} // who is in view, by the changes alone
		for range 12 {
			s.shuffle(&r, 3)
			facing, sight := r.Between(-4, 4), sensors.Sight{
				Range: s.grid.TileSize() * []float64{0, math.NaN(), 5, 12, 25, math.Inf(1)}[r.IntN(6)],
				Cone:  []float64{0, 1, math.Pi, 5, 2 * math.Pi, 9}[r.IntN(6)],
			}
			want := s.inSight(facing, sight, focusOf(&m))
			want = want[:min(len(want), room)]
			sightings += len(want)

			m.Retain(sensors.Retention{Records: room, Span: 0.35}, s.now)
			for _, c := range s.Look(s.Who[0], geom.Direction(facing), sight, &m) {
				if told[c.Who] == c.InView {
					t.Fatalf("%v is no change", c)
				}
				told[c.Who] = c.InView
			}
			if got := focusOf(&m); got != cmp.Or(want...) {
				t.Fatalf("the focus is %v, want the first of %v", got, want)
			}
			for i, who := range s.Who {
				record := sensors.Record{Who: who, Position: s.Position[i], Velocity: s.Velocity[i], Time: s.now, Sense: sensors.Seen, InView: true}
				stored := slices.ContainsFunc(m.Records(), func(r sensors.Record) bool { return r.Who == who && r.InView })
				if seen := slices.Contains(want, who); told[who] != seen || stored != seen || seen && !holds(m.Records(), record) {
					t.Fatalf("%+v: %v is seen: %v, but told: %v, with records %v", sight, who, seen, told[who], m.Records())
				}
			}
		}
	}
	if sightings < 3000 {
		t.Errorf("only %d sightings, which proves little", sightings)
	}
}

func TestEdgeOfTheConeIsInView(t *testing.T) {
	s := newStage(t, nav.Layout{})
	viewer := s.add(10.5, 10.5, 0)
	for i := range 9 {
		s.add(float64(i%3)*3+7.5, float64(i/3)*3+7.5, 1) // on the viewer, and in eight directions
	}
	s.advance(0)
	for degrees, want := range map[float64]int{89: 2, 90: 4, 180: 6, 270: 8, 360: 9} {
		var m sensors.Memory
		m.Retain(sensors.Retention{Records: 9}, 0)
		sight := sensors.Sight{Range: 9, Cone: geom.Degrees(degrees)}
		if got := s.Look(viewer, geom.Vec{X: 1}, sight, &m); len(got) != want {
			t.Errorf("a cone of %v° holds %d, want %d", degrees, len(got), want)
		}
		if s.Look(viewer, geom.Vec{X: math.NaN()}, sight, &m); (m.Focus() != nil) != (degrees == 360) {
			t.Errorf("a cone of %v° that faces nowhere sees %v", degrees, m.Focus())
		}
	}
}

func TestHearingEqualsBruteForce(t *testing.T) {
	r, heard := rng.New(2, 0), 0
	for range 300 {
		s := randomStage(t, &r)
		tile := s.grid.TileSize()
		noise := sensors.Noise{Position: s.Position[r.IntN(80)], Radius: r.Between(-1, 30) * tile, Source: s.Who[r.IntN(80)]}
		earshot := s.AppendEarshot(nil, noise)
		for i, who := range s.Who {
			distance := s.Position[i].Dist(noise.Position)
			reached := who != 0 && who != noise.Source && s.grid.Bounds().Contains(s.Position[i]) && distance <= noise.Radius
			if slices.Contains(earshot, who) != reached {
				t.Fatalf("%+v reaches %v at %v: %v, but the earshot is %v", noise, who, s.Position[i], reached, earshot)
			}
			if !reached {
				continue
			}
			var m sensors.Memory
			var want []sensors.Record
			m.Retain(sensors.Retention{}, s.now)
			ears := sensors.Hearing{Range: float64(r.IntN(20)) * tile}
			if ears.Range > 0 && distance <= ears.Range {
				want, heard = append(want, sensors.Record{Who: noise.Source, Position: noise.Position, Time: s.now, Sense: sensors.Heard}), heard+1
			}
			if ok := s.Hear(who, noise, ears, &m); ok != (want != nil) || len(m.Records()) != len(want) || ok && !holds(m.Records(), want[0]) {
				t.Fatalf("at %v with %+v: heard %v and %v, want %v", distance, ears, ok, m.Records(), want)
			}
		}
	}
	if heard < 1000 {
		t.Errorf("only %d heard, which proves little", heard)
	}
}

func TestWarmSensesAllocateNothing(t *testing.T) {
	r := rng.New(3, 0)
	s, earshot := randomStage(t, &r), make([]sensors.Entity, 0, 80)
	var m sensors.Memory
	if n := testing.AllocsPerRun(1, func() {
		for range 100 {
			s.shuffle(&r, 1)
			m.Retain(sensors.Retention{Records: 8, Span: 0.3}, s.now)
			s.Look(s.Who[0], geom.Vec{X: 1}, sensors.Sight{Range: math.Inf(1), Cone: 3}, &m)
			noise := sensors.Noise{Position: s.Position[1], Radius: 500}
			earshot = s.AppendEarshot(earshot[:0], noise)
			s.Hear(s.Who[0], noise, sensors.Hearing{Range: 500}, &m)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func holds(records []sensors.Record, want sensors.Record) bool {
	return slices.ContainsFunc(records, func(r sensors.Record) bool {
		return r.Who == want.Who && r.Position == want.Position && r.Velocity == want.Velocity && r.Time == want.Time &&
			r.Sense == want.Sense && r.InView == want.InView
	})
}
