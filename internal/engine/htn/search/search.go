package search

import (
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/rng"
)

// search is a depth-first search that moves forward through a network of tasks: it takes a task that waits for no
// other, and either applies it or replaces it by a method's subtasks.
//
// All that a branch adds is appended to a slice, so going back to a choice only cuts each to its former length.
//
// Three things make it end. A state that has been met with the same tasks left is not searched again, unless it
// is now met nearer the root and a limit has cut something off. A task that
// recurs inside itself in the same state, with the network growing, is cut off; the search is run again with more
// such repeats allowed only if it fails without them. The domain's limits catch the rest.
// The first two need hashes, which a domain without recursion does without until its search proves long.
type search struct {
	program.World
	nodes   []node
	words   []uint64 // the frames
	cells   []cell
	taken   []int32 // the nodes in the order in which they were applied or replaced
	counted []int32 // the subtasks of unordered methods that have been finished
	choices []choice
	visited visited

	root      int32
	arguments []uint64
	rival     []int32 // the methods of a plan to beat
	rivalled  bool
	repeats   int32
	// early lets other steps come between a method's conditions and its first step, where the domain allows that.
	// It widens the search a great deal, so it is only tried after a failure.
	early     bool
	cuts      cut
	explainer *explainer // set while explaining a failure
}

// cut is the reasons for which branches were given up that might have held a plan.
type cut uint8

const (
	cutRepeats cut = 1 << iota
	cutDepth
	cutSize
	cutRival
	cutEarly
)

// shortSearch is the work up to which hashing costs more than it saves.
const shortSearch = 1000

// maxRepeats bounds how often a task may recur in one state, whatever the limit on depth.
const maxRepeats = 1024

// node is a task in the network.
type node struct {
	task, parent, position int32
	args, depth            int32
	// outer is the nearest ancestor that has more to do after this node's branch.
	outer int32
	onEnd program.OnEnd
	// feasible says that some way to do it has been found, whatever came of the rest.
	feasible bool
	// waits counts unfinished predecessors, and open unfinished subtasks. Only unordered methods need them.
	waits, open int32
	// These are set when the node is taken. The method is -1 for a step.
	method, frame, words, children int32
	entry                          int32 // in the plan
	seconds                        clock.Time
	// call hashes the task and its arguments, follows all that waits for it, and met the call with its state.
	call, follows, met uint64
}

func (n *node) signature() uint64 { return rng.Mix(n.call + n.follows*rng.Golden) }

// cell is a link in a list of the nodes that are ready. Lists share their tails, and never change.
type cell struct{ node, next int32 }

// choice is a point to go back to, and what to try there next.
type choice struct {
	state
	cell, options int32 // the node being tried, and how many more of the list may be; negative for all
	method        int32
	level         int32 // how many of the method's variables have a value, or -1 before its first test

	nodes, words, cells, taken, counted, trail int32
	hash                                       uint64
}

// state is what is left to do.
type state struct {
	ready   int32
	steps   int32
	tied    int32  // how many methods agree with the rival's, or -1 once one is better
	network uint64 // the sum of the signatures of the nodes that are left
}

func (s *search) begin() {
	s.Undo(0)
	s.Hash, s.cuts = 0, 0
	s.visited.reset()
	s.words = append(s.words[:0], s.arguments...)
	s.nodes = append(s.nodes[:0], node{task: s.root, parent: -1, outer: -1, call: hashCall(s.root, s.words)})
	s.cells = append(s.cells[:0], cell{0, -1})
	s.taken = s.taken[:0]
	s.counted = s.counted[:0]
	s.choices = s.choices[:0]
	start := state{tied: -1, network: s.nodes[0].signature()}
	if s.rivalled {
		start.tied = 0
	}
	s.push(start, -1)
}

func hashCall(task int32, args []uint64) uint64 {
	h := uint64(task+1) * rng.Golden
	for _, w := range args {
		h = rng.Mix(h ^ w)
	}
	return h
}

