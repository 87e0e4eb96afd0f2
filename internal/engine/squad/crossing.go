package squad

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/wire"
)

// Leg is how far a member has come on a crossing.
type Leg uint8

// The legs.
const (
	Waiting Leg = iota
	Called      // to the quay
	Aboard
	Landed
	Stranded // it cannot reach the quay
)

// Phase is what a crossing's vehicle is doing.
type Phase uint8

// The phases. The three that find and plot are budgeted jobs.
const (
	Hailing Phase = iota // another squad may have the vehicle
	FindingDropOff
	FindingPickUp
	Plotting
	Sailing
	Boarding
	Unloading
	Pausing // before it tries again
)

// Crossing is a squad's use of a vehicle.
type Crossing struct {
	// Order is the one that began it, since it outlasts that while anyone is aboard.
	Order           Order
	Phase           Phase
	PickUp, DropOff march.Landing
	// Outward says that it is bound for the drop-off, and Abandoned that it is taking its passengers back.
	Outward, Abandoned bool
	// Ticket is that of the last order to the vehicle's route.
	Ticket uint32
	// Failures is how many ways in a row have not got the vehicle there.
	Failures int
	// Refuges is how many shores it has tried in vain since it was abandoned.
	Refuges int
	Dangers []geom.Vec
}

// Bound returns the landing that the vehicle is bound for, or is at.
func (x *Crossing) Bound() march.Landing {
	if x.Outward {
		return x.DropOff
	}
	return x.PickUp
}

// Count returns how many members are on a leg.
func (s *State) Count(leg Leg) (n int) {
	for i := range s.Members {
		if s.Members[i].Leg == leg {
			n++
		}
	}
	return n
}

func (x *Crossing) code(c *wire.Coder) {
	x.Order.code(c)
	wire.Int(c, &x.Phase)
	x.PickUp.Code(c)
	x.DropOff.Code(c)
	c.Bool(&x.Outward)
	c.Bool(&x.Abandoned)
	wire.Int(c, &x.Ticket)
	c.Int(&x.Failures)
	c.Int(&x.Refuges)
	wire.Vecs(c, &x.Dangers)
}
