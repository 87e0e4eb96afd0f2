package interp

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Exporter turns cursors into lasting state.
type Exporter struct {
	// Trees are those that it was made with, and then the earlier versions that a cursor is still in.
	Trees   []saved.Tree
	schema  *blackboard.Schema
	indices map[*version]int
}

// NewExporter takes the trees and their keys as they were when the cursors were saved.
func NewExporter(trees []Version, schema *blackboard.Schema) *Exporter {
	x := &Exporter{schema: schema, indices: map[*version]int{}}
	for i, t := range trees {
		x.Trees, x.indices[t.v] = append(x.Trees, saved.Tree{Name: t.Tree.name, Digest: t.Digest}), i
	}
	return x
}

// Version is a tree as it was at some time.
type Version struct {
	Tree *Tree
	// Digest hashes its nodes, their names and the fields of their memories.
	Digest uint64
	// Renamed says that it has former names.
	Renamed bool
	v       *version
}

// Version returns the tree as it is now.
func (t *Tree) Version() Version {
	v := t.current()
	return Version{t, v.saved().Digest, len(t.former) > 0, v}
}

// Compiled returns every version that the tree has had, the present one first.
func (t *Tree) Compiled() []saved.Compiled {
	current := t.current()
	all := []saved.Compiled{*current.saved()}
	for _, v := range t.versions() {
		if v != current {
			all = append(all, *v.saved())
		}
	}
	return all
}

func (x *Exporter) tree(v *version) int {
	i, listed := x.indices[v]
	if !listed {
		i, x.indices[v], x.Trees = len(x.Trees), len(x.Trees), append(x.Trees, saved.Tree{})
	}
	x.Trees[i] = v.saved().Tree
	return i
}

// Export returns a cursor, and all that runs inside it, as lasting state.
func (x *Exporter) Export(c *Cursor) *saved.Thinking {
	out := &saved.Thinking{Signalled: c.signalled}
	if c.version != nil {
		x.add(out, c, saved.Cursor{})
	}
	for i := 0; c.slots != nil && i < len(c.slots.fillings); i++ {
		f := c.slots.fillings[i]
		out.Fillings = append(out.Fillings, saved.Filling{Slot: uint64(f.name), Tree: f.tree.index})
	}
	return out
}

func (x *Exporter) add(out *saved.Thinking, c *Cursor, s saved.Cursor) {
	s.Tree, s.Status = x.tree(c.version), uint8(c.status)
	for i := range c.version.nodes {
		if state, ok := x.node(c, i); ok {
			s.Nodes = append(s.Nodes, state)
		}
	}
	own, hosts := len(out.Cursors), c.version.hosts
	out.Cursors = append(out.Cursors, s)
	for i := 0; c.slots != nil && i < len(c.slots.inner); i++ {
		if in := &c.slots.inner[i]; in.version != nil {
			x.add(out, in, saved.Cursor{Outer: own, Host: hosts[i], Lane: i - slices.Index(hosts, hosts[i])})
		}
	}
}

// node returns false if a node neither runs nor remembers anything.
func (x *Exporter) node(c *Cursor, i int) (s saved.NodeState, ok bool) {
	n := &c.version.nodes[i]
	m := c.memory(n)
	s = saved.NodeState{Node: i, Running: c.running().has(i), Unstarted: c.isUnstarted(i), Passed: c.isPassed(i)}
	if n.Op.lasts() {
		if !s.Running && !slices.ContainsFunc(m, func(w uint64) bool { return w != 0 }) {
			return s, s.Passed
		}
	} else if !s.Running || s.Unstarted {
		return s, s.Running || s.Passed
	}
	switch n.Op {
	case OpWait, OpDelay, OpCooldown, OpTimeLimit, OpService:
		s.Time = Time(m[0])
	case OpWaitForEvent, OpLoop:
		s.Count = m[0]
	case OpRunOnce, OpBackground:
		s.Result = uint8(m[0])
	case OpTask, OpFullTask:
		s.Wake, s.Memory = x.wake(sleep(m[0])), slices.Clone(m[1:])
	case OpHost:
		s.Memory = slices.Clone(m)
	case OpSequence, OpSelector:
		s.Acted = len(m) == 0 || m[0] != 0
	case OpRemember:
		s.Next, s.Acted = int(m[0]), m[1] != 0
	case OpParallel, OpParallelAll:
		s.Ended, s.Successes = n.listed(m[1:]), int(tally(m).successes())
	case OpRandom, OpUtility:
		s.Ended, s.Acted = n.listed(m[1:]), m[0] != 0
	case OpWhileDoElse:
		s.Wake = &saved.Wake{Keys: (*boards.Schema)(x.schema).Indices(boards.Mask(m[0])), Signal: m[1] != 0}
	case OpGuard:
		if len(m) > 0 {
			s.Holds, s.Time = m[0]&1 != 0, Time(m[0]>>1)
		}
		if len(m) > 1 {
			s.Digest = m[1]
		}
	case OpMachine, OpState:
		x.state(c, i, &s)
	}
	return s, true
}

func (x *Exporter) wake(s sleep) *saved.Wake {
	if s == 0 {
		return nil
	}
	w := &saved.Wake{At: s.deadline(), AnyKey: s&untilAnyKey != 0, Signal: s&untilSignal != 0}
	if !w.AnyKey {
		w.Keys = (*boards.Schema)(x.schema).Indices(s.keys())
	}
	return w
}

func (x *Exporter) state(c *Cursor, i int, s *saved.NodeState) {
	head, depth := &c.version.nodes[i], 0
	for ; head.Op != OpMachine; depth++ {
		head = &c.version.nodes[head.parent]
	}
	m := machineMemoryOf(c.memory(head))
	since, raised := hidden.Of(&m.cursor).Progress()
	s.Time, s.Result = since[depth], uint8(m.steps[depth])
	for k := 0; depth == 0 && k < len(head.chart.events); k++ {
		s.Events = append(s.Events, saved.Event{Key: boards.Slot(head.chart.events[k].Slot).Index(), Seen: c.memory(head)[int(machineWords)+k], Raised: raised>>k&1 != 0})
	}
}

// listed returns the children that are in a set.
func (n *Node) listed(set childSet) (children []int) {
	for k, c := range n.branches {
		if set.has(k) {
			children = append(children, c)
		}
	}
	return children
}