func (s *search) push(at state, options int32) {
	s.choices = reuse.Resized(s.choices, len(s.choices)+1)
	c := &s.choices[len(s.choices)-1]
	c.state, c.cell, c.options, c.method, c.level, c.hash = at, at.ready, options, 0, -1, s.Hash
	c.nodes, c.words, c.cells = int32(len(s.nodes)), int32(len(s.words)), int32(len(s.cells))
	c.taken, c.counted, c.trail = int32(len(s.taken)), int32(len(s.counted)), int32(len(s.Trail))
}

func (s *search) restore(c *choice) {
	for _, id := range s.counted[c.counted:] {
		s.count(id, 1)
	}
	if int(c.trail) < len(s.Trail) {
		s.Undo(int(c.trail))
	}
	s.Hash = c.hash
	s.nodes, s.words, s.cells = s.nodes[:c.nodes], s.words[:c.words], s.cells[:c.cells]
	s.taken, s.counted = s.taken[:c.taken], s.counted[:c.counted]
}

// advance tries one option, and says how the search stands.
func (s *search) advance() Outcome {
	if len(s.choices) == 0 {
		return s.exhausted()
	}
	s.Spent += 3
	if s.Spent > shortSearch && !s.Hashing {
		s.Hashing = true
		s.begin()
	}
	c := &s.choices[len(s.choices)-1]
	s.restore(c)
	id := s.cells[c.cell].node
	n := &s.nodes[id]
	if t := &s.Tasks[n.task]; t.Compound && (!t.Lazy || c.steps == 0) {
		return s.decompose(c, id, t)
	}
	return s.act(c, id)
}

func (s *search) exhausted() Outcome {
	switch {
	case s.cuts&cutEarly != 0:
		s.early = true
		s.begin()
		return Searching
	case s.cuts&cutRepeats != 0 && int(s.repeats) < min(s.Limits.Depth, maxRepeats):
		s.repeats, s.early = max(1, 2*s.repeats), false
		s.begin()
		return Searching
	case s.cuts&cutSize != 0:
		return TooLarge
	case s.cuts&(cutDepth|cutRepeats) != 0:
		return TooDeep
	case s.cuts&cutRival != 0:
		return NoBetter
	}
	return Impossible
}

// nextNode moves a choice on to another ready node, or drops it. Its fields can still be read until the next push.
func (s *search) nextNode(c *choice) {
	c.cell, c.options, c.method, c.level = s.cells[c.cell].next, c.options-1, 0, -1
	if c.cell < 0 || c.options == 0 {
		s.choices = s.choices[:len(s.choices)-1]
	}
}

func (s *search) act(c *choice, id int32) Outcome {
	at := c.state
	s.nextNode(c)
	if !s.step(&at, id) {
		return Searching
	}
	return s.reach(at, -1, id)
}

// step applies a task, if its conditions hold.
func (s *search) step(at *state, id int32) bool {
	n := &s.nodes[id]
	t := &s.Tasks[n.task]
	frame := s.words[n.args : n.args+t.Words]
	if failed := s.FirstFailing(t.Conditions, frame); failed != nil {
		if s.explainer != nil {
			s.explainer.needs(id, nil, failed, frame, at.steps)
		}
		return false
	}
	n.method, n.frame, n.words, n.seconds = -1, n.args, t.Words, s.Duration(t, frame)
	s.Apply(t.Effects, frame)
	s.take(at, id)
	at.steps++
	s.finish(at, id)
	return true
}

// take removes a node from the ready list, by copying the cells before it.
func (s *search) take(at *state, id int32) {
	s.taken = append(s.taken, id)
	if s.Hashing {
		at.network -= s.nodes[id].signature()
	}
	first, from := int32(len(s.cells)), s.cells[at.ready]
	if from.node == id {
		at.ready = from.next
		return
	}
	for ; from.node != id; from = s.cells[from.next] {
		s.cells = append(s.cells, cell{from.node, int32(len(s.cells)) + 1})
		s.Spent++
	}
	s.cells[len(s.cells)-1].next, at.ready = from.next, first
}

