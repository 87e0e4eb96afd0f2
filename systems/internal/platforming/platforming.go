// Package platforming is the pilot of agents that are seen from the side. It finds their ways, plays those through
// their Intents, and moves the ones that the game does not.
package platforming

import (
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

var errSquads = errors.New("squads and Surround cannot move an agent that is seen from the side: use MoveTo")

// settings are those of a way of moving.
type settings struct{ nav.SideView }

// Define adds a way of moving. What is wrong only for some size of tile is found by [System.Build].
func Define(v *table.Vocabulary, name string, view nav.SideView) (components.Movement, error) {
	if err := sideview.CheckSettings(view); err != nil {
		return 0, fmt.Errorf("side view %q: %w", name, err)
	}
	if view.JumpButton == 0 {
		view.JumpButton = 1
	}
	return v.DefineMovement(name, &settings{view})
}

func (s *settings) Digest() uint64 { return xxhash.Sum64String(fmt.Sprintf("%+v", s.SideView)) }

// Bulk returns the defaults of an Agent's Radius and Speed.
func (s *settings) Bulk(tile float64) (radius, speed float64) {
	width, speed := sideview.WidthAndSpeed(s.SideView, tile)
	return width / 2, speed
}

func (s *settings) ToMiddle() geom.Vec { return s.Offset }

// kind is a way of moving on this AI's grid.
type kind struct {
	*sideview.Graph
	*settings
}

// System is the pilot.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Gamepads
	*table.Walkers

	step     float64 // of a frame at the usual time scale
	substep  float64 // of the bodies that this system moves, in this frame
	later    bool    // than the first substep
	kinds    []*kind // by Movement; nil for another pilot's
	inUse    bool    // some kind is not
	faults   error   // of those that were defined before the system was made
	agents   paged.Column[agent]
	paths    sideview.Store
	scratch  []scratch // by worker
	searches *searches
	repairs  repairs

	// What a step has left for the calling goroutine: a request for a path, or a warp out of trouble.
	requests table.Queue[struct{}]
	warps    table.Queue[geom.Vec]

	squadded atomic.Bool // a squad has tried to move one of its agents
	edited   *kind       // whose edit is being noticed
	edits    []nav.Area

	drive, move, notice func(worker, lo, hi int)
}

type scratch struct {
	legs   []sideview.Leg
	points []geom.Vec
	ways   []*ways
	memory wayMemory
}

// New returns the system, for frames of so many seconds.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, gamepads *table.Gamepads, walkers *table.Walkers,
	step float64,
) *System {
	s := &System{Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: gamepads, Walkers: walkers, step: step}
	s.kinds = []*kind{nil}
	s.drive = func(worker, lo, hi int) { s.each(worker, lo, hi, (*System).driveFrame) }
	s.move = func(worker, lo, hi int) { s.each(worker, lo, hi, (*System).moveFrame) }
	s.notice = func(worker, lo, hi int) { s.each(worker, lo, hi, (*System).noticeEdit) }
	s.faults = s.learnKinds()
	return s
}

// Build makes the whole graph of each way of moving that has been defined, or says what is wrong with them.
func (s *System) Build() error {
	for _, k := range s.kinds {
		if k != nil && s.faults == nil {
			k.Build(s.Pool)
		}
	}
	return s.faults
}

// learnKinds takes on the ways of moving that are new. Their graphs are then built within the budget.
func (s *System) learnKinds() (faults error) {
	for _, m := range s.Vocabulary.Movements[len(s.kinds)-1:] {
		s.kinds = append(s.kinds, nil)
		own, ok := m.Settings.(*settings)
		if !ok {
			continue
		}
		model, err := sideview.NewModel(own.SideView, s.Tile, s.step)
		if err != nil {
			faults = errors.Join(faults, fmt.Errorf("side view %q: %w", m.Name, err))
			continue
		}
		s.kinds[len(s.kinds)-1] = &kind{sideview.NewGraph(model, s.Map), own}
		if !s.inUse {
			s.begin()
		}
	}
	return faults
}

