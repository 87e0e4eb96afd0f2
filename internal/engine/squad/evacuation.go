package squad

import (
	"errors"

	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
)

// Evacuation is a vehicle putting ashore the passengers who have lost their squad on the way.
type Evacuation struct {
	Vehicle    entity.ID
	Passengers []entity.ID
	// Landings are those that it has yet to try, of which there is always one.
	Landings []march.Landing
	// Ticket is that of the order to the first landing, if Sent.
	Ticket uint32
	Sent   bool
	// Idle is the seconds since a passenger last got off.
	Idle float64
}

// Code saves or restores the evacuation.
func (e *Evacuation) Code(c *wire.Coder) {
	wire.Int(c, &e.Vehicle)
	wire.Resize(c, &e.Passengers)
	for i := range e.Passengers {
		wire.Int(c, &e.Passengers[i])
	}
	wire.Resize(c, &e.Landings)
	for i := range e.Landings {
		e.Landings[i].Code(c)
	}
	wire.Int(c, &e.Ticket)
	c.Bool(&e.Sent)
	c.Float(&e.Idle)
	if len(e.Landings) == 0 {
		c.Fail(errors.New("a saved evacuation has no landing"))
	}
}
