package kitchen_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/kitchen"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/systems"
)

func open(t *testing.T, workers int) *kitchen.Scene {
	s, err := kitchen.New(noumiso.Config{Workers: workers}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.AI.Close)
	return s
}

func TestThreeGuests(t *testing.T) {
	const miso, instant = "Heat, Cut(tofu), Add(tofu), Cut(leek), Add(leek), Dissolve, Serve", "Heat, Pour, Serve"
	s := open(t, 1)
	// The water takes 6 s, so no schedule is shorter than that and what must follow it. The second guest's water is
	// not heated again after the theft.
	for guest, want := range []struct {
		first, last      string
		planned, seconds float64
	}{{miso, miso, 11.5, 11.5}, {miso, instant, 11.5, 8.5}, {instant, instant, 8.5, 8.5}} {
		for range 3 {
			s.Step()
		}
		began, last := s.AI.Now(), ""
		if plan := s.Plan().Current(); plan.String() != want.first || plan.Seconds() != want.planned || !plan.Optimal() {
			t.Fatalf("guest %d: the plan is %v, in %v s", guest, plan, plan.Seconds())
		}
		for ; s.Plan().Current() != nil && s.AI.Now() < began+20; s.Step() {
			last = s.Plan().Current().String()
		}
		if took := s.AI.Now() - began; last != want.last || math.Abs(took-want.seconds) > 1 {
			t.Errorf("guest %d: served by %s in %.1f s", guest, last, took)
		}
	}
	if s.Step(); s.Score() != (kitchen.Score{Miso: 1, Instant: 2, Stolen: 1}) || s.AI.Counters().Replans != 1 {
		t.Errorf("the score is %+v, after %d replans", s.Score(), s.AI.Counters().Replans)
	}
}

func TestSnapshotsReplay(t *testing.T) {
	s, twin := open(t, 1), open(t, 3)
	var saved systems.Snapshot
	for tick := range 1800 {
		if tick%7 == 0 {
			s.AI.Save(&saved)
			if err := twin.AI.Restore(&saved); err != nil {
				t.Fatal(err)
			}
		}
		s.Step()
		if twin.Step(); s.AI.Hash() != twin.AI.Hash() {
			t.Fatalf("the twin differs at tick %d", tick)
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	s := open(t, 1)
	round := func() {
		for range 1800 {
			s.Step()
		}
	}
	if allocations := allocs.Count(round); allocations != 0 {
		t.Errorf("%v allocations in three guests", allocations)
	}
}
