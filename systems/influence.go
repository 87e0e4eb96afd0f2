package systems

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors/influence"
	"github.com/noumiso/noumiso/systems/internal/table"
)

type namedMap struct {
	name blackboard.Name
	*influence.Map
}

// KeepInfluence is [AI.Keep] for an influence map, which the query step Influence can then read by its name.
// Change the map between frames, from a job, or from a node that is not parallel-safe.
func (ai *AI) KeepInfluence(name string, m *influence.Map) {
	ai.Keep(name, m)
	ai.maps = append(ai.maps, namedMap{blackboard.NameOf(name), m})
}

// Influence returns the map that was given to [AI.KeepInfluence] under a name, or nil.
func (ai *AI) Influence(name string) *influence.Map { return ai.influence(blackboard.NameOf(name)) }

func (ai *AI) influence(name blackboard.Name) *influence.Map {
	for _, m := range ai.maps {
		if m.name == name {
			return m.Map
		}
	}
	return nil
}

func defineInfluence(v *table.Vocabulary) {
	query.DefineEvaluator(v.Queries, "Influence", 1, func(p *bt.Ports) queries.Evaluator[*Actor] {
		name := blackboard.NameOf(p.Text("map", bt.Required, "The name that the game gave to KeepInfluence."))
		return func(a *Actor, _ queries.Anchor, items []queries.Item, values []float64) {
			m := a.ai.influence(name)
			for i := range items {
				values[i] = math.NaN()
				if m != nil {
					values[i] = m.At(items[i].At)
				}
			}
		}
	}, bt.ParallelSafe(), bt.Doc("Measures an influence map at each item. In a level with no such map, an item passes no filter and scores 0."))
}
