package v1

import (
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/saved"
)

// cursor is as it was saved. Its words mean nothing without the version of the tree that has the fingerprint.
type cursor struct {
	tree        int // -1 for none
	fingerprint uint64
	status      uint8
	signalled   bool
	words       []uint64
	fillings    []saved.Filling
	inner       []*cursor // by hole
}

func (d *decoder) cursor(depth int) *cursor {
	const deepest = 4096
	c := &cursor{tree: d.int() - 1}
	if !d.need(depth < deepest && c.tree >= -1 && c.tree < len(d.trees)) {
		return c
	}
	if c.tree >= 0 {
		c.fingerprint = d.word()
	}
	c.status, c.signalled, c.words = uint8(d.int()), d.bool(), list(&d.reader, d.word)
	c.fillings = list(&d.reader, func() saved.Filling { return saved.Filling{Slot: d.uint(), Tree: d.int() - 1} })
	c.inner = list(&d.reader, func() *cursor { return d.cursor(depth + 1) })
	return c
}

// forest finds the saved trees among those of the game.
type forest struct {
	*Snapshot
	programs []*program
	// listed starts with the saved trees, in their order.
	listed  []saved.Tree
	indices map[listing]int
}

func newForest(s *Snapshot, compiled []saved.Compiled) *forest {
	f := &forest{Snapshot: s, indices: map[listing]int{}}
	for _, c := range compiled {
		f.programs = append(f.programs, compile(c))
	}
	for _, l := range s.trees {
		t := saved.Tree{Name: l.name}
		if p := f.find(l); p != nil {
			t.Digest = p.Digest
		}
		f.indices[l], f.listed = len(f.listed), append(f.listed, t)
	}
	return f
}

// find returns the program with a fingerprint, if it can under the same name, or nil.
func (f *forest) find(l listing) (found *program) {
	for _, p := range f.programs {
		if p.fingerprint == l.shape && (found == nil || p.Name == l.name && found.Name != l.name) {
			found = p
		}
	}
	return found
}

func (f *forest) thinking(c *cursor) *saved.Thinking {
	t := &saved.Thinking{Fillings: c.fillings, Signalled: c.signalled}
	f.add(t, c, saved.Cursor{})
	return t
}

func (f *forest) add(t *saved.Thinking, c *cursor, out saved.Cursor) {
	if c.tree < 0 {
		return
	}
	l := listing{f.trees[c.tree].name, c.fingerprint}
	if _, listed := f.indices[l]; !listed {
		f.indices[l], f.listed = len(f.listed), append(f.listed, saved.Tree{Name: l.name})
	}
	out.Tree, out.Status = f.indices[l], c.status
	p := f.find(l)
	out.Restart = p == nil || p.words != len(c.words)
	if out.Restart {
		p = f.standIn(l.name, c.words)
	}
	if p == nil {
		t.Cursors = append(t.Cursors, out)
		return
	}
	f.listed[out.Tree].Nodes = p.Nodes
	for i := range p.nodes {
		if s, ok := f.node(p, i, c.words); ok && !out.Restart {
			out.Nodes = append(out.Nodes, s)
		} else if op := p.nodes[i].op; ok && (op == "RunOnce" || op == "Cooldown") {
			s.Running = false
			out.Nodes = append(out.Nodes, s)
		}
	}
	own := len(t.Cursors)
	t.Cursors = append(t.Cursors, out)
	for i := 0; len(c.inner) == len(p.holes) && i < len(c.inner); i++ {
		f.add(t, c.inner[i], saved.Cursor{Outer: own, Host: p.holes[i], Lane: i - slices.Index(p.holes, p.holes[i])})
	}
}

