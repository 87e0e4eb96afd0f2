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
	if g.took += time.Since(began); s != SyncOut {
		return
	}
	if ai.running {
		load := float64(g.took) / float64(ai.config.FrameTime)
		g.jobs.Adjust(load, ai.scheduler.Spent())
		g.looks.Adjust(load, ai.counters.LookUnits-g.lookUnits)
	}
	g.took, g.lookUnits = 0, ai.counters.LookUnits
}
