package route

import (
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Code saves or restores the route.
func (r *Route) Code(c *wire.Coder, store *Store) {
	wire.Bytes(c, &r.fooled, (*uint8)(&r.progress), (*uint8)(&r.search), (*uint8)(&r.verdict), (*uint8)(&r.class), (*uint8)(&r.cause), (*uint8)(&r.burial))
	wire.Flags(c, &r.recheck, &r.veering, &r.leaping, &r.moved, &r.leftwards, &r.cut, &r.short, &r.ranged)
	wire.Flags(c, &r.riding, &r.thorough, &r.waiting, &r.settled, &r.locked)
	wire.Int(c, &r.strikes)
	wire.Int(c, &r.stream)
	c.Word(&r.mark)
	wire.Int(c, &r.order.ticket)
	wire.Int(c, &r.field)
	wire.Int(c, &r.next)
	wire.Int(c, &r.link)
	wire.Singles(c, &r.radius, &r.timer, &r.stalled, &r.gained, &r.reachSq, &r.end.x, &r.end.y, &r.planned.x, &r.planned.y)
	wire.Singles(c, &r.ahead.x, &r.ahead.y, &r.corner)
	r.codeOrder(c)
	sound := r.codeTour(c)
	r.codeQueue(c)
	if n := c.Len(len(r.path)); c.Reading() {
		r.resize(n, store)
	}
	for i := range r.path {
		w := &r.path[i]
		packed := uint64(w.x) | uint64(w.y)<<16 | uint64(w.toll)<<32
		c.Word(&packed)
		if c.Reading() {
			*w = Waypoint{uint16(packed), uint16(packed >> 16), toll(packed >> 32)}
		}
	}
	if !c.Reading() {
		return
	}
	if !sound || r.progress > nav.Waiting || r.next < 0 || int(r.next) > len(r.path) {
		c.Fail(errors.New("a saved route is damaged"))
		r.Stop()
	}
	r.riding = r.riding && r.progress == nav.Moving
}
