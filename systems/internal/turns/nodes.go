package turns

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DefineNodes defines Spend.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, "Spend", func(p *bt.Ports) bt.Task[*table.Worker, struct{}] {
		points := p.AtLeast(0, "points", "1", "How many action points. A step on a plain tile costs 1.")
		spend := func(w *table.Worker, _ *struct{}) bt.Status {
			if w.Spend(points.Get(w.Blackboard())) {
				return bt.Success
			}
			return bt.Running
		}
		return bt.Task[*table.Worker, struct{}]{Start: spend, Tick: spend}
	}, bt.ParallelSafe(), bt.Doc("Spends action points of an agent that steps from tile to tile, and waits until it can. In any other agent it succeeds at once."))
}

// Define is what systems.Definitions.Stepping documents.
func Define(v *table.Vocabulary, name string, rules nav.Stepping) (components.Movement, error) {
	switch {
	case rules.Diagonals > nav.NoDiagonals:
		return 0, fmt.Errorf("movement %q: Diagonals is %d, which is none of nav's rules", name, rules.Diagonals)
	case rules.DiagonalCost != 0 && !(rules.DiagonalCost >= 1 && rules.DiagonalCost <= 2):
		return 0, fmt.Errorf("movement %q: DiagonalCost is %v: it must be 1 to 2, or 0 for 1", name, rules.DiagonalCost)
	}
	return v.DefineMovement(name, (*table.Stepping)(&rules))
}
