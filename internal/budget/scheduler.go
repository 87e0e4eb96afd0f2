// Package budget shares each frame's work units among the long jobs that agents have asked for.
//
// Nothing here depends on the clock or on the number of workers: jobs take a fixed number of seats in a fixed
// order, and every grant is made before the workers start.
package budget

import "github.com/noumiso/noumiso/internal/wire"

// Scheduler divides a frame's units among lanes, one for each kind of job. The zero value has no lanes.
type Scheduler struct {
	lanes []*Lane
	frame int64
	left  int
}

// Begin starts a frame with some units to spend.
//
// Lanes run at different points of the frame, so each has a share held back for it until its turn. The share
// grows with the age of the lane's oldest job, and shrinks to what the lane is likely to use if none waits.
func (s *Scheduler) Begin(units int) {
	s.frame++
	s.left = units
	weights := 0
	for _, l := range s.lanes {
		weights += l.weight()
	}
	for _, l := range s.lanes {
		weight := l.weight()
		if weight == 0 {
			l.held = 0
			continue
		}
		l.held = max(1, units/weights*weight+units%weights*weight/weights)
		if l.Backlog() == 0 {
			l.held = min(l.held, 2*l.spent+quantum)
		}
		s.left -= l.held
		l.spent = 0
	}
}

// Spent returns the units that the lanes have used in this frame.
func (s *Scheduler) Spent() (units int) {
	for _, l := range s.lanes {
		units += l.spent
	}
	return units
}

// Code saves or restores the scheduler and its lanes. The jobs in the seats are their owners' to code.
func (s *Scheduler) Code(c *wire.Coder) {
	wire.Int(c, &s.frame)
	wire.Int(c, &s.left)
	for _, l := range s.lanes {
		l.code(c)
	}
}
