// Package jobs is the Jobs system, which runs the long work that a game has given to its AI.
package jobs

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Job is one that systems.Job documents.
type Job interface {
	Work(units int) (spent int)
}

// System runs the jobs. Each asks afresh in every frame, so that one which never ends gains no seniority.
type System struct {
	All  []Job
	Lane *budget.Lane // nil until there is a job

	frame  *table.Frame
	seated []bool // in this frame
}

// New returns the system. It touches no column.
func New(frame *table.Frame) *System { return &System{frame: frame} }

// Employ adds a job.
func (s *System) Employ(job Job) {
	if s.Lane == nil {
		s.Lane = s.frame.Scheduler.NewLane(seats{s})
	}
	s.All, s.seated = append(s.All, job), append(s.seated, false)
}

// Run spends the lane's share of the budget.
func (s *System) Run() {
	for i := range s.All {
		priority := 0
		if i == s.frame.Number%len(s.All) { // they take turns to be first
			priority = 1
		}
		s.Lane.Ask(entity.New(uint64(i+1), i), priority)
	}
	if s.Lane != nil {
		s.Lane.Serve(s.frame.Pool)
		clear(s.seated)
	}
}

// seats is the budget's view of the system.
type seats struct{ *System }

func (j seats) Seat(_ int, who entity.ID) (ok, serial bool) {
	ok = who.Slot() < len(j.All)
	if ok {
		j.seated[who.Slot()] = true
	}
	return ok, true
}

func (j seats) Wanted(_ int, who entity.ID) bool {
	return who.Slot() < len(j.All) && j.seated[who.Slot()]
}

func (j seats) Run(_, _ int, who entity.ID, grant int) (spent int, done bool) {
	spent = max(0, j.All[who.Slot()].Work(grant))
	return spent, spent < grant
}

func (seats) Deliver(int, entity.ID) {}
