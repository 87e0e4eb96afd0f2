package route

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Errand is an order of any sort.
type Errand struct {
	Order nav.Order
	// Tour is nil for an order to one goal. It is never changed, so errands may share it.
	Tour *nav.Tour
	// Either says that any one stop of the tour will do.
	Either bool
}

// Enqueue starts an errand once the route's order and those queued have ended, which may be now.
func (r *Route) Enqueue(e Errand) {
	if !r.progress.Active() {
		r.begin(e)
		return
	}
	r.openTour()
	r.tour.queue = append(r.tour.queue, e)
}

func (r *Route) begin(e Errand) {
	switch {
	case e.Tour == nil:
		r.Start(e.Order)
	case e.Either:
		r.StartNearest(e.Tour.Stops, e.Order)
	default:
		r.StartTour(*e.Tour, e.Order)
	}
}

// Queue returns the errands that follow the order. They are the route's own, and must not be changed.
func (r *Route) Queue() []Errand {
	if r.tour == nil {
		return nil
	}
	return r.tour.queue
}

// Proceed starts the next errand, and reports whether there was any.
func (r *Route) Proceed() bool {
	queue := r.Queue()
	if len(queue) == 0 {
		return false
	}
	r.begin(queue[0])
	r.tour.queue = slices.Delete(queue, 0, 1)
	return true
}

// Reissue gives the order a new ticket, and returns that.
func (r *Route) Reissue() uint32 {
	r.order.ticket++
	return r.order.ticket
}

func (r *Route) codeQueue(c *wire.Coder) {
	n := c.Len(len(r.Queue()))
	if n == 0 && r.tour == nil {
		return
	}
	r.openTour()
	r.tour.queue = slices.Grow(r.tour.queue[:0], n)[:n]
	for i := range r.tour.queue {
		r.tour.queue[i].code(c)
	}
}

func (e *Errand) code(c *wire.Coder) {
	o, tours := &e.Order, e.Tour != nil
	wire.Floats(c, &o.Goal.X, &o.Goal.Y, &o.Within, &o.Pace, &o.Coast, &o.Detour)
	wire.Int(c, &o.Target)
	wire.Int(c, &o.By)
	wire.Int(c, &o.Fight)
	wire.Flags(c, &o.Partial, &o.Wait, &o.Queued, &e.Either, &tours)
	var t nav.Tour // a copy, since errands share theirs
	if tours && !c.Reading() {
		t = *e.Tour
	}
	if tours {
		wire.Vecs(c, &t.Stops)
		wire.Int(c, &t.Repeat)
		c.Bool(&t.FromNearest)
	}
	if c.Reading() {
		e.Tour = nil
		if tours {
			e.Tour = &nav.Tour{Stops: t.Stops, Repeat: t.Repeat, FromNearest: t.FromNearest}
		}
	}
}

func (r *Route) exportQueue() (queue []saved.Errand) {
	for _, e := range r.Queue() {
		s := saved.Errand{Order: exportOrder(e.Order), Tours: e.Tour != nil}
		if t := e.Tour; t != nil {
			s.Tour = saved.Tour{Stops: slices.Clone(t.Stops), Repeat: uint8(t.Repeat), FromNearest: t.FromNearest, Either: e.Either}
		}
		queue = append(queue, s)
	}
	return queue
}

func (r *Route) importQueue(queue []saved.Errand) {
	for i := range queue {
		s := &queue[i]
		e := Errand{Order: importOrder(&s.Order), Either: s.Tour.Either}
		e.Order.Queued = true
		if s.Tours {
			e.Tour = &nav.Tour{Stops: slices.Clone(s.Tour.Stops), Repeat: nav.Repeat(s.Tour.Repeat), FromNearest: s.Tour.FromNearest}
		}
		r.openTour()
		r.tour.queue = append(r.tour.queue, e)
	}
}
