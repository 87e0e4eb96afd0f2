package sensors_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// plain reports whether agent 0 could see the one in a slot, by angles and roots.
func (s *stage) plain(slot int, facing float64, sight sensors.Sight, tracked bool) bool {
	return s.plainAt(slot, s.Position[slot], facing, sight, tracked)
}

// plainAt is plain for some point of a body.
func (s *stage) plainAt(slot int, at geom.Vec, facing float64, sight sensors.Sight, tracked bool) bool {
	eye, stealth := s.Position[0], s.Profile[slot].Stealth
	to := at.Sub(eye)
	aside, reach := math.Abs(math.Remainder(math.Atan2(to.Y, to.X)-facing, 2*math.Pi)), min(sight.CloseRange, sight.Range)
	if aside <= sight.PeripheralCone/2 {
		reach = max(reach, min(cmp.Or(sight.PeripheralRange, sight.Range/2), sight.Range))
	}
	if sight.Cone == 0 || aside <= sight.Cone/2 || to == (geom.Vec{}) {
		reach = sight.Range
		if tracked {
			reach = max(reach, sight.LoseRange)
		}
	}
	if stealth > 0 {
		reach *= 1 - stealth
	}
	if !(sight.Range > 0 && reach > 0 && to.Len() <= reach) {
		return false
	}
	level := func(slot int, at geom.Vec) float64 {
		floor, _ := s.grid.Heights(s.grid.TileAt(at))
		return floor + s.Profile[slot].Height
	}
	from, there, own := level(0, eye), level(slot, at), s.building(0)
	if at == s.Position[slot] {
		own = append(own, s.building(slot)...)
	}
	for _, t := range own { // razed until it returns
		defer s.grid.SetOpaque(t, s.grid.Opaque(t))
		s.grid.SetOpaque(t, false)
		if floor, obstacle := s.grid.Heights(t); s.grid.HasHeights() {
			defer s.grid.SetHeights(t, floor, obstacle)
			s.grid.SetHeights(t, -1e9, 0)
		}
	}
	return s.grid.VisibleOver(eye, from, at, there)
}

// building returns the tiles that a body in a wall covers.
func (s *stage) building(slot int) (tiles []nav.Tile) {
	at, radius := s.Position[slot], s.Profile[slot].Radius
	own := s.grid.TileAt(at)
	if !s.grid.Contains(own) || !s.grid.Opaque(own) || s.grid.Passable(own) != 0 {
		return nil
	}
	if !(radius > 0.75*s.grid.TileSize()) {
		return []nav.Tile{own}
	}
	for i := range 13 * 13 {
		t := nav.Tile{X: own.X + i%13 - 6, Y: own.Y + i/13 - 6}
		if to := s.grid.Center(t).Sub(at); max(math.Abs(to.X), math.Abs(to.Y)) <= radius {
			tiles = append(tiles, t)
		}
	}
	return tiles
}

// inSight lists whom agent 0 could see, by trying everyone, with the one who gets its attention first.
func (s *stage) inSight(facing float64, sight sensors.Sight, focus sensors.Entity, tracked map[sensors.Entity]bool) (seen []sensors.Entity) {
	for i, who := range s.Who {
		if i > 0 && s.present(i) && s.regards(0, i, cmp.Or(sight.Of, sensors.Hostile)) && s.plain(i, facing, sight, tracked[who]) {
			seen = append(seen, who)
		}
	}
	distance := func(who sensors.Entity) float64 {
		if who == focus {
			return s.Position[who.Slot()].Dist(s.Position[0]) / math.Sqrt2
		}
		return s.Position[who.Slot()].Dist(s.Position[0])
	}
	slices.SortFunc(seen, func(a, b sensors.Entity) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b)) })
	return seen
}

func randomSight(r *rng.Stream, tile float64) sensors.Sight {
	return sensors.Sight{
		Range: tile * pick(r, 0, math.NaN(), 5, 12, 12, 25, math.Inf(1)), Cone: pick(r, 0, 0.3, 1, 2, math.Pi, 5, 2*math.Pi, 9),
		LoseRange: tile * pick(r, 0, 3, 20.0), CloseRange: tile * pick(r, 0, 0, 0, 4, 9.0),
		PeripheralCone: pick(r, 0, 0, 1.5, 4, 7), PeripheralRange: tile * pick(r, 0, 3, 30.0), Of: sensors.Relation(r.IntN(8)),
	}
}

