package sensors_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// watch is a viewer at (1, 1) who sees 10 all round, and four enemies.
type watch struct {
	*stage
	sensors.Memory
	t     *testing.T
	keep  sensors.Retention
	sight sensors.Sight
	touch sensors.Touch
}

const away = 30

func newWatch(t *testing.T, keep sensors.Retention) *watch {
	w := &watch{stage: newStage(t, nav.Layout{}), t: t, keep: keep, sight: sensors.Sight{Range: 10}}
	w.add(1, 1, 0)
	for range 4 {
		w.add(away, 1, 1)
	}
	return w
}

// look lets a second pass, looks at enemies 1, 2… at the given distances, and returns the changes.
func (w *watch) look(distances ...float64) string {
	for i, d := range distances {
		w.Position[i+1].X = 1 + d
	}
	w.advance(1)
	w.Retain(&w.Memory, w.keep)
	w.Look(w.Who[0], geom.Vec{X: 1}, &w.sight, &w.Memory)
	w.Feel(w.Who[0], w.touch, &w.Memory)
	return w.changes()
}

func (w *watch) receive(enemy int, sense sensors.Sense, strength float64) string {
	w.Receive(0, &w.Memory, &sensors.Stimulus{Sense: sense, Source: w.Who[enemy]}, strength)
	return w.changes()
}

func (w *watch) changes() string {
	var words []string
	for _, c := range w.Changes() {
		words = append(words, fmt.Sprint([]string{"sensed ", "lost ", "forgot "}[c.Kind], c.Who.Slot()))
	}
	return strings.Join(words, ", ")
}

