package watcher

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// Editor returns that of the game's tree files.
func (w *Watcher) Editor() editing.Editor { return *hidden.Of(w.access.Files().(*treefile.Loader)) }

// Schema returns the game's keys.
func (w *Watcher) Schema() *blackboard.Schema { return w.access.Schema() }

// QuerySteps returns the names of the nodes that make up queries.
func (w *Watcher) QuerySteps() []string { return w.access.QuerySteps() }

// TreeOf returns the name of the tree that an agent runs, or "".
func (w *Watcher) TreeOf(e systems.Entity) string {
	if tree := w.access.Place(e).Tree; tree != nil {
		return tree.Name
	}
	return ""
}

// Preview is how a query that is being edited would go.
type Preview struct {
	*queries.Report
	Asker   systems.Entity
	Handles []Handle
}

// Handle is a place that a query measures from.
type Handle struct {
	// Name is "self", or that of the key that holds it, or else a number.
	Name string
	At   geom.Vec
	// Supposed means that the key is unset, and was given a value for the preview alone.
	Supposed bool
	contexts []int
}

// answerKey exists only during a preview.
const answerKey = "_preview"

// Preview runs the Query at a path in a text, with some of its handles moved. It changes nothing in the AI.
func (w *Watcher) Preview(name, text string, at editing.Path, moves map[string]geom.Vec) (p Preview, err error) {
	// Every point is to get its verdict, and the key for the answer may not have been chosen yet.
	changed, err := w.Editor().Change(name, text, []editing.Change{
		{Op: editing.Set, At: at, Name: "exhaustive", Value: "true"}, {Op: editing.Set, At: at, Name: "result", Value: answerKey},
		{Op: editing.SetKey, Name: answerKey, Field: "type", Value: "points"},
	})
	if err != nil {
		return p, err
	}
	w.access.Settle()
	p.Asker = w.agent
	if !w.ai.Agents().Alive(p.Asker) {
		p.Asker = w.nearest(w.ai.Grid().Bounds().Min, func(e systems.Entity) bool { return w.TreeOf(e) != "" })
	}
	if p.Asker == 0 {
		return p, errors.New("choose an agent on the map to ask it")
	}
	err = w.Editor().Try(name, changed.Text, at, func(tree *interp.Tree) error { return w.try(&p, tree, moves) })
	return p, err
}

func (w *Watcher) try(p *Preview, tree *interp.Tree, moves map[string]geom.Vec) error {
	var keys []blackboard.Slot
	harmless := append(w.QuerySteps(), "Query", "Script", "SetBlackboard", "UnsetBlackboard", "AlwaysSuccess", "AlwaysFailure")
	for _, n := range tree.Outline().Nodes {
		role, kind := bt.Role(n.Role), strings.TrimPrefix(strings.ToLower(n.Kind), "builtin.")
		if (role == bt.RoleTask || role == bt.RoleService) && !slices.ContainsFunc(harmless, func(s string) bool { return strings.EqualFold(s, kind) }) {
			return fmt.Errorf("%s is no step of a query, and running it might change the game", n.Kind)
		}
		keys = append(keys, n.Keys...)
	}
	known := []Handle{{Name: "self", At: w.ai.Agents().Position(p.Asker)}}
	plan, err := w.access.Compose(p.Asker, tree, func(b *blackboard.Board) {
		for _, key := range keys {
			if h, ok := w.suppose(b, key, p.Asker, len(known)); ok {
				known = append(known, h)
			}
		}
	})
	if err != nil {
		return err
	}
	report := w.access.Rerun(p.Asker, plan)
	p.Handles = handles(report.Contexts, known)
	for i, h := range p.Handles {
		if to, moved := moves[h.Name]; moved && to.IsFinite() {
			p.Handles[i].At, report = to, w.access.Rerun(p.Asker, report.Moved(to, h.contexts))
		}
	}
	p.Report = &report.Report
	return nil
}

// suppose returns the place in a key. If that is unset, it gives it a point beside the asker, or its nearest neighbour.
func (w *Watcher) suppose(b *blackboard.Board, key blackboard.Slot, asker systems.Entity, nth int) (Handle, bool) {
	const tiles = 5
	h, here := Handle{Name: key.Name(), Supposed: !key.IsSet(b)}, w.ai.Agents().Position(asker)
	switch point, agent := (blackboard.Key[geom.Vec]{Slot: key}), (blackboard.Key[systems.Entity]{Slot: key}); key.Type() {
	case blackboard.TypeVec:
		h.Supposed = h.Supposed && point.Get(b) == geom.Vec{}
		if h.Supposed {
			step := w.ai.Grid().TileSize()
			if bounds := w.ai.Grid().Bounds(); 2*here.X > bounds.Min.X+bounds.Max.X {
				step = -step
			}
			point.Set(b, here.Add(geom.Vec{X: tiles * step, Y: float64(nth-1) * step}))
		}
		h.At = point.Get(b)
	case blackboard.TypeEntity:
		h.Supposed = !w.ai.Agents().Alive(agent.Get(b))
		if h.Supposed {
			agent.Set(b, w.nearest(here, func(e systems.Entity) bool { return e != asker }))
		}
		h.At = w.ai.Agents().Position(agent.Get(b))
	default:
		return h, false
	}
	return h, true
}

func (w *Watcher) nearest(to geom.Vec, suits func(systems.Entity) bool) (best systems.Entity) {
	agents := w.ai.Agents()
	for e := range agents.All() {
		if (best == 0 || agents.Position(e).Dist(to) < agents.Position(best).Dist(to)) && suits(e) {
			best = e
		}
	}
	return best
}

// handles joins the contexts that are at one place, since a key that several steps read is several of them.
func handles(contexts []queries.Anchor, known []Handle) (all []Handle) {
	const most = 16
	for i, c := range contexts {
		here := func(h Handle) bool { return h.At == c.At }
		switch joined, named := slices.IndexFunc(all, here), slices.IndexFunc(known, here); {
		case joined >= 0:
			all[joined].contexts = append(all[joined].contexts, i)
		case named >= 0:
			all = append(all, Handle{known[named].Name, c.At, known[named].Supposed, []int{i}})
		case len(all) < most:
			all = append(all, Handle{Name: fmt.Sprint("context ", len(all)), At: c.At, contexts: []int{i}})
		}
	}
	return all
}
