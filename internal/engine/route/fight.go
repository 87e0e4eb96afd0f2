package route

import (
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
)

// Fights reports whether the route is Waiting because its walker is engaged or holds its position. No review ends that.
func (r *Route) Fights() bool { return r.cause == nav.Engaged || r.cause == nav.Holding }

// Holds reports whether the order is to hold its position.
func (r *Route) Holds() bool { return r.cause == nav.Holding }

// Engage sets the order aside for a fight, until [Route.Retry]. An order that has ended is then carried out again.
func (r *Route) Engage(foe entity.ID, at nav.Tile) {
	r.finish(nav.Waiting)
	r.cause, r.mark, r.planned = nav.Engaged, uint64(foe), pointAt(tilemath.Center(at))
}

func (r *Route) hold() {
	r.finish(nav.Waiting)
	r.cause, r.mark, r.planned = nav.Holding, 0, point{}
}

// outwaits reports whether an attack waits for bodies that are in its way. They are likely to be friends in a fight.
func (r *Route) outwaits(cause nav.Cause) bool {
	return r.Fight() == nav.Attack && (cause == nav.Blocked || cause == nav.Jammed)
}
