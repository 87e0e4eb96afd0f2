package strategy

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/wire"
)

// maxAPM is the highest limit on actions per minute.
const maxAPM = 60_000

// Pace is how fast a player can act.
type Pace struct {
	// APM is the most actions in any 60 seconds, from 1 to 60,000.
	APM int
	// Burst is the most at once, and in any Burst/APM minutes, so that a minute's actions are not all spent at its
	// start. Zero means two seconds' worth.
	Burst int
	// Patience is how many seconds an order may wait before it is dropped as stale. Zero means 5.
	Patience float64
}

// Limiter holds orders back to a [Pace], and lets the most valuable through first.
type Limiter struct {
	burst               int
	burstSpan, patience clock.Time
	// times is a ring of when the last APM actions were taken, and taken counts them all.
	times   []clock.Time
	taken   int
	waiting []offer // by unit
	ranked  []int
}

type offer struct {
	Order
	since clock.Time
}

// NewLimiter returns a limiter with no orders waiting.
func NewLimiter(p Pace) (*Limiter, error) {
	switch {
	case p.APM < 1 || p.APM > maxAPM:
		return nil, fmt.Errorf("strategy: Pace.APM is %d, but must be 1 to %d", p.APM, maxAPM)
	case p.Burst < 0 || p.Burst > p.APM:
		return nil, fmt.Errorf("strategy: Pace.Burst is %d, but must be 0 to the APM of %d", p.Burst, p.APM)
	case !(p.Patience >= 0):
		return nil, fmt.Errorf("strategy: Pace.Patience is %v, but must be 0 or more", p.Patience)
	}
	burst := cmp.Or(p.Burst, max(p.APM/30, 1))
	return &Limiter{
		burst: burst, burstSpan: clock.Seconds(60 * float64(burst) / float64(p.APM)),
		patience: clock.Seconds(cmp.Or(p.Patience, 5)), times: make([]clock.Time, p.APM),
	}, nil
}

func (l *Limiter) find(unit ID) (int, bool) {
	return slices.BinarySearchFunc(l.waiting, unit, func(o offer, unit ID) int { return cmp.Compare(o.Unit, unit) })
}

// Offer puts an order in line, in place of any that waits for the same unit.
func (l *Limiter) Offer(o Order, now float64) {
	i, found := l.find(o.Unit)
	if !found {
		l.waiting = slices.Insert(l.waiting, i, offer{})
	}
	l.waiting[i] = offer{o, clock.Seconds(now)}
}

// Waiting returns the order that waits for a unit, if there is one.
func (l *Limiter) Waiting(unit ID) (Order, bool) {
	if i, found := l.find(unit); found {
		return l.waiting[i].Order, true
	}
	return Order{}, false
}

// Cancel drops the order that waits for a unit, if there is one.
func (l *Limiter) Cancel(unit ID) {
	if i, found := l.find(unit); found {
		l.waiting = slices.Delete(l.waiting, i, i+1)
	}
}

// Actions returns how many orders have been obeyed.
func (l *Limiter) Actions() int { return l.taken }

// Issue hands the game as many orders as the pace allows: the most valuable first, then the oldest, then by unit.
// An order that obey refuses, as for a unit that has died, is dropped and costs no action. obey must not use the
// limiter. Issue returns its cost in work units.
func (l *Limiter) Issue(now float64, obey func(Order) bool) (units int) {
	t := clock.Seconds(now)
	l.waiting = slices.DeleteFunc(l.waiting, func(o offer) bool { return t-o.since > l.patience })
	if !l.allows(t) {
		return 1 + len(l.waiting)/4
	}
	l.ranked = l.ranked[:0]
	for i := range l.waiting {
		l.ranked = append(l.ranked, i)
	}
	slices.SortFunc(l.ranked, func(i, j int) int {
		a, b := &l.waiting[i], &l.waiting[j]
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.since, b.since), i-j)
	})
	const gone = -1 << 63
	for _, i := range l.ranked {
		if !l.allows(t) {
			break
		}
		l.waiting[i].since = gone
		if obey(l.waiting[i].Order) {
			l.times[l.taken%len(l.times)] = t
			l.taken++
		}
	}
	l.waiting = slices.DeleteFunc(l.waiting, func(o offer) bool { return o.since == gone })
	return 1 + len(l.ranked)*bits.Len(uint(len(l.ranked)))
}

func (l *Limiter) allows(t clock.Time) bool {
	clearOf := func(actions int, span clock.Time) bool {
		return l.taken < actions || t-l.times[(l.taken-actions)%len(l.times)] >= span
	}
	return clearOf(l.burst, l.burstSpan) && clearOf(len(l.times), clock.Seconds(60))
}

// Code saves or restores the waiting orders and the last minute's actions.
func (l *Limiter) Code(c *wire.Coder) {
	apm := len(l.times)
	c.Int(&apm)
	c.Int(&l.taken)
	if apm != len(l.times) || l.taken < 0 {
		l.taken = 0
		c.Fail(errors.New("a saved limiter has another APM"))
		return
	}
	for i := range min(l.taken, apm) {
		wire.Int(c, &l.times[i])
	}
	wire.Resize(c, &l.waiting)
	for i := range l.waiting {
		l.waiting[i].Code(c)
		wire.Int(c, &l.waiting[i].since)
	}
}
