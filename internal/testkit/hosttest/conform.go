package hosttest

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	frames = 120
	parts  = 10
)

type trial struct {
	testing.TB
	host   Host
	ai     *noumiso.AI
	seed   uint64
	random bt.Rand
	tree   *bt.Tree
	ticks  blackboard.Key[int]

	living, dead   []*model
	starts, aborts map[noumiso.Entity]int
}

// Conform does random things to a host's entities, and holds each frame against a simple model.
// It returns each frame's hash, which is the same for all hosts.
func Conform(tb testing.TB, seed uint64, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	t := newTrial(tb, seed, newHost)
	defer t.ai.Close()
	for range frames {
		hashes = append(hashes, t.play())
	}
	return hashes
}

func newTrial(tb testing.TB, seed uint64, newHost func(*noumiso.AI) Host) *trial {
	t := &trial{TB: tb, seed: seed, random: bt.Rand(seed), starts: map[noumiso.Entity]int{}, aborts: map[noumiso.Entity]int{}}
	t.setUp()
	t.host = newHost(t.ai)
	return t
}

// meddle does what a game does between two frames.
func (t *trial) meddle() {
	for range t.random.IntN(3) {
		t.spawn()
	}
	// An agent is changed or copied once a frame at most, since only the embedded world sees each change.
	for free := slices.Clone(t.living); len(free) >= 2 && t.random.IntN(5) > 0; {
		t.disturb(t.take(&free), t.take(&free))
	}
	t.living = slices.DeleteFunc(t.living, func(m *model) bool {
		if m.removed {
			t.dead = append(t.dead, m)
		}
		return m.removed
	})
}

// play runs a frame with the game's part of it, and returns the hash.
func (t *trial) play() uint64 {
	t.meddle()
	t.ai.Step()
	for _, m := range t.living {
		m.frame()
	}
	t.check()
	if t.Failed() {
		t.Fatalf("seed %d, frame %d", t.seed, t.ai.Frame())
	}
	return t.ai.Hash()
}

func (t *trial) setUp() {
	defs := noumiso.NewDefinitions()
	t.ticks = noumiso.Key[int](defs, "ticks")
	tick := func(a *noumiso.Actor, _ *struct{}) bt.Status {
		t.ticks.Set(a.Blackboard(), t.ticks.Get(a.Blackboard())+1)
		return bt.Running
	}
	hold := noumiso.DefineTask(defs, "Hold", func(*bt.Ports) bt.Task[*noumiso.Actor, struct{}] {
		return bt.Task[*noumiso.Actor, struct{}]{
			Start: func(a *noumiso.Actor, m *struct{}) bt.Status { t.starts[a.Entity()]++; return tick(a, m) },
			Tick:  tick,
			Abort: func(a *noumiso.Actor, _ *struct{}) { t.aborts[a.Entity()]++ },
		}
	})
	grid, err := nav.NewGrid(field, field, nav.Layout{})
	if err == nil {
		t.tree, err = defs.Tree("hold", hold)
	}
	if err == nil {
		t.ai, err = noumiso.New(defs, noumiso.Config{Grid: grid, Step: step, Workers: 2})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (t *trial) take(from *[]*model) *model {
	i := t.random.IntN(len(*from))
	m := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	return m
}

func (t *trial) somewhere() noumiso.Vec {
	return noumiso.Vec{X: float64(field/4 + t.random.IntN(field/2)), Y: float64(field/4 + t.random.IntN(field/2))}
}

func (t *trial) someParts() components.Parts { return components.Parts(t.random.IntN(1 << parts)) }

func ghost() components.Agent { return components.Agent{Radius: -1, Speed: speed} }

func (t *trial) spawn() {
	kind := noumiso.Kind{Agent: ghost(), With: t.someParts()}
	if t.random.IntN(3) > 0 {
		kind.Tree = t.tree
	}
	m := &model{parts: kind.Parts(), position: t.somewhere(), hasTree: kind.Tree != nil}
	m.entity = t.host.Spawn(kind, m.position)
	t.living = append(t.living, m)
}

func (t *trial) disturb(m, other *model) {
	e, set, one := m.entity, t.host.Get(m.entity), components.Parts(2)<<t.random.IntN(parts-1)
	switch t.random.IntN(12) {
	case 0:
		t.host.Remove(e)
		m.drop(m.parts)
	case 1:
		added := t.someParts() &^ m.parts
		t.host.Add(e, added)
		m.parts |= added
		m.renew(added)
	case 2:
		// An agent keeps its Agent until the last, since the default one has a body.
		if lost := t.someParts() & m.parts; lost != 0 && (lost == m.parts || lost&components.HasAgent == 0) {
			t.host.Drop(e, lost)
			m.drop(lost)
		}
	case 3:
		renewed := t.someParts() & m.parts &^ components.HasAgent
		t.replace(e, components.Set{}.Only(renewed))
		m.renew(renewed)
	case 4, 5, 6:
		if m.has(one) && other.has(one) {
			t.replace(e, t.host.Get(other.entity).Only(one))
			m.copyFrom(other, one)
		}
	case 7:
		m.position = t.somewhere()
		t.host.Place(e, m.position)
	case 8, 9:
		if set.Intent != nil {
			m.move = noumiso.Vec{X: float64(t.random.IntN(3)-1) / 2, Y: float64(t.random.IntN(3)-1) / 2}
			set.Intent.Move = m.move
		}
	default:
		if set.TreeCursor != nil {
			set.TreeCursor.Run(t.tree)
			m.interrupt()
			m.hasTree = true
		}
	}
}

func (t *trial) replace(e noumiso.Entity, with components.Set) {
	if t.random.IntN(2) == 0 {
		t.host.Replace(e, with)
	} else {
		Overwrite(t.host.Get(e), with)
	}
}

func (t *trial) check() {
	agents := t.ai.Agents()
	var order []noumiso.Entity
	for _, m := range t.living {
		order = append(order, m.entity)
		set := t.host.Get(m.entity)
		if set.Parts() != m.parts || agents.Components(m.entity) != set {
			t.Errorf("%v has parts %b, bound as %b; want %b", m.entity, set.Parts(), agents.Components(m.entity).Parts(), m.parts)
		}
		if at := t.host.Position(m.entity); at != m.position || agents.Position(m.entity) != at {
			t.Errorf("%v is at %v, and at %v in the table; want %v", m.entity, at, agents.Position(m.entity), m.position)
		}
		if set.Blackboard != nil && t.ticks.Get(set.Blackboard) != m.ticks {
			t.Errorf("%v has counted %d ticks; want %d", m.entity, t.ticks.Get(set.Blackboard), m.ticks)
		}
	}
	if got := slices.Collect(agents.All()); !slices.Equal(got, order) {
		t.Errorf("the agents are %v; want %v", got, order)
	}
	for _, m := range slices.Concat(t.living, t.dead) {
		if t.starts[m.entity] != m.starts || t.aborts[m.entity] != m.aborts || agents.Alive(m.entity) == m.removed {
			t.Errorf("%v: %d starts, %d aborts, alive %v; want %+v", m.entity, t.starts[m.entity], t.aborts[m.entity], agents.Alive(m.entity), *m)
		}
	}
}
