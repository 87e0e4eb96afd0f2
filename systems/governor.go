package systems

import (
	"time"

	"github.com/noumiso/noumiso/internal/budget"
)

// governor fits the budgets to Config.FrameTime. Without one, its valves stay open.
type governor struct {
	jobs, looks budget.Valve
	took        time.Duration // in this frame
	lookUnits   int           // the counter, as the frame began
}

// timed follows a system that began at some time.
func (g *governor) timed(ai *AI, s System, began time.Time) {
	g.took += time.Since(began)
	if s != SyncOut {
		return
	}
	if ai.running {
		load := float64(g.took) / float64(ai.config.FrameTime)
		g.jobs.Adjust(load, ai.t.Scheduler.Spent())
		g.looks.Adjust(load, ai.t.Counters.LookUnits-g.lookUnits)
	}
	g.took, g.lookUnits = 0, ai.t.Counters.LookUnits
}

// budgets returns a frame's work units for jobs, and for looks.
func (ai *AI) budgets() (jobs, looks int) {
	agents := ai.t.Len()
	return ai.governor.jobs.Allow(ai.config.units(agents)), ai.governor.looks.Allow(ai.config.lookUnits(agents))
}
