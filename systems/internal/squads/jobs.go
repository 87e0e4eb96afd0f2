package squads

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// dangerToll is how many tiles of travel it is worth to miss one that is near an enemy.
const dangerToll = 16

// A squad sets off on a draft once its search has taken so many units.
const draftAfter = 60_000

// trackUnits is for laying the first stretch of a march along the path that has been found.
const trackUnits = 2000

// jobs is the budget's view of the squads: their searches, and their surveys for landings.
type jobs struct {
	system *System
	lane   *budget.Lane
	seats  [budget.Seats]seat
}

type seat struct {
	route.Finder
	bettering       bool // the draft on which the squad marches
	surveying       bool
	survey          march.Survey
	riders, vehicle march.Party
}

func (j *jobs) ask(s *squad.State) {
	s.Job = squad.Asked
	j.lane.Ask(s.Head, int(j.system.Agent(s.Head.Slot()).Priority))
}

func (j *jobs) state(who table.Entity, job squad.Job) *squad.State {
	if j.system.Alive(who) && paged.Get(&j.system.Squads, who.Slot()) != nil && paged.Get(&j.system.Squads, who.Slot()).Job == job {
		return paged.Get(&j.system.Squads, who.Slot())
	}
	return nil
}

func (j *jobs) Wanted(seat int, who table.Entity) bool {
	s := j.state(who, squad.Begun)
	if s != nil && j.system.head(s) == nil {
		s.Job = squad.NoJob // it asks again once it is whole
	}
	if at := &j.seats[seat]; s != nil && at.bettering && (s.Sought != s.Order.Goal || at.Hounded()) {
		s.Job = squad.NoJob
	}
	return s != nil && s.Job == squad.Begun
}

func (j *jobs) Seat(seat int, who table.Entity) (ok, serial bool) {
	s, grid, at := j.state(who, squad.Asked), j.system.Grid, &j.seats[seat]
	if s == nil {
		return false, false
	}
	x := &s.Crossing
	s.Job, at.surveying, at.bettering = squad.NoJob, false, false
	if j.system.head(s) == nil || s.Stage == squad.Ferrying && !j.system.Alive(x.Order.Other) {
		return false, false
	}
	if s.Stage != squad.Ferrying {
		return j.beginMarch(s, at), false
	}
	s.Job = squad.Begun
	vehicle := march.Party{Mover: j.system.Mover(x.Order.Other), At: j.system.where(x.Order.Other)}
	at.surveying = x.Phase != squad.Plotting
	if at.surveying {
		at.survey, at.vehicle, at.riders = march.Survey{}, vehicle, march.Party{Mover: s.Layout.Mover, At: j.system.shore(s)}
		return true, false
	}
	request, _ := march.Widen(grid, vehicle.Mover, 0, vehicle.At, x.Bound().Berth, nil)
	if len(x.Dangers) > 0 {
		request.Detour = dangerToll
	}
	at.Begin(&j.system.Zones, request, false, route.Endless, false)
	return true, len(x.Dangers) > 0
}

// beginMarch returns false while the map for the squad's width is being built. The squad then asks again.
func (j *jobs) beginMarch(s *squad.State, at *seat) bool {
	layers, width := &j.system.Layers, s.March.Width()
	if s.Narrow {
		width = 0
	}
	labelled := func(m nav.Mover) bool { return layers.Need(m, route.Labelled) }
	request, ok := march.Widen(j.system.Grid, s.Layout.Mover, width, s.Anchor, s.Order.Goal, labelled)
	if !ok || !layers.Need(request.Mover, route.Searchable) {
		return false
	}
	byZones, allowance := layers.NeedZones(request), route.Endless
	at.bettering = s.Stage == squad.Marching && s.Sought == s.Order.Goal
	if !byZones && !at.bettering {
		allowance = draftAfter
	}
	s.Job, s.Sought = squad.Begun, s.Order.Goal
	at.Begin(&j.system.Zones, request, byZones, allowance, true)
	return true
}

// Outdone has a squad that has marched on while its path was sought look for the way from there to that path.
func (j *jobs) Outdone(seat int, who table.Entity) bool {
	const behind = 4 // tiles
	s, grid, at := paged.Get(&j.system.Squads, who.Slot()), j.system.Grid, &j.seats[seat]
	if !at.bettering || at.Status != nav.Found {
		return false
	}
	at.bettering = false
	layer := at.Layer(grid)
	from, ok := layer.Nearest(s.Anchor, nav.MaxRadius)
	if !ok || layer.Center(at.Path[0].To).Dist(s.Anchor) < behind*grid.TileSize() || !layer.Connected(from, at.Request().To) {
		return false
	}
	at.Rejoin(from)
	return true
}

func (j *jobs) Run(_, seat int, who table.Entity, grant int) (spent int, done bool) {
	s, grid, at := paged.Get(&j.system.Squads, who.Slot()), j.system.Grid, &j.seats[seat]
	if s.Stage != squad.Ferrying {
		spent, done = at.Work(grid, grant)
		if done {
			spent += trackUnits
		}
		return spent, done
	}
	x, wary := &s.Crossing, j.system.wary(s)
	if at.surveying {
		spent, at.Status = at.survey.Work(grid, at.riders, at.vehicle, x.Dangers, wary, grant)
		return max(spent, 1), at.Status != nav.Searching
	}
	// The tiles near enemies are held only while this search runs, so that no other goes round them.
	marked := markDangers(grid, x.Dangers, wary, grid.Hold)
	spent, done = at.Work(grid, grant)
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

func (j *jobs) Deliver(seat int, who table.Entity) {
	s, at := paged.Get(&j.system.Squads, who.Slot()), &j.seats[seat]
	s.Job = squad.NoJob
	switch {
	case s.Stage != squad.Ferrying:
		j.system.takePath(s, at.Status, at.Layer(j.system.Grid), at.Path)
		if at.Draft && s.Stage == squad.Marching && s.Job == squad.NoJob {
			j.ask(s)
		}
	case at.Status != nav.Found:
		j.system.balk(s)
	case at.surveying:
		j.system.takeLanding(s, at.survey.Best)
	default:
		j.system.sail(s, at.Layer(j.system.Grid), at.Path)
	}
}

func (j *jobs) code(c *wire.Coder) {
	for seat := range j.seats {
		if !j.lane.Taken(seat) {
			continue
		}
		at := &j.seats[seat]
		wire.Flags(c, &at.surveying, &at.bettering)
		if !at.surveying {
			at.Code(c, &j.system.Zones)
			continue
		}
		at.survey.Code(c)
		for _, p := range [...]*march.Party{&at.riders, &at.vehicle} {
			p.Mover.Code(c)
			c.Vec(&p.At)
		}
	}
}