// begin takes the memory and the shares of the budget that a game with no side view is spared.
func (s *System) begin() {
	s.inUse, s.scratch, s.searches = true, make([]scratch, s.Pool.Count()), &searches{system: s}
	s.searches.lane = s.Scheduler.NewRareLane(s.searches)
	s.repairs.system, s.repairs.lane = s, s.Scheduler.NewRareLane(&s.repairs)
	s.repairs.lane.Fit(1)
	table.InitQueue(&s.requests, s.Pool.Count())
	table.InitQueue(&s.warps, s.Pool.Count())
	paged.Fit(&s.agents, len(s.IDs))
}

// kindOf returns nil for an agent that is not this pilot's.
func (s *System) kindOf(slot int) *kind {
	if m := int(s.MovementOf(slot)); m < len(s.kinds) {
		return s.kinds[m]
	}
	return nil
}

// pilot is one agent, as a worker sees it for a while.
type pilot struct {
	*agent
	*kind
	w    *table.Worker
	who  table.Entity
	slot int
}

func (s *System) pilotOf(w *table.Worker, who table.Entity) pilot {
	return pilot{paged.Open(&s.agents, who.Slot()), s.kindOf(who.Slot()), w, who, who.Slot()}
}

func (s *System) each(worker, lo, hi int, visit func(*System, pilot)) {
	var room [table.Grain]int32
	for ; lo < hi; lo += table.Grain {
		for _, slot := range s.Pick(&room, lo, hi, table.Piloted|table.Rebound|table.Aboard, table.Piloted) {
			if who := s.IDs[slot]; who != 0 && s.kindOf(int(slot)) != nil {
				visit(s, s.pilotOf(s.Workers[worker], who))
			}
		}
	}
}

// NoticeEdits takes in the grid's edits, and drops the paths that they have spoilt.
func (s *System) NoticeEdits() {
	if err := s.learnKinds(); err != nil {
		s.Warn(err)
	}
	for _, k := range s.kinds {
		if k == nil {
			continue
		}
		if areas := k.Notice(); len(areas) > 0 {
			paged.Fit(&s.agents, len(s.IDs))
			s.edited, s.edits = k, areas
			s.Each(s.notice)
		}
	}
}

func (s *System) noticeEdit(p pilot) {
	if p.kind != s.edited {
		return
	}
	p.left, p.doubtful = table.Nowhere(), p.search == searchBegun
	if s.observe(p); p.HasPath() && !p.Holds(&p.Terrain, &p.body, s.edits) {
		p.Abandon()
		p.w.Counts.Reroutes++
		p.w.Signal(p.slot) // so that a patrol turns back, rather than jump the new gap
	}
}

// Route fills the Intents of those who have orders, and spends its share of the budget.
func (s *System) Route() {
	if !s.inUse {
		return
	}
	s.reserve()
	s.divideFrame()
	s.Each(s.drive)
	s.apply()
	if s.squadded.Swap(false) {
		s.Warn(errSquads)
	}
	s.repairs.serve()
	s.searches.lane.Serve(s.Pool)
}

// Move moves the bodies that the game does not.
func (s *System) Move() {
	if !s.inUse {
		return
	}
	for range s.divideFrame() {
		if s.later {
			s.Each(s.drive)
			s.apply()
		}
		s.Each(s.move)
		s.later = true
	}
}

// divideFrame returns how many substeps there are. None is longer than the leaps allow for.
func (s *System) divideFrame() int {
	n := max(math.Ceil(s.Delta/sideview.StepFor(s.step)-0.01), 1)
	s.substep, s.later = s.Delta/n, false
	return int(n)
}

func (s *System) apply() {
	for _, warp := range table.Drain(&s.warps) {
		s.Warp(warp.Who.Slot(), warp.Value)
		s.Counters.Leaps++
		s.Workers[0].Report(table.Leapt, warp.Who)
	}
	for _, request := range table.Drain(&s.requests) {
		s.searches.lane.Ask(request.Who, int(s.Agent(request.Who.Slot()).Priority))
	}
}
