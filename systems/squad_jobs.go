package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/march"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// dangerToll is how many tiles of travel it is worth to miss one that is near an enemy.
const dangerToll = 16

// squadJobs is the budget's view of the squads: their searches, and their surveys for landings.
type squadJobs struct {
	*squads
	lane  *budget.Lane
	seats [budget.Seats]squadSeat
}

type squadSeat struct {
	searchSeat
	surveying       bool
	survey          march.Survey
	riders, vehicle march.Party
}

func (j *squadJobs) ask(s *squad.State) {
	s.Job = squad.Asked
	j.lane.Ask(s.Head, int(j.head(s).Agent.Priority))
}

func (j *squadJobs) state(who Entity, job squad.Job) *squad.State {
	if t := &j.ai.table; t.Alive(who) && t.rows[who.Slot()].squad != nil && t.rows[who.Slot()].squad.Job == job {
		return t.rows[who.Slot()].squad
	}
	return nil
}

func (j *squadJobs) Wanted(_ int, who Entity) bool {
	s := j.state(who, squad.Begun)
	if s != nil && j.head(s) == nil {
		s.Job = squad.NoJob // it asks again once it is whole
	}
	return s != nil && s.Job == squad.Begun
}

func (j *squadJobs) Seat(seat int, who Entity) (ok, serial bool) {
	s, grid, at := j.state(who, squad.Asked), j.ai.config.Grid, &j.seats[seat]
	if s == nil {
		return false, false
	}
	x := &s.Crossing
	if s.Job, at.surveying = squad.NoJob, false; j.head(s) == nil || s.Stage == squad.Ferrying && !j.ai.table.Alive(x.Order.Other) {
		return false, false
	}
	if s.Job = squad.Begun; s.Stage != squad.Ferrying {
		width := s.March.Width()
		if s.Sought = s.Order.Goal; s.Narrow {
			width = 0
		}
		j.ai.routes.searches.begin(&at.searchSeat, march.Widen(grid, s.Layout.Mover, width, s.Anchor, s.Order.Goal), true)
		return true, false
	}
	vehicle := march.Party{Mover: j.ai.routes.mover(x.Order.Other), At: j.ai.table.Position(x.Order.Other)}
	if at.surveying = x.Phase != squad.Plotting; at.surveying {
		at.survey, at.vehicle, at.riders = march.Survey{}, vehicle, march.Party{Mover: s.Layout.Mover, At: j.shore(s)}
		return true, false
	}
	request := march.Widen(grid, vehicle.Mover, 0, vehicle.At, x.Bound().Berth)
	if len(x.Dangers) > 0 {
		request.Detour = dangerToll
	}
	j.ai.routes.searches.begin(&at.searchSeat, request, false)
	return true, len(x.Dangers) > 0
}

func (j *squadJobs) Run(_, seat int, who Entity, grant int) (spent int, done bool) {
	s, grid, at := j.ai.table.rows[who.Slot()].squad, j.ai.config.Grid, &j.seats[seat]
	if s.Stage != squad.Ferrying {
		return at.run(grid, grant)
	}
	x, wary := &s.Crossing, j.wary(s)
	if at.surveying {
		spent, at.status = at.survey.Work(grid, at.riders, at.vehicle, x.Dangers, wary, grant)
		return max(spent, 1), at.status != nav.Searching
	}
	// The tiles near enemies are held only while this search runs, so that no other goes round them.
	marked := markDangers(grid, x.Dangers, wary, grid.Hold)
	spent, done = at.run(grid, grant)
	markDangers(grid, x.Dangers, wary, grid.Release)
	return spent + marked, done
}

func markDangers(grid *nav.Grid, dangers []geom.Vec, radius float64, mark func(nav.Tile)) (marked int) {
	reach := int(radius/grid.TileSize()) + 1
	for _, danger := range dangers {
		middle := grid.TileAt(danger)
		for y := middle.Y - reach; y <= middle.Y+reach; y++ {
			for x := middle.X - reach; x <= middle.X+reach; x++ {
				if t := (nav.Tile{X: x, Y: y}); grid.Center(t).Sub(danger).LenSq() < radius*radius {
					mark(t)
					marked++
				}
			}
		}
	}
	return marked
}

func (j *squadJobs) Deliver(seat int, who Entity) {
	s, at := j.ai.table.rows[who.Slot()].squad, &j.seats[seat]
	switch s.Job = squad.NoJob; {
	case s.Stage != squad.Ferrying:
		j.takePath(s, at.status, at.path)
	case at.status != nav.Found:
		j.balk(s)
	case at.surveying:
		j.takeLanding(s, at.survey.Best)
	default:
		j.sail(s, at.path)
	}
}

func (j *squadJobs) code(c *wire.Coder) {
	for seat := range j.seats {
		if !j.lane.Taken(seat) {
			continue
		}
		at := &j.seats[seat]
		if c.Bool(&at.surveying); !at.surveying {
			j.ai.routes.searches.codeSeat(c, &at.searchSeat)
			continue
		}
		at.survey.Code(c)
		for _, p := range [...]*march.Party{&at.riders, &at.vehicle} {
			p.Mover.Code(c)
			c.Vec(&p.At)
		}
	}
}
