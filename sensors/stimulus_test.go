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

func (s *stage) everyone(passes func(slot int) bool) (found []sensors.Entity) {
	for i, who := range s.Who {
		if who != 0 && passes(i) {
			found = append(found, who)
		}
	}
	slices.Sort(found)
	return found
}

func TestReachEqualsBruteForce(t *testing.T) {
	r, total := rng.New(2, 0), 0
	for range 600 {
		s := randomStage(t, &r)
		anyone := func() sensors.Entity { return s.Who[r.IntN(80)] }
		st := sensors.Stimulus{
			Position: s.Position[r.IntN(80)], Radius: r.Between(-1, 30) * s.grid.TileSize(),
			Source: anyone(), Target: pick(&r, 0, 0, 0, anyone()), Teller: pick(&r, 0, anyone()),
		}
		want := s.everyone(func(i int) bool {
			switch teller := st.Teller.Slot(); {
			case st.Target != 0:
				return s.Who[i] == st.Target
			case !s.present(i) || s.Who[i] == st.Source:
				return false
			case st.Teller != 0:
				return i != teller && s.regards(teller, i, sensors.Friendly) && s.Position[i].Dist(s.Position[teller]) <= st.Radius
			}
			return s.Position[i].Dist(st.Position) <= st.Radius
		})
		var got []sensors.Entity
		lo, hi, cost := hidden.Of(&s.scene).Spread(&st)
		for strip := range hidden.Of(&s.scene).Strips() {
			for _, body := range hidden.Of(s.Scanner).ReachedIn(&st, strip, strip+1) {
				got = append(got, body.Who)
				equal(t, "inside the spread", strip >= lo && strip < hi, true)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) || cost < len(got) {
			t.Fatalf("%+v reaches %v at a cost of %d, want %v", st, got, cost, want)
		}
		equal(t, "how many are reached in all strips at once", len(s.Reached(&st)), len(want))
		total += len(got)
	}
	equal(t, "enough were reached", total > 3000, true)
}

func TestNearAndTouchEqualBruteForce(t *testing.T) {
	r, total := rng.New(5, 0), 0
	for range 300 {
		s := randomStage(t, &r)
		radius, filter := r.Between(0, 20)*s.grid.TileSize(), sensors.Relation(1+r.IntN(7))
		want := s.everyone(func(i int) bool {
			return s.present(i) && s.regards(0, i, filter) && s.Position[i].Dist(s.Position[0]) <= radius
		})
		if got := hidden.Of(s.Scanner).AppendNear(nil, s.Position[0], radius, s.Team[0], filter); !slices.Equal(got, want) {
			t.Fatalf("near: got %v, want %v", got, want)
		}
		n, nearest := r.IntN(9), slices.Clone(want)
		slices.SortStableFunc(nearest, func(a, b sensors.Entity) int {
			return cmp.Compare(s.Position[a.Slot()].Sub(s.Position[0]).LenSq(), s.Position[b.Slot()].Sub(s.Position[0]).LenSq())
		})
		if got := hidden.Of(s.Scanner).AppendNearest(nil, n, s.Position[0], radius, s.Team[0], filter); !slices.Equal(got, nearest[:min(n, len(nearest))]) {
			t.Fatalf("the nearest %d: got %v, want the first of %v", n, got, nearest)
		}
		var m sensors.Memory
		var felt []sensors.Entity
		s.Retain(&m, sensors.Retention{Records: 9})
		s.Feel(s.Who[0], sensors.Touch{Range: radius, Of: filter}, &m)
		for _, c := range s.Changes() {
			felt = append(felt, c.Who)
		}
		want = slices.DeleteFunc(want, func(e sensors.Entity) bool { return e == s.Who[0] })
		total += len(felt)
		if !slices.Equal(felt, want[:min(len(want), 9)]) {
			t.Fatalf("touch: got %v, want the first of %v", felt, want)
		}
	}
	equal(t, "enough were felt", total > 500, true)
}

func TestOnlyANewTouchIsNews(t *testing.T) {
	for _, reaction := range []float64{0, 1} {
		w := newWatch(t, sensors.Retention{Reaction: reaction})
		w.sight, w.touch = sensors.Sight{}, sensors.Touch{Range: 1}
		news := 0
		for _, distance := range []float64{2, 1, 0.5, 0.5, 0.5, 2, 0.5, 0.7, 0.7} {
			if w.look(distance) == "sensed 1" {
				news++
			}
		}
		equal(t, "touches", news, 2)
		equal(t, "last felt at", recordOf(&w.Memory, w.Who[1], sensors.Touched).Position, w.Position[1])
	}
}

// wallsBetween clips a segment against every opaque tile.
func (s *stage) wallsBetween(ear, noise geom.Vec) (count float64) {
	a, b := s.grid.ToTiles(ear), s.grid.ToTiles(noise)
	for i := range 40 * 30 {
		tile := nav.Tile{X: i % 40, Y: i / 40}
		x0, x1 := (float64(tile.X)-a.X)/(b.X-a.X), (float64(tile.X+1)-a.X)/(b.X-a.X)
		y0, y1 := (float64(tile.Y)-a.Y)/(b.Y-a.Y), (float64(tile.Y+1)-a.Y)/(b.Y-a.Y)
		crossed := max(min(x0, x1), min(y0, y1), 0) < min(max(x0, x1), max(y0, y1), 1)
		if crossed && s.grid.Opaque(tile) && tile != s.grid.TileAt(ear) && tile != s.grid.TileAt(noise) {
			count++
		}
	}
	return count
}

func TestLoudnessEqualsBruteForce(t *testing.T) {
	r, heard, muffled := rng.New(6, 0), 0, 0
	for range 60 {
		s := randomStage(t, &r)
		tile, source := s.grid.TileSize(), r.IntN(80)
		noise := sensors.Noise{Position: s.Position[source], Radius: r.Between(5, 50) * tile, Source: s.Who[source], Loudness: pick(&r, 0, 3.0)}
		st := noise.Stimulus()
		for i, who := range s.Who {
			if !s.present(i) {
				continue
			}
			ears := sensors.Hearing{
				Range: float64(r.IntN(40)) * tile, Threshold: pick(&r, 0, 0.3), Muffling: pick(&r, 0, 2, 5.0) * tile, Of: sensors.Relation(r.IntN(8)),
			}
			extra := s.wallsBetween(s.Position[i], noise.Position) * ears.Muffling
			distance := s.Position[i].Dist(noise.Position) + extra
			want := cmp.Or(noise.Loudness, 1) * (1 - distance/noise.Radius)
			audible := ears.Range > 0 && distance <= ears.Range && want >= ears.Threshold &&
				(noise.Source == 0 || s.regards(i, source, cmp.Or(ears.Of, sensors.Anyone)))
			got, ok := s.Loudness(who, s.Position[i], &ears, &st)
			equal(t, "heard", ok, audible)
			if ok {
				near(t, "loudness", got, want)
				heard++
				if extra > 0 {
					muffled++
				}
			}
		}
	}
	equal(t, "enough were heard, and muffled", heard > 500 && muffled > 50, true)
}

func TestEndlessMufflingStopsAnEndlessNoise(t *testing.T) {
	w, endless := newWatch(t, sensors.Retention{}), math.Inf(1)
	w.look()
	w.grid.SetWall(nav.Tile{X: 4, Y: 1}, true)
	for x, want := range map[float64]bool{3: true, 4.5: true, 6: false, 1e100: false} {
		noise := sensors.Stimulus{Position: geom.Vec{X: x, Y: 1.5}, Radius: endless}
		_, heard := w.Loudness(w.Who[0], geom.Vec{X: 1, Y: 1.5}, &sensors.Hearing{Range: endless, Muffling: endless}, &noise)
		equal(t, "heard", heard, want)
	}
}

func TestEachOpaqueFenceMuffles(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	w.look()
	for x := 1; x <= 3; x++ {
		w.grid.SetFence(nav.Tile{X: x, Y: 1}, nav.Tile{X: x + 1, Y: 1}, nav.Fence{Forward: nav.AllClasses, Opaque: x != 2})
	}
	noise := sensors.Stimulus{Position: geom.Vec{X: 4.5, Y: 1.5}, Radius: 16}
	loudness, _ := w.Loudness(w.Who[0], geom.Vec{X: 0.5, Y: 1.5}, &sensors.Hearing{Range: 16, Muffling: 2}, &noise)
	equal(t, "loudness", loudness, 0.5)
}