func (w *watch) expect(focus int, remembered ...int) {
	w.t.Helper()
	var got []int
	for _, r := range w.Records() {
		got = append(got, r.Who.Slot())
	}
	slices.Sort(got)
	if !slices.Equal(got, remembered) || focusOf(&w.Memory).Slot() != focus {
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

func TestTheLeastImportantIsEvicted(t *testing.T) {
	w := newWatch(t, sensors.Retention{Records: 2})
	w.look()
	w.receive(1, sensors.Hurt, 30)
	w.look()
	w.receive(2, sensors.Heard, 0.5)
	equal(t, "a fainter noise", w.receive(3, sensors.Heard, 0.1), "sensed 3")
	w.expect(0, 1, 2)
	equal(t, "a louder one, though the wound is older", w.receive(3, sensors.Heard, 0.9), "forgot 2, sensed 3")
	equal(t, "sight", w.look(away, 5, away, 6), "forgot 3, sensed 2, sensed 4")
	w.expect(2, 1, 2, 4)
	equal(t, "with all in view", w.receive(3, sensors.Hurt, 30), "forgot 1, sensed 3")
	w.expect(2, 2, 3, 4)
}

func TestLastSightingFadesOverItsSpan(t *testing.T) {
	w := newWatch(t, sensors.Retention{Span: 2})
	w.look(5, 6)
	equal(t, "leaving", w.look(away, 6), "lost 1")
	gone, here := recordOf(&w.Memory, w.Who[1], sensors.Seen), recordOf(&w.Memory, w.Who[2], sensors.Seen)
	equal(t, "position and velocity", [2]geom.Vec{gone.Position, gone.Velocity}, [2]geom.Vec{{X: 6, Y: 1}, w.Velocity[1]})
	equal(t, "ages", [2]float64{gone.Age(2.5), here.Age(2.5)}, [2]float64{1.5, 0})
	equal(t, "confidence", [3]float64{gone.Confidence(2.5), gone.Confidence(9), here.Confidence(9)}, [3]float64{0.25, 0, 1})
	equal(t, "at the end of the span", w.look(), "")
	equal(t, "after it", w.look(), "forgot 1")
	w.advance(1000) // however seldom it looks, what is in view stays
	w.Retain(&w.Memory, w.keep)
	w.expect(2, 2)
}

// From 2²⁴ seconds on, single precision rounds some whole seconds up, and others down.
func TestARecordIsForgottenOnTimeHoweverLateTheClockIs(t *testing.T) {
	for second := range 8 {
		w := newWatch(t, sensors.Retention{Span: 2})
		w.advance(float64(1<<26 + second))
		w.look(5)
		equal(t, "leaving", w.look(away), "lost 1")
		equal(t, "at the end of the span", w.look(), "")
		equal(t, "after it", w.look(), "forgot 1")
	}
}

func TestShrinkingKeepsWhatMattersMost(t *testing.T) {
	w := newWatch(t, sensors.Retention{})
	w.look(5, 5)
	w.look(away, 5, 9)
	w.look(away, away, 9, 2)
	for i, want := range []string{"", "forgot 1", "lost 3, forgot 3"} {
		w.Retain(&w.Memory, sensors.Retention{Records: 3 - i})
		equal(t, "changes", w.changes(), want)
	}
	w.expect(4, 2, 4)
}

func TestNewsSinksInAfterTheReactionTime(t *testing.T) {
	w := newWatch(t, sensors.Retention{Reaction: 2})
	equal(t, "at first", w.look(5, 5)+w.receive(3, sensors.Heard, 1), "")
	equal(t, "a second later", w.look(6, away)+w.receive(3, sensors.Heard, 0.5), "")
	w.expect(0)
	when, _ := hidden.Of(&w.Memory).NextReaction()
	equal(t, "due", when, 3)
	equal(t, "then", w.look(7), "sensed 2, lost 2, sensed 1, sensed 3")
	w.expect(1, 1, 2, 3)
	equal(t, "the later noise", recordOf(&w.Memory, w.Who[3], sensors.Heard).Strength, 0.5)
	equal(t, "losing sight takes no time", w.look(away), "lost 1")
}

// live plays one random step of agent 0's life, with every setting in play.
func (s *stage) live(r rng.Stream, m *sensors.Memory) {
	sight := randomSight(&r, s.grid.TileSize())
	sight.Notice = pick(&r, 0, 0.1, 0.1, 0.1)
	s.Retain(m, sensors.Retention{Records: pick(&r, 6, 6, 6, 6, 1, 20), Span: pick(&r, 0.5, 3), Reaction: pick(&r, 0, 0.15, 0.15, 0.4)})
	s.Look(s.Who[0], geom.Vec{X: 1}, &sight, m)
	s.Feel(s.Who[0], sensors.Touch{Range: 5 * s.grid.TileSize()}, m)
	for range r.IntN(9) {
		s.Receive(0, m, &sensors.Stimulus{Sense: pick(&r, sensors.Heard, sensors.Hurt), Source: s.Who[r.IntN(80)]}, r.Float64())
	}
}

func TestSightingsAndLossesAlternateWhateverTheSettings(t *testing.T) {
	r, losses := rng.New(7, 0), 0
	for range 40 {
		s, inView := randomStage(t, &r), map[sensors.Entity]bool{}
		var m sensors.Memory
		for range 100 {
			s.shuffle(&r, 9)
			s.live(rng.New(r.Uint64(), 0), &m)
			for _, c := range s.Changes() {
				if c.Sense == sensors.Seen {
					equal(t, "was in view before the change", inView[c.Who], c.Kind == sensors.Lost)
					inView[c.Who] = c.Kind == sensors.Sensed
					if c.Kind == sensors.Lost {
						losses++
					}
				}
			}
			for _, who := range s.Who {
				equal(t, "in view", recordOf(&m, who, sensors.Seen).InView, inView[who])
			}
			equal(t, "the focus is in view", hidden.Of(&m).Focus() == nil || hidden.Of(&m).Focus().InView, true)
		}
	}
	equal(t, "enough losses", losses > 500, true)
}

func TestRestoredMemoryGoesOnAlike(t *testing.T) {
	r := rng.New(4, 0)
	s := randomStage(t, &r)
	save := func(m *sensors.Memory) []byte {
		w := wire.Writer(nil)
		hidden.Of(m).Code(&w)
		return w.Bytes()
	}
	var m, restored sensors.Memory
	for range 1000 {
		s.live(rng.New(r.Uint64(), 0), &restored)
		s.Changes()
		c := wire.Reader(save(&m))
		hidden.Of(&restored).Code(&c)
		if c.Err() != nil {
			t.Fatal(c.Err())
		}
		s.shuffle(&r, 9)
		step := rng.New(r.Uint64(), 0)
		s.live(step, &m)
		want := slices.Clone(s.Changes())
		s.live(step, &restored)
		if !slices.Equal(s.Changes(), want) || !bytes.Equal(save(&m), save(&restored)) {
			t.Fatalf("got  %v\nwant %v", restored, m)
		}
	}
}

func TestAMemoryHoldsAtMost1024Records(t *testing.T) {
	w := newWatch(t, sensors.Retention{Records: 1025})
	w.look()
	for source := range 1025 {
		w.Receive(0, &w.Memory, &sensors.Stimulus{Sense: sensors.Hurt, Source: sensors.NewEntity(uint64(source+1), 1)}, 1)
	}
	if got := len(w.Records()); got != 1024 {
		t.Errorf("it holds %d", got)
	}
}
