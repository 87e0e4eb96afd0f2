package trees

import "github.com/noumiso/noumiso/systems/internal/table"

// TickSome is Tick for some agents, which are awake and in agent order.
func (s *System) TickSome(agents []table.Entity) {
	s.ticking, s.some = true, agents
	s.Pool.For(len(agents), table.Grain, s.visitSome)
	w := s.Serial()
	for _, e := range agents {
		if slot := e.Slot(); s.Flags[slot]&table.SerialTree != 0 {
			s.visitAnyhow(w, slot)
			s.Classify(slot)
		}
	}
}

func (s *System) visitAgents(worker, lo, hi int) {
	w := s.Workers[worker]
	defer w.Blame()
	w.Parallel, w.Runner.Now = true, s.Now
	for _, e := range s.some[lo:hi] {
		if s.Flags[e.Slot()]&table.SerialTree == 0 {
			s.visitAnyhow(w, e.Slot())
		}
	}
}
