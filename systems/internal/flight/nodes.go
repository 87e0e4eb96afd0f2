package flight

import (
	"math"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DefineNodes defines FlyAt.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, "FlyAt", buildFlyAt, bt.ParallelSafe(), bt.Doc(
		"Sets the altitude at which a flier hovers and arrives at its goals. Fails in an agent that does not fly."))
}

func buildFlyAt(p *bt.Ports) bt.Task[*table.Worker, struct{}] {
	altitude := p.AtLeast(0, "altitude", bt.Required, "How far above the floor. Zero lands.")
	wait := p.Flag("wait", false, "Whether to keep running until the flier is at that altitude, or as near to it as the map and other fliers allow.")
	tick := func(w *table.Worker, _ *struct{}) bt.Status {
		f := Of(w.Table).flier(w.Slot)
		if f != nil && math.Abs(f.velocity.Z) > exact && math.Abs(f.altitude-f.cruise)/w.Tile > exact {
			return bt.Running
		}
		return bt.Succeed(f != nil)
	}
	start := func(w *table.Worker, _ *struct{}) bt.Status {
		s, to := Of(w.Table), altitude.Get(w.Blackboard())
		f := s.flier(w.Slot)
		if f == nil || !(to <= math.MaxFloat32) {
			return bt.Failure
		}
		s.flyAt(w.Slot, f, to)
		if wait {
			return bt.Running
		}
		return bt.Success
	}
	return bt.Task[*table.Worker, struct{}]{Start: start, Tick: tick}
}
