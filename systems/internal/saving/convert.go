package saving

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// export makes lasting state of an image that Save has filled, by restoring it in an AI of no consequence.
func (s *Snapshot) export() (*saved.State, error) {
	c := s.catalogue
	double, err := c.bare(c.frozen, s.level.blank())
	if err != nil {
		return nil, err
	}
	defer double.Pool.Close()
	kept := standIns(c.Kept)
	if err := double.overwrite(plainHost{}, s.whole(), coding{trees: c.trees, domains: c.domains, kept: kept, lastingOnly: true}); err != nil {
		return nil, err
	}
	out := &table.Export{State: double.Export(), Versions: c.versions}
	for _, system := range double.systems {
		system.Export(out)
	}
	out.Level, out.GridMoved = savedmap.Export(s.level.grid()), s.level.moved
	for _, k := range kept {
		out.Kept = append(out.Kept, saved.Kept{Name: k.name, Data: *k.state.(*wire.Raw)})
	}
	if s.dormant != nil {
		s.dormant.addTo(out.State)
	}
	return out.State, nil
}

// Changes is what systems.Changes documents.
type Changes struct {
	Trees, Domains []string
	Nodes          []string
	Restarted      int
	Keys           []string
	Choices        []string
	Senses         []string
	Map            bool
	Moved          []table.Entity
	Links          map[nav.LinkID]nav.LinkID
}

// importState fills a new AI, whose grid has the terrain's tiles. It has no work in progress, so all of that begins again.
func (sv *System) importState(s *saved.State, ground terrain) (Changes, error) {
	in := &table.Import{
		State: s, Keys: sv.Vocabulary.Schema.NewImporter(s.Keys), Outcomes: make([]interp.Outcome, len(s.Agents)),
		Shifted: ground.tiles.Origin != s.Map.Origin || ground.tiles.OpenOutside != s.Map.OpenOutside, Patched: ground.patched,
	}
	if err := sv.ImportWorld(in); err != nil {
		return Changes{}, malformed(err)
	}
	// An agent's state may name any other, so all must have joined first.
	err := in.EachAgent(func(a *saved.Agent, _ int, _ *interp.Outcome) error { return sv.ImportAgent(in, a, sv.game.Relink) })
	for i := 0; err == nil && i < len(sv.systems); i++ {
		err = sv.systems[i].Import(in)
	}
	if err != nil {
		return Changes{}, err
	}
	changes := Changes{
		Trees: in.ChangedTrees, Domains: in.ChangedDomains, Nodes: in.LostNodes, Senses: in.LostSenses,
		Keys: in.Keys.Unfit, Choices: in.Keys.Choices, Map: ground.patched, Links: ground.links,
	}
	for i, e := range sv.Order {
		if in.Outcomes[i].Restarted {
			changes.Restarted++
			sv.Signal(e.Slot()) // a task that is kept may be waiting for the end of what a lost one began
		}
		sv.Classify(e.Slot())
	}
	if ground.patched {
		before, err := savedmap.Import(&s.Map)
		if err != nil {
			return Changes{}, malformed(err)
		}
		changes.Moved = sv.game.LeaveWalls(before.Apron())
	}
	sv.dormant = dormantOf(s, sv.Vocabulary.Schema.Len(), func(key int) bool { return in.Keys.Slots[key].IsZero() })
	for i := 0; sv.dormant != nil && i < len(sv.dormant.Keys); i++ {
		changes.Keys = append(changes.Keys, sv.dormant.Keys[i].Name)
	}
	return changes, nil
}
