package budget_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/wire"
)

func (r *rig) expectSlots(want ...int) {
	r.t.Helper()
	var got []int
	for _, d := range r.log {
		got = append(got, d.who.Slot())
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("delivered %v, want %v", got, want)
	}
}

func TestOrderIsPriorityThenAgeThenAgent(t *testing.T) {
	r := newRig(t, 1, 1)
	c := r.lanes[0]
	c.ask(agent(9), 100, 0)
	r.Begin(0)
	for _, slot := range []int{4, 2, 5, 1, 3} {
		c.ask(agent(slot), 100, map[int]int{1: -1, 5: 1}[slot])
	}
	c.ask(agent(9), 100, 0) // keeps its place
	if c.Backlog() != 6 {
		t.Errorf("the backlog is %d, want 6", c.Backlog())
	}
	for range 6 {
		r.step(100)
	}
	r.expectSlots(5, 9, 2, 3, 4, 1)
	if want := []int{0, 1, 0, 2, 1, 1, 1, 0}; !slices.Equal(c.Waits[:len(want)], want) {
		t.Errorf("the waits are %v, want %v", c.Waits[:len(want)], want)
	}
}

func TestUrgentJobOvertakesThoseSeated(t *testing.T) {
	r := newRig(t, 1, 1)
	for slot := range 100 {
		r.lanes[0].ask(agent(slot), 1000, 0)
	}
	r.step(1000)
	r.lanes[0].ask(agent(150), 1000, 1)
	r.step(1000)
	r.expectSlots(0, 150)
}

func TestNobodyStarves(t *testing.T) {
	for _, lane := range []int{0, 1} {
		r := newRig(t, 2, 1)
		r.lanes[lane].ask(agent(0), 20000, -3)
		for !slices.ContainsFunc(r.log, func(d delivery) bool { return d.who == agent(0) }) {
			if r.frame == 200 {
				t.Fatalf("a long job of low priority starves in lane %d", lane)
			}
			for _, c := range r.lanes {
				for slot := 1; slot < 50; slot++ {
					if j := c.bySlot[slot]; !j.asked && !j.seated {
						c.ask(agent(slot), 500, 3)
					}
				}
			}
			r.step(3000)
		}
	}
}

func TestBusyLanesSpendTheBudgetAndShareIt(t *testing.T) {
	for _, units := range []int{100, 3000, 10_000, 200_000} {
		r := newRig(t, 3, 1)
		for _, c := range r.lanes {
			for slot := range agents {
				c.ask(agent(slot), 1+units/3+slot, 0)
			}
		}
		for range 150 {
			// Each job of a lane's last round may overshoot.
			if spent := r.step(units); spent < units || spent >= units+3*stride*min(1+units/2048, budget.Seats) {
				t.Fatalf("frame %d spent %d of %d", r.frame, spent, units)
			}
		}
		var delivered [3]int
		for _, d := range r.log {
			delivered[d.lane]++
		}
		if 2*slices.Max(delivered[:]) > 3*slices.Min(delivered[:]) {
			t.Errorf("with %d units, like lanes delivered %v", units, delivered)
		}
	}
}

func TestIdleLanesLeaveMostOfTheBudget(t *testing.T) {
	for lane := range 3 {
		r := newRig(t, 3, 1)
		r.lanes[lane].ask(agent(1), 1e6, 0)
		if spent := r.step(100_000); spent < 95_000 {
			t.Errorf("lane %d alone spent %d of 100,000", lane, spent)
		}
	}
}

func TestAnyBudgetMakesProgress(t *testing.T) {
	for _, units := range []int{-5, 0, 1, math.MaxInt} {
		r := newRig(t, 2, 1)
		r.lanes[0].ask(agent(1), stride, 0)
		r.lanes[1].ask(agent(2), stride, 0)
		r.step(units)
		r.expectSlots(1, 2)
	}
}

func TestWithdrawnJobsAreDropped(t *testing.T) {
	r := newRig(t, 1, 1)
	c := r.lanes[0]
	for slot := 1; slot <= 40; slot++ {
		c.ask(agent(slot), 5000, 0)
	}
	r.step(100)
	for slot := 3; slot < 40; slot++ { // some are seated, and some queued
		c.withdraw(slot)
	}
	c.ask(agent(1), 9000, 0)            // replaces one under way
	c.ask(entity.New(500, 40), 7000, 0) // succeeds an agent that is queued
	if spent := r.step(1e6); spent != 21000 || c.Backlog() != 0 {
		t.Errorf("spent %d, leaving %d jobs", spent, c.Backlog())
	}
	r.expectSlots(2, 40, 1)
}

func TestSerialJobMayWithdrawOthers(t *testing.T) {
	r := newRig(t, 1, 2)
	c := r.lanes[0]
	for slot, units := range map[int]int{0: 100, 1: 100, 2: 9000, 3: 9000, 7: 100} {
		c.ask(agent(slot), units, 0)
	}
	c.meddle = func() {
		for _, slot := range []int{1, 2, 7} {
			c.withdraw(slot)
		}
	}
	r.step(1e6)
	r.expectSlots(0, 3)
}

func TestScheduleIsTheSameForAnyWorkers(t *testing.T) {
	var want *rig
	for _, workers := range []int{1, 2, 5} {
		r := newRig(t, 3, workers)
		for range 500 {
			r.churn()
		}
		r.workers.Close()
		if want == nil {
			want = r
		}
		if len(r.log) < 2000 || !slices.Equal(r.log, want.log) || !bytes.Equal(r.saved(), want.saved()) {
			t.Errorf("%d workers make %d deliveries, which differ from one's or are too few", workers, len(r.log))
		}
	}
}

func TestRestoredSchedulerGoesOnAlike(t *testing.T) {
	r, restored := newRig(t, 3, 1), newRig(t, 3, 1)
	for range 100 {
		c := wire.Reader(r.saved())
		if restored.Code(&c); c.Err() != nil {
			t.Fatal(c.Err())
		}
		restored.frame, restored.log, r.log = r.frame, nil, nil
		for i, c := range r.lanes {
			restored.lanes[i].bySlot, restored.lanes[i].seats = c.bySlot, c.seats
		}
		for range 5 {
			r.churn()
			restored.churn()
		}
		if !slices.Equal(restored.log, r.log) || !bytes.Equal(restored.saved(), r.saved()) {
			t.Fatalf("by frame %d it delivered %v, want %v", r.frame, restored.log, r.log)
		}
		restored.churn() // the next restore must undo this
	}
}

func TestDamagedSeatIsRefused(t *testing.T) {
	r := newRig(t, 1, 1)
	r.lanes[0].ask(agent(1), 5000, 0)
	r.step(100)
	for _, seat := range []byte{1, 2, 100} { // -1, 1 and 50 as varints
		damaged, restored := r.saved(), newRig(t, 1, 1)
		damaged[len(damaged)-3] = seat
		c := wire.Reader(damaged)
		if restored.Code(&c); c.Err() == nil || restored.lanes[0].Backlog() != 0 {
			t.Errorf("seat byte %d is accepted", seat)
		}
	}
}

func TestFittedLanesAllocateNothing(t *testing.T) {
	r := newRig(t, 3, 2)
	r.log = make([]delivery, 0, 10000)
	if n := allocs.Count(func() {
		for range 200 {
			r.churn()
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
