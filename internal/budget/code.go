package budget

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

func (r *request) code(c *wire.Coder) {
	wire.Int(c, &r.who)
	wire.Int(c, &r.rank)
	wire.Int(c, &r.since)
}

// sound reports whether each job has a seat of its own, and none was asked for in the future.
func (l *Lane) sound() bool {
	early := func(r request) bool { return r.since < 0 || r.since > l.scheduler.frame }
	var taken uint32
	for _, j := range l.seated {
		if early(j.request) {
			return false
		}
		taken |= 1 << uint(j.seat)
	}
	return taken == l.taken && bits.OnesCount32(taken) == len(l.seated) && !slices.ContainsFunc(l.queue, early)
}

func (l *Lane) code(c *wire.Coder) {
	wire.Int(c, &l.held)
	wire.Int(c, &l.spent)
	for i := range l.Waits {
		wire.Int(c, &l.Waits[i])
	}
	wire.Resize(c, (*[]request)(&l.queue))
	for i := range l.queue {
		l.queue[i].code(c)
	}
	wire.Resize(c, &l.seated)
	for i := range l.seated {
		j := &l.seated[i]
		j.code(c)
		wire.Int(c, &j.seat)
		c.Bool(&j.serial)
	}
	wire.Int(c, &l.taken)
	if c.Reading() {
		if !l.sound() {
			c.Fail(errors.New("a saved queue of jobs is damaged"))
		}
		if c.Err() != nil {
			l.queue, l.seated, l.taken = l.queue[:0], l.seated[:0], 0
		}
		clear(l.queued)
		for _, r := range l.queue {
			l.cover(r.who.Slot() + 1)
			// A slot's earlier agent may be queued too. Marks grow with serial numbers, but for wrapping round.
			if at := &l.queued[r.who.Slot()]; *at == 0 || int32(mark(r.who)-*at) > 0 {
				*at = mark(r.who)
			}
		}
	}
}
