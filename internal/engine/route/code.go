package route

import (
	"errors"

	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Prefetch asks the processor for the memory that Code will need.
func (r *Route) Prefetch() {
	if len(r.path) > len(r.own) {
		prefetch.Slice(r.path)
	}
}

// Code saves or restores the route.
func (r *Route) Code(c *wire.Coder, store *Store) {
	wire.Plain(c, r.Leg)
	wire.Plain(c, &r.status)
	c.Word(&r.mark)
	r.codeOrder(c)
	stops, _ := r.Tour()
	sound, touring := true, len(stops)+len(r.Queue()) > 0
	c.Bool(&touring)
	if touring {
		sound = r.codeTour(c)
		r.codeQueue(c)
	} else if r.tour != nil {
		r.clearTour()
		r.tour.queue = r.tour.queue[:0]
	}
	if n := c.Len(len(r.path)); c.Reading() && n != len(r.path) {
		r.resize(n, store)
	}
	wire.Plains(c, r.path)
	if !c.Reading() {
		return
	}
	if !sound || r.progress > nav.Waiting || r.next < 0 || int(r.next) > len(r.path) {
		c.Fail(errors.New("a saved route is damaged"))
		r.Stop()
	}
	r.riding = r.riding && r.progress == nav.Moving
}