// standIn returns the present version of a tree that has changed, if the words could be its own, as after a number has
// been tuned. What has been done once, and the cooldowns, are then taken from them.
func (f *forest) standIn(name string, words []uint64) *program {
	i := slices.IndexFunc(f.programs, func(p *program) bool { return p.Name == name })
	if i < 0 || f.programs[i].words != len(words) {
		return nil
	}
	misfit := func(n node) bool {
		return n.op == "RunOnce" && (words[n.mem] == uint64(saved.Running) || words[n.mem] > uint64(saved.Skipped)) ||
			n.op == "Cooldown" && words[n.mem] > uint64(clock.Never)
	}
	if slices.ContainsFunc(f.programs[i].nodes, misfit) {
		return nil
	}
	return f.programs[i]
}

// node returns false if a node neither ran nor remembered anything.
func (f *forest) node(p *program, i int, words []uint64) (s saved.NodeState, ok bool) {
	n := &p.nodes[i]
	m := words[n.mem:][:n.size]
	s = saved.NodeState{Node: i, Running: words[i/64]>>(i%64)&1 != 0}
	if !s.Running && (!n.lasts() || !slices.ContainsFunc(m, func(w uint64) bool { return w != 0 })) {
		return s, false
	}
	switch n.op {
	case "Wait", "Sleep", "Delay", "Cooldown", "TimeLimit", "Timeout", saved.Service:
		s.Time = clock.Time(m[0])
	case "WaitForEvent", "Repeat", "Retry":
		s.Count = m[0]
	case "RunOnce", "SimpleParallel":
		s.Result = uint8(m[0])
	case saved.PlainTask, saved.FullTask:
		s.Wake, s.Memory = f.sleep(m[0]), m[1:]
	case saved.Host:
		s.Memory = m
	case "Sequence", "Selector":
		s.Acted = len(m) == 0 || m[0] != 0
	case "SequenceWithMemory":
		s.Next, s.Acted = int(m[0]), m[1] != 0
	case "Parallel", "ParallelAll":
		s.Ended, s.Successes = n.among(m[1:]), int(uint32(m[0]))
	case "RandomSelector", "RandomSequence", "UtilitySelector":
		s.Ended, s.Acted = n.among(m[1:]), m[0] != 0
	case "WhileDoElse":
		s.Wake = &saved.Wake{Keys: f.keysIn(m[0]), Signal: m[1] != 0}
	case saved.Condition:
		m = append(slices.Clone(m), 0, 0)
		s.Holds, s.Time, s.Digest = m[0]&1 != 0, clock.Time(m[0]>>1), m[1]
	case "StateMachine", "State":
		f.state(p, &s, words)
	}
	return s, true
}

func (n *node) among(set []uint64) (children []int) {
	for k, c := range n.children {
		if set[k/64]>>(k%64)&1 != 0 {
			children = append(children, c)
		}
	}
	return children
}

// sleep unpacks 40 bits of Never less the deadline, three fields of one more than a key's bit, and three flags.
func (f *forest) sleep(word uint64) *saved.Wake {
	if word == 0 {
		return nil
	}
	w := &saved.Wake{At: clock.Never - clock.Time(word)&clock.Never, AnyKey: word>>61&1 != 0, Signal: word>>62&1 != 0}
	var mask uint64
	for fields := word << 3 >> 43; fields != 0 && !w.AnyKey; fields >>= 7 {
		mask |= 1 << (fields%(1<<7) - 1)
	}
	w.Keys = f.keysIn(mask)
	return w
}

func (f *forest) state(p *program, s *saved.NodeState, words []uint64) {
	head, depth := s.Node, 0
	for ; p.nodes[head].op != "StateMachine"; depth++ {
		head = p.Nodes[head].Parent
	}
	m := words[p.nodes[head].mem:]
	s.Time, s.Result = clock.Time(m[depth]), uint8(m[machineSteps]>>(8*depth))
	for k, name := range p.nodes[s.Node].events {
		if key := slices.IndexFunc(f.State.Keys, func(key saved.Key) bool { return key.Name == name }); key >= 0 {
			s.Events = append(s.Events, saved.Event{Key: key, Seen: m[machineWords+k], Raised: m[machineRaised]>>k&1 != 0})
		}
	}
}
