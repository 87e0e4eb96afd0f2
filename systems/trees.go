package systems

import (
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/planner/bt"
)

// trees is the Services and the Trees systems. Each runs parallel-safe trees on the workers, and then the
// others in agent order.
type trees struct {
	ai          *AI
	ticking     bool        // or else serving
	serialIsDue atomic.Bool // spares a frame without serial trees the second pass
	visit       func(worker, lo, hi int)
}

func (tr *trees) init(ai *AI) { tr.ai, tr.visit = ai, tr.visitSlots }

func (tr *trees) tick() {
	if tr.ai.vocabulary.flocks {
		tr.ai.senses.survey()
	}
	tr.run(true)
}

func (tr *trees) serve() { tr.run(false) }

func (tr *trees) deadlines() []clock.Time {
	if tr.ticking {
		return tr.ai.table.wake.At
	}
	return tr.ai.table.serveAt
}

func (tr *trees) run(ticking bool) {
	ai, t := tr.ai, &tr.ai.table
	tr.ticking = ticking
	ai.each(tr.visit)
	if !tr.serialIsDue.Swap(false) {
		return
	}
	a := ai.serialActor()
	for _, e := range t.order {
		if slot := e.Slot(); tr.deadlines()[slot] <= ai.now && t.flags[slot]&serialTree != 0 {
			tr.visitSlot(a, slot)
			t.classify(slot) // it may have left the filling or the version that made it serial
		}
	}
}

func (tr *trees) visitSlots(worker, lo, hi int) {
	a, now := tr.ai.actors[worker], tr.ai.now
	defer a.blame()
	a.parallel, a.runner.Now = true, now
	t, serial, dense := &tr.ai.table, false, false
	var room [grain]int32
	for ; lo < hi; lo += grain {
		deadlines := tr.deadlines()[lo:min(lo+grain, hi)]
		flags, due := t.flags[lo:][:len(deadlines)], room[:0]
		for i := firstDue(deadlines, 0, now); i < len(deadlines); i = firstDue(deadlines, i+1, now) {
			switch {
			case flags[i]&serialTree != 0:
				serial = true
			case dense:
				tr.visitSlot(a, lo+i)
			default:
				due = append(due, int32(lo+i))
			}
		}
		if len(due) < grain/4 {
			t.fetchThinkers(due)
		} else {
			dense = true // the processor foresees such a run by itself
		}
		for _, slot := range due {
			tr.visitSlot(a, int(slot))
		}
	}
	if serial {
		tr.serialIsDue.Store(true)
	}
}

// firstDue returns the next index whose deadline has come, or the length. It is a loop of its own to stay in registers.
func firstDue(deadlines []clock.Time, i int, now clock.Time) int {
	for uint(i) < uint(len(deadlines)) && deadlines[i] > now {
		i++
	}
	return i
}

// fetchThinkers prefetches in three stages, since each holds the next's pointers.
func (t *Table) fetchThinkers(slots []int32) {
	for _, slot := range slots {
		prefetch.Value(&t.rows[slot])
		prefetch.Two(&t.ids[slot], &t.wake.Writes[slot])
		prefetch.Two(&t.position[slot], &t.flags[slot])
	}
	for _, slot := range slots {
		prefetch.Value(t.rows[slot].Blackboard)
		prefetch.Value(t.rows[slot].cursor)
	}
	for _, slot := range slots {
		if c := t.rows[slot].cursor; c != nil {
			c.Prefetch()
		}
	}
}

func (tr *trees) visitSlot(a *Actor, slot int) {
	t := &tr.ai.table
	e, r, f := t.ids[slot], &t.rows[slot], t.flags[slot]
	if e == 0 || r.cursor == nil {
		t.wake.At[slot], t.serveAt[slot] = clock.Never, clock.Never
		return
	}
	if f&rebound != 0 {
		return // its components have moved in mid-frame, and the next sync will see to it
	}
	a.become(e, r)
	if a.thinking = true; !tr.ticking {
		tr.serveSlot(a, slot)
		return
	}
	if f&holding != 0 {
		t.releaseHold(slot)
	}
	if r.putOff != 0 {
		a.delta, r.putOff = (tr.ai.now - r.putOff).Seconds(), 0
	}
	status := a.runner.Tick(r.cursor)
	a.counters.Ticks++
	t.wake.At[slot] = a.runner.WakeAt

	// Most ticks only go on with a task, and leave nothing else to see to.
	const reduced = 7 << levelShift
	if r = &t.rows[slot]; status != bt.Running || t.flags[slot]&(holding|reduced) != 0 || a.runner.ServeAt != clock.Never ||
		a.lent || a.delta != 0 || t.reach[slot] == ofNobody && !a.runner.Board.Linked() {
		tr.conclude(a, slot, status)
		return
	}
	r.rand, a.acting, a.thinking = a.rand, false, false
}

func (tr *trees) serveSlot(a *Actor, slot int) {
	t := &tr.ai.table
	a.runner.Serve(t.rows[slot].cursor)
	a.retire()
	t.serveAt[slot] = max(a.runner.ServeAt, tr.ai.detail.nextThought(a.entity))
}

// conclude follows a tick.
func (tr *trees) conclude(a *Actor, slot int, status bt.Status) {
	t := &tr.ai.table
	if a.retire(); t.flags[slot]&holding != 0 {
		t.wake.At[slot] = 0
	} else if t.flags[slot].level() > 0 {
		tr.ai.detail.putOff(a.entity)
	}
	t.serveAt[slot] = min(t.serveAt[slot], a.runner.ServeAt)
	switch status {
	case bt.Success:
		a.report(TreeSucceeded, a.entity)
	case bt.Failure:
		a.report(TreeFailed, a.entity)
	}
}

// abort interrupts an agent's tree, if it has one. The agent may have left.
func (ai *AI) abort(e Entity) {
	if r := &ai.table.rows[e.Slot()]; r.cursor != nil && !ai.undoing {
		a := ai.serialActor()
		a.become(e, r)
		a.thinking = true
		a.runner.Abort(r.cursor)
		a.retire()
		ai.table.releaseHold(e.Slot())
	}
}

// signal wakes the tasks that wait for an agent's route or query.
func (ai *AI) signal(slot int) {
	if c := ai.table.rows[slot].cursor; c != nil {
		c.Signal()
		ai.table.wake.At[slot] = 0
	}
}