func (s *search) enqueue(at *state, id int32) {
	s.cells = append(s.cells, cell{id, at.ready})
	at.ready = int32(len(s.cells)) - 1
}

// finish readies what has waited for a node, and for each ancestor that it completes.
func (s *search) finish(at *state, id int32) {
	for n := &s.nodes[id]; id > 0; id, n = n.parent, &s.nodes[n.parent] {
		n.feasible = true
		if n.onEnd == program.NextSibling {
			s.enqueue(at, id+1)
			return
		}
		s.Spent++
		if n.onEnd == program.EndParent {
			continue
		}
		parent := &s.nodes[n.parent]
		m := &s.Tasks[parent.task].Methods[parent.method]
		s.counted = append(s.counted, id)
		s.count(id, -1)
		for _, next := range slices.Backward(m.Subtasks[n.position].Next) {
			if s.nodes[parent.children+next].waits == 0 {
				s.enqueue(at, parent.children+next)
			}
		}
		if parent.open > 0 {
			return
		}
	}
}

func (s *search) count(id, by int32) {
	parent := &s.nodes[s.nodes[id].parent]
	parent.open += by
	for _, next := range s.Tasks[parent.task].Methods[parent.method].Subtasks[s.nodes[id].position].Next {
		s.nodes[parent.children+next].waits += by
	}
}

// reach goes on from a new situation, in which the first so many ready nodes may be taken.
func (s *search) reach(at state, options, last int32) Outcome {
	// A few steps in a row leave nothing to choose, so they need no point to go back to.
	for range 8 {
		if at.ready < 0 {
			break
		}
		only := s.cells[at.ready]
		if only.next >= 0 || s.Tasks[s.nodes[only.node].task].Compound {
			break
		}
		s.Spent += 2
		if !s.step(&at, only.node) {
			return Searching
		}
		options = -1
	}
	if at.ready < 0 {
		return s.conclude(at)
	}
	if first := s.cells[at.ready]; s.Hashing {
		key := s.Hash + at.network + uint64(at.tied)*rng.Golden + uint64(min(at.steps, 1))
		if options > 0 && first.next >= 0 {
			key ^= s.nodes[last].call
		}
		s.Spent++
		if !s.visited.add(key, s.nodes[first.node].depth, s.cuts&(cutDepth|cutSize) != 0) {
			if s.explainer != nil {
				s.explainer.loops(first.node)
			}
			return Searching
		}
	}
	s.push(at, options)
	return Searching
}

func (s *search) conclude(at state) Outcome {
	if at.tied >= 0 {
		s.cuts |= cutRival
		return Searching
	}
	if s.root != s.Main {
		return Found
	}
	failed := s.FirstFailing(s.Goal, nil)
	if failed == nil {
		return Found
	}
	if s.explainer != nil {
		s.explainer.missesGoal(failed, at.steps)
	}
	return Searching
}

// build writes the branch that has succeeded to an empty plan.
func (s *search) build(p *plan.Plan) {
	entries, steps, words := p.Buffers()
	nodes, entries := s.nodes, reuse.Resized(entries, len(s.taken))
	s.Spent += len(s.taken)
	var now clock.Time
	for i, id := range s.taken {
		n, e := &nodes[id], &entries[i]
		n.entry = int32(i)
		e.Task, e.Parent, e.Position, e.Method, e.Frame = n.task, nodes[max(n.parent, 0)].entry, n.position, n.method, int32(len(words))
		if n.method < 0 {
			steps = append(steps, plan.Assignment{Entry: int32(i), Start: now, Seconds: n.seconds})
			now += n.seconds
		}
		if n.words > 0 {
			words = append(words, s.words[n.frame:n.frame+n.words]...)
		}
	}
	entries[0].Parent = -1
	p.Fill(s.Program, entries, steps, words)
}