func TestLookEqualsBruteForce(t *testing.T) {
	r, sightings := rng.New(1, 0), 0
	for range 600 {
		s, room := randomStage(t, &r), 1<<r.IntN(7)
		for range pick(&r, 0, 0, 0, 400) { // a crowd is searched in other ways
			s.add(0, 0, s.Team[r.IntN(80)])
		}
		s.shuffle(&r, 1)
		var m sensors.Memory
		told := map[sensors.Entity]bool{} // who is in view, by the changes alone
		for range 12 {
			s.shuffle(&r, 3)
			facing, sight := r.Between(-4, 4), randomSight(&r, s.grid.TileSize())
			want := s.inSight(facing, sight, focusOf(&m), told)
			want = want[:min(len(want), room)]
			sightings += len(want)

			s.Retain(&m, sensors.Retention{Records: room, Span: 0.35})
			s.Look(s.Who[0], geom.Direction(facing), &sight, &m)
			for _, c := range s.Changes() {
				equal(t, "was in view before the change", told[c.Who], c.Kind == sensors.Lost)
				told[c.Who] = c.Kind == sensors.Sensed
			}
			equal(t, "the focus", focusOf(&m), cmp.Or(want...))
			equal(t, "records in view", len(hidden.Of(&m).InView()), len(want))
			equal(t, "one of them is not", slices.ContainsFunc(hidden.Of(&m).InView(), func(r sensors.Record) bool { return !r.InView }), false)
			for i, who := range s.Who {
				got, seen := recordOf(&m, who, sensors.Seen), slices.Contains(want, who)
				current := got.Position == s.Position[i] && got.Velocity == s.Velocity[i] && got.Time == s.now
				if told[who] != seen || got.InView != seen || seen && !current {
					t.Fatalf("%+v: %v is seen: %v, but told: %v, with record %+v", sight, who, seen, told[who], got)
				}
				if who != 0 && s.Sees(s.Who[0], geom.Direction(facing), &sight, who) != s.plain(i, facing, sight, false) {
					t.Fatalf("%+v: Sees is wrong about %v", sight, who)
				}
			}
		}
	}
	if sightings < 5000 {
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
		s.Retain(&m, sensors.Retention{Records: 9})
		sight := sensors.Sight{Range: 9, Cone: geom.Degrees(degrees)}
		s.Look(viewer, geom.Vec{X: 1}, &sight, &m)
		if len(m.Records()) != want {
			t.Errorf("a cone of %v° holds %d, want %d", degrees, len(m.Records()), want)
		}
		s.Look(viewer, geom.Vec{X: math.NaN()}, &sight, &m)
		if (hidden.Of(&m).Focus() != nil) != (degrees == 360) {
			t.Errorf("a cone of %v° that faces nowhere sees %v", degrees, hidden.Of(&m).Focus())
		}
	}
}

func TestAwarenessBuildsAndFades(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	w.sight.Notice, w.sight.Fade = 2, 4
	for i, step := range []struct {
		distance, awareness float64
		changes             string
	}{
		{10, 0, ""}, {10, 0.25, ""}, // at the end of the range it takes twice as long
		{0, 0.75, ""}, {away, 0.5, ""}, {0, 0.5, ""}, {0, 1, "sensed 1"}, {10, 1, ""},
		{away, 0.75, "lost 1"}, {away, 0.5, ""}, {away, 0.25, ""}, {away, 0, ""},
	} {
		equal(t, "changes", w.look(step.distance), step.changes)
		level, at := hidden.Of(&w.Memory).Suspicion()
		if w.Awareness(w.Who[1]) != step.awareness || level != step.awareness || level > 0 && at.X > 11 {
			t.Fatalf("step %d: awareness is %v and suspicion %v at %v, want %v", i, w.Awareness(w.Who[1]), level, at, step.awareness)
		}
	}
}

func TestWhatSlowsAndHastensNoticing(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	w.sight = sensors.Sight{Range: 10, Cone: 1, PeripheralCone: 7, PeripheralRange: 10, CloseRange: 1, Notice: 4}
	w.Position[2], w.Profile[3].Stealth = geom.Vec{X: 1, Y: 6}, 0.5
	w.look(5, 0, 5)
	equal(t, "at close range", w.look(5, 0, 5, -0.5), "sensed 4")
	near(t, "ahead", w.Awareness(w.Who[1]), 1/(4*1.5))
	near(t, "aside", w.Awareness(w.Who[2]), 1/(4*1.5*2))
	near(t, "stealthy", w.Awareness(w.Who[3]), 1./(4*2))
}

func TestSightPassesOverALowWall(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	wall := nav.Tile{X: 4, Y: 1}
	w.grid.SetWall(wall, true)
	w.Profile[0].Height, w.Profile[1].Height, w.Profile[2].Height = 2, 2, 0.2
	equal(t, "behind a full wall", w.look(5, 5), "")
	w.grid.SetHeights(wall, 0, 1.5)
	equal(t, "one standing and one crouching", w.look(), "sensed 1")
	w.grid.SetHeights(nav.Tile{X: 1, Y: 1}, 9, 0)
	w.Position[0].X = 1.99
	equal(t, "from the edge of a tower", w.look(), "sensed 2")
}

