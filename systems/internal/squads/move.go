package squads

import (
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Renumber has the searches and the surveys begin again after a move of the grid. All else is in the game's units.
func (sq *System) Renumber(nav.Tile) {
	sq.jobs.lane.Reseat(func(seat int, who table.Entity) bool {
		if s := sq.jobs.state(who, squad.Begun); s != nil {
			s.Job = squad.Asked
		}
		upsets := sq.jobs.seats[seat].Upsets
		ok, _ := sq.jobs.Seat(seat, who)
		sq.jobs.seats[seat].Upsets = upsets + 1
		return ok
	})
}
