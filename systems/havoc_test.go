package systems_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// havoc is a world whose tasks, hooks, services and evaluators change any agent at random, their own included.
type havoc struct {
	*rig
	ledger
	kinds []kind
}

func newHavoc(t *testing.T, seed uint64) *havoc {
	h := &havoc{rig: newRigWith(t, noumiso.Config{Seed: seed, Workers: 2, Budget: 400}, nav.Layout{})}
	h.defs.OnWarning(func(error) {}) // it takes away components that the trees need
	sometimes := func(a *actor, in int) {
		switch a.Rand().IntN(2 * in) {
		case 0:
			h.meddle(a.Rand(), a.Entity())
		case 1:
			a.Later(func(a *actor) { h.meddle(a.Rand(), a.Entity()) })
		}
	}
	hook := func(a *actor, aborted bool) {
		if aborted {
			sometimes(a, 2)
		}
		sometimes(a, 8)
	}
	short, long := h.logged(&h.ledger, "Short", 2, hook), h.logged(&h.ledger, "Long", 9, hook)
	pick := queries.Best(h.goal, queries.Grid(2, 1),
		h.defs.Scorer("Whim", func(a *actor, _ queries.Item) float64 { sometimes(a, 40); return a.Rand().Float64() }),
		h.defs.Filter("Fussy", func(a *actor, _ queries.Item) bool { sometimes(a, 4); return a.Rand().IntN(2) == 0 }))
	serve := h.defs.Service("Fidget", func(a *actor) { sometimes(a, 4) }).Every(0.1, 0.05)
	h.kinds = []kind{
		enemy, walker, h.busybody(),
		{Sensors: h.senses(), Tree: h.tree(serve.Then(short, pick, noumiso.MoveTo(h.goal, 1)))},
		{Sensors: h.senses(), Tree: h.tree(bt.Selector(bt.If("target || n > 0").Aborts(bt.Both).Then(long), short))},
	}
	h.Keep("ledger", &h.ledger)
	random := bt.Rand(seed)
	for i := range 20 {
		h.Spawn(h.kinds[i%len(h.kinds)], somewhere(&random))
	}
	return h
}

func (l *ledger) Code(c *noumiso.Coder) {
	c.Int(&l.starts)
	ids, open := slices.Sorted(maps.Keys(l.open)), map[int]entity{}
	count := c.Len(len(ids))
	for _, id := range slices.Grow(ids, count)[:count] {
		owner := uint64(l.open[id])
		c.Int(&id)
		c.Word(&owner)
		open[id] = entity(owner)
	}
	l.open = open
}

func somewhere(random *bt.Rand) vec { return xy(random.Between(0, 20), random.Between(0, 10)) }

func (h *havoc) meddle(random *bt.Rand, self entity) {
	all := append(slices.Collect(h.Agents().All()), self)
	e, k := all[random.IntN(len(all))], h.kinds[random.IntN(len(h.kinds))]
	if random.IntN(3) == 0 {
		e = self
	}
	to, from, part := h.Get(e), h.Get(all[random.IntN(len(all))]), components.Parts(1)<<random.IntN(7)
	switch n := random.IntN(11); {
	case n < 3 && len(all) < 25:
		h.Spawn(k, somewhere(random))
	case n < 4:
		h.Remove(e)
	case n == 4:
		h.Drop(e, part)
	case n == 5:
		h.Add(e, part|k.Parts())
	case n == 6 && to.TreeCursor != nil:
		to.TreeCursor.Run(k.Tree)
	case n == 7 && to.Route != nil:
		to.Route.Go(nav.Order{Goal: somewhere(random)})
	case n == 10:
		h.Send(all[random.IntN(len(all)):], nav.Order{Goal: somewhere(random), Partial: random.IntN(2) == 0})
	case n == 8:
		h.Place(e, h.Position(e).Add(somewhere(random).Scale(0.1)))
	default:
		overwrite(random, to.Agent, from.Agent)
		overwrite(random, to.Intent, from.Intent)
		overwrite(random, to.Blackboard, from.Blackboard)
		overwrite(random, to.Sensors, from.Sensors)
		overwrite(random, to.TreeCursor, from.TreeCursor)
		overwrite(random, to.Route, from.Route)
		overwrite(random, to.QueryBuffer, from.QueryBuffer)
	}
}

func overwrite[C any](random *bt.Rand, to, from *C) {
	if from == nil {
		from = new(C)
	}
	if to != nil && random.IntN(3) == 0 {
		*to = *from
	}
}

// edit makes the game's changes before a frame, which depend on nothing but the state.
func (h *havoc) edit() {
	random := bt.Rand(h.Frame())
	for range random.IntN(3) {
		h.meddle(&random, 0)
	}
}

func TestEveryTaskEndsOnce(t *testing.T) {
	for seed := range effort.Pick[uint64](6, 20) {
		h := newHavoc(t, seed)
		random := bt.Rand(seed)
		for range 200 {
			for s := range systems.Schedule() {
				if h.Run(s); random.IntN(8) == 0 {
					h.meddle(&random, 0)
				}
			}
		}
		for h.Hash(); h.Agents().Len() > 0; h.Hash() {
			for e := range h.Agents().All() {
				h.Remove(e)
			}
		}
		equal(t, "tasks left open", len(h.open), 0)
		equal(t, "tasks ended", h.finishes+h.aborted, h.starts)
		equal(t, "some finished and some were aborted", h.finishes > 0 && h.aborted > 0, true)
		h.Steps(2)
		equal(t, "jobs left", h.Queues().Queries.Backlog+h.Queues().Searches.Backlog, 0)
	}
}

func TestHashingAmidHavocChangesNothing(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		hashed, plain := newHavoc(t, seed), newHavoc(t, seed)
		for range 200 {
			hashed.edit()
			plain.edit()
			hashed.Hash()
			hashed.Step()
			plain.Step()
		}
		equal(t, "hash", hashed.Hash(), plain.Hash())
	}
}

func TestRestoringAmidHavoc(t *testing.T) {
	for seed := range uint64(6) {
		h := newHavoc(t, seed)
		var saved noumiso.Snapshot
		play := func() uint64 {
			for range 5 {
				h.Step()
				h.edit()
			}
			return h.Hash()
		}
		for range 40 {
			h.Save(&saved)
			want := play()
			h.must(h.Restore(&saved))
			if got := play(); got != want {
				t.Fatalf("seed %d: diverged by frame %d", seed, h.Frame())
			}
		}
	}
}

func TestARecordingOfHavocReplays(t *testing.T) {
	for seed := range effort.Pick[uint64](1, 4) {
		h := newHavoc(t, seed)
		var run noumiso.Recording
		h.Record(&run)
		for range 100 {
			h.edit()
			h.Step()
		}
		h.Record(nil)
		want := h.Hash()
		h.must(h.Replay(&run))
		equal(t, "hash", h.Hash(), want)
	}
}