// The answer samples the same four points by angles, for a body of no width at each.
func TestAWideBodyIsSeenByItsEdges(t *testing.T) {
	r, byEdge := rng.New(2, 0), 0
	for range 450 {
		s := randomStage(t, &r)
		tile, facing := s.grid.TileSize(), r.Between(-4, 4)
		for i := range s.Profile {
			s.Profile[i].Radius = tile * pick(&r, 0, 0.5, 0.6, 2, 5, -1, math.NaN())
		}
		s.advance(0)
		sight := randomSight(&r, tile)
		var m sensors.Memory
		s.Retain(&m, sensors.Retention{Records: 99})
		s.Look(s.Who[0], geom.Direction(facing), &sight, &m)
		for i := 1; i < len(s.Who); i++ {
			if !s.present(i) || !s.regards(0, i, cmp.Or(sight.Of, sensors.Hostile)) {
				continue
			}
			at, to := s.Position[i], s.Position[i].Sub(s.Position[0])
			if to.Len() <= s.Profile[i].Radius { // the eye is inside it
				continue
			}
			centre := s.plain(i, facing, sight, false)
			want := centre
			for quarter := 1.; quarter < 4 && s.Profile[i].Radius > tile/2; quarter++ {
				edge := at.Add(geom.Direction(math.Atan2(to.Y, to.X) + quarter*math.Pi/2).Scale(0.98 * s.Profile[i].Radius))
				want = want || s.plainAt(i, edge, facing, sight, false)
			}
			equal(t, "in view", recordOf(&m, s.Who[i], sensors.Seen).InView, want)
			equal(t, "Sees", s.Sees(s.Who[0], geom.Direction(facing), &sight, s.Who[i]), want)
			if want && !centre {
				byEdge++
			}
		}
	}
	if byEdge < 100 {
		t.Errorf("only %d were seen by an edge, which proves little", byEdge)
	}
}

func TestALookCostsWhatCanBeSeen(t *testing.T) {
	for name, wall := range map[string]func(y int) (x int, solid bool){
		"no wall":         func(int) (int, bool) { return 0, false },
		"an upright wall": func(int) (int, bool) { return 12, true },
		"a slanting wall": func(y int) (int, bool) { return 18 - y/3, true },
		"a gate":          func(y int) (int, bool) { return 12, y != 20 },
	} {
		s := newStage(t, nav.Layout{})
		for y := range 30 {
			x, solid := wall(y)
			s.grid.SetWall(nav.Tile{X: x, Y: y}, solid)
		}
		s.add(5.5, 15.5, 0)
		for i := range 2400 {
			s.add(20.2+float64(i%40)/2, 0.2+float64(i/40)/2, 1)
		}
		s.advance(1)
		var m sensors.Memory
		s.Retain(&m, sensors.Retention{})
		for range 2 {
			if units := s.Look(s.Who[0], geom.Vec{X: 1}, &sensors.Sight{Range: 60}, &m); units > 600 {
				t.Errorf("with %s, a look at 2,400 costs %d units", name, units)
			}
		}
	}
}

func TestAMinorityIsSeenHoweverItIsSpread(t *testing.T) {
	for name, place := range map[string]func(i float64) (x, y float64){
		"in a pile":           func(float64) (x, y float64) { return 20, 15 },
		"in a row":            func(i float64) (x, y float64) { return 0.3 * i, 15 },
		"in a column":         func(i float64) (x, y float64) { return 20, 0.2 * i },
		"piled, with a stray": func(i float64) (x, y float64) { return 20 - 19*max(i-98, 0), 15 + i/1000 },
	} {
		for _, count := range []int{1, 2, 30, 100} {
			s := newStage(t, nav.Layout{})
			for range 500 {
				s.add(16.1, 12.3, 0)
			}
			for i := range count {
				x, y := place(float64(i))
				s.add(x, y, 1)
			}
			s.advance(1)
			for _, sight := range []sensors.Sight{{Range: 5, Cone: 2}, {Range: 18}, {Range: math.Inf(1), Cone: 1}} {
				var m sensors.Memory
				s.Retain(&m, sensors.Retention{Records: 100})
				s.Look(s.Who[0], geom.Vec{X: 1}, &sight, &m)
				if got, want := len(hidden.Of(&m).InView()), len(s.inSight(0, sight, 0, nil)); got != want {
					t.Errorf("of %d %s, %d are seen with %+v, want %d", count, name, got, sight, want)
				}
			}
		}
	}
}
