package sensors_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// watch is a viewer at (1, 1) who sees 10 all round, and four enemies.
type watch struct {
	*stage
	sensors.Memory
	t    *testing.T
	keep sensors.Retention
}

const away = 30

func newWatch(t *testing.T, keep sensors.Retention) *watch {
	w := &watch{stage: newStage(t, nav.Layout{}), t: t, keep: keep}
	w.add(1, 1, 0)
	for range 4 {
		w.add(away, 1, 1)
	}
	return w
}

// look lets a second pass, and looks at enemies 1, 2… at the given distances.
func (w *watch) look(distances ...float64) {
	for i, d := range distances {
		w.Position[i+1].X = 1 + d
	}
	w.advance(1)
	w.Retain(w.keep, w.now)
	w.Look(w.Who[0], geom.Vec{X: 1}, sensors.Sight{Range: 10}, &w.Memory)
}

func (w *watch) hear(enemy int) bool {
	return w.Hear(w.Who[0], sensors.Noise{Radius: 9, Source: w.Who[enemy]}, sensors.Hearing{Range: 9}, &w.Memory)
}

func (w *watch) expect(focus int, remembered ...int) {
	w.t.Helper()
	var got []int
	for _, r := range w.Records() {
		got = append(got, r.Who.Slot())
	}
	if slices.Sort(got); !slices.Equal(got, remembered) || focusOf(&w.Memory).Slot() != focus {
		w.t.Fatalf("remembers %v with focus %d, want %v with focus %d", got, focusOf(&w.Memory).Slot(), remembered, focus)
	}
}

func TestFocusMovesOnlyToOneMuchNearer(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	w.look(8, 9)
	w.expect(1, 1, 2)
	w.look(8, 6)
	w.expect(1, 1, 2)
	w.look(8, 5.5)
	w.expect(2, 1, 2)
	w.look(8, away)
	w.expect(1, 1, 2)
	w.Clear()
	w.expect(0)
}

func TestOldestOutOfViewIsEvicted(t *testing.T) {
	w := newWatch(t, sensors.Retention{Records: 3})
	w.look(5, 5, 5)
	w.look(5, 5, away)
	w.look(5, away, away, 9)
	w.expect(1, 1, 2, 4)
	w.hear(1) // a sound has a record of its own
	w.expect(1, 1, 1, 4)
	w.look(5, 5)
	if !w.hear(3) {
		t.Error("a full memory made the listener deaf")
	}
	w.expect(1, 1, 2, 4)
}

func TestLastSightingIsKeptForItsSpan(t *testing.T) {
	w := newWatch(t, sensors.Retention{Span: 2})
	w.look(5, 6)
	w.look(away, 6)
	w.look()
	want := sensors.Record{Who: w.Who[1], Position: geom.Vec{X: 6, Y: 1}, Velocity: w.Velocity[1], Time: 1, Sense: sensors.Seen}
	if !holds(w.Records(), want) {
		t.Errorf("%v lacks %v", w.Records(), want)
	}
	w.look()
	w.expect(2, 2)
	w.Retain(w.keep, 1000) // however seldom it looks, what is in view stays
	w.expect(2, 2)
}

func TestShrinkingKeepsWhatMattersMost(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	w.look(5, 5)
	w.look(away, 5, 9)
	w.look(away, away, 9, 2)
	for i, want := range [][]int{{2, 3, 4}, {3, 4}, {4}} {
		w.Retain(sensors.Retention{Records: 3 - i}, w.now)
		w.expect(4, want...)
	}
}

func TestRestoredMemoryGoesOnAlike(t *testing.T) {
	r := rng.New(4, 0)
	s := randomStage(t, &r)
	var m, restored sensors.Memory
	m.Retain(sensors.Retention{Records: 6}, 0)
	for range 200 {
		w := wire.Writer(nil)
		m.Code(&w)
		restored.Retain(sensors.Retention{Records: r.IntN(12)}, s.now)
		c := wire.Reader(w.Bytes())
		if restored.Code(&c); c.Err() != nil {
			t.Fatal(c.Err())
		}
		s.shuffle(&r, 4)
		noise := sensors.Noise{Position: s.Position[r.IntN(80)], Source: s.Who[r.IntN(80)]}
		for _, m := range []*sensors.Memory{&m, &restored} {
			s.Look(s.Who[0], geom.Vec{X: 1}, sensors.Sight{Range: 9 * s.grid.TileSize()}, m)
			s.Hear(s.Who[0], noise, sensors.Hearing{Range: 1000}, m)
		}
		if !slices.Equal(m.Records(), restored.Records()) || focusOf(&m) != focusOf(&restored) {
			t.Fatalf("got  %v\nwant %v", restored, m)
		}
	}
}
