package donburiai

import (
	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// Filter is Definitions.Filter for a function that takes the asking agent's entry. See [Task].
func Filter(defs *noumiso.Definitions, name string, passes func(*donburi.Entry, *noumiso.Actor, gmath.Vec) bool, options ...bt.Option) bt.Node {
	return defs.Filter(name, func(a *noumiso.Actor, it queries.Item) bool {
		entry, ok := Entry(a)
		return ok && passes(entry, a, gmath.Vec(it.At))
	}, options...)
}

// Scorer is Definitions.Scorer for a function that takes the asking agent's entry. See [Task].
func Scorer(defs *noumiso.Definitions, name string, score func(*donburi.Entry, *noumiso.Actor, gmath.Vec) float64, options ...bt.Option) bt.Node {
	return defs.Scorer(name, func(a *noumiso.Actor, it queries.Item) float64 {
		if entry, ok := Entry(a); ok {
			return score(entry, a, gmath.Vec(it.At))
		}
		return 0
	}, options...)
}

// EntryFilter defines a step of a query that keeps the agents whose entries pass a test. It rejects points.
// The asker's entry is nil in AI.Ask. See [Task].
func EntryFilter(defs *noumiso.Definitions, name string, passes func(asker, item *donburi.Entry) bool, options ...bt.Option) bt.Node {
	return defs.Filter(name, func(a *noumiso.Actor, it queries.Item) bool {
		asker, item, ok := entries(a, it)
		return ok && passes(asker, item)
	}, options...)
}

// EntryScorer is like [EntryFilter], for a score from 0 to 1. Points score 0.
func EntryScorer(defs *noumiso.Definitions, name string, score func(asker, item *donburi.Entry) float64, options ...bt.Option) bt.Node {
	return defs.Scorer(name, func(a *noumiso.Actor, it queries.Item) float64 {
		if asker, item, ok := entries(a, it); ok {
			return score(asker, item)
		}
		return 0
	}, options...)
}

func entries(a *noumiso.Actor, it queries.Item) (asker, item *donburi.Entry, ok bool) {
	item, ok = PluginOf(a).Entry(it.Who)
	asker, present := Entry(a)
	if !present {
		return nil, item, ok && a.Entity().Serial() == 0
	}
	return asker, item, ok
}
