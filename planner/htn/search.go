package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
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
	world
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
	cuts      cut
	witness   *witness // set while explaining a failure
}

// cut is the reasons for which branches were given up that might have held a plan.
type cut uint8

const (
	cutRepeats cut = 1 << iota
	cutDepth
	cutSize
	cutRival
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
	outer  int32
	sequel sequel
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

// sequel is what the end of a node leads to.
type sequel uint8

const (
	nextSibling sequel = iota
	parentEnds
	siblingsCount // its method is unordered
)

func (n *node) signature() uint64 { return rng.Mix(n.call + n.follows*golden) }

// cell is a link in a list of the nodes that are ready. Lists share their tails, and never change.
type cell struct{ node, next int32 }

// choice is a point to go back to, and what to try there next.
type choice struct {
	situation
	cell, options int32 // the node being tried, and how many more of the list may be; negative for all
	method        int32
	level         int32 // how many of the method's variables have a value, or -1 before its first test

	nodes, words, cells, taken, counted, trail int32
	hash                                       uint64
}

// situation is what is left to do.
type situation struct {
	ready   int32
	steps   int32
	tied    int32  // how many methods agree with the rival's, or -1 once one is better
	network uint64 // the sum of the signatures of the nodes that are left
}

func (s *search) begin() {
	s.undo(0)
	s.hash, s.cuts = 0, 0
	s.visited.reset()
	s.words = append(s.words[:0], s.arguments...)
	s.nodes = append(s.nodes[:0], node{task: s.root, parent: -1, outer: -1, call: hashCall(s.root, s.words)})
	s.cells, s.taken, s.counted, s.choices = append(s.cells[:0], cell{0, -1}), s.taken[:0], s.counted[:0], s.choices[:0]
	start := situation{tied: -1, network: s.nodes[0].signature()}
	if s.rivalled {
		start.tied = 0
	}
	s.push(start, -1)
}

func hashCall(task int32, args []uint64) uint64 {
	h := uint64(task+1) * golden
	for _, w := range args {
		h = rng.Mix(h ^ w)
	}
	return h
}

func (s *search) push(at situation, options int32) {
	s.choices = reuse.Resized(s.choices, len(s.choices)+1)
	c := &s.choices[len(s.choices)-1]
	c.situation, c.cell, c.options, c.method, c.level, c.hash = at, at.ready, options, 0, -1, s.hash
	c.nodes, c.words, c.cells = int32(len(s.nodes)), int32(len(s.words)), int32(len(s.cells))
	c.taken, c.counted, c.trail = int32(len(s.taken)), int32(len(s.counted)), int32(len(s.trail))
}

func (s *search) restore(c *choice) {
	for _, id := range s.counted[c.counted:] {
		s.count(id, 1)
	}
	if int(c.trail) < len(s.trail) {
		s.undo(int(c.trail))
	}
	s.hash = c.hash
	s.nodes, s.words, s.cells = s.nodes[:c.nodes], s.words[:c.words], s.cells[:c.cells]
	s.taken, s.counted = s.taken[:c.taken], s.counted[:c.counted]
}

// advance tries one option, and says how the search stands.
func (s *search) advance() Outcome {
	if len(s.choices) == 0 {
		return s.exhausted()
	}
	if s.work += 3; s.work > shortSearch && !s.hashing {
		s.hashing = true
		s.begin()
	}
	c := &s.choices[len(s.choices)-1]
	s.restore(c)
	id := s.cells[c.cell].node
	n := &s.nodes[id]
	if t := &s.tasks[n.task]; t.compound && (!t.lazy || c.steps == 0) {
		return s.decompose(c, id, t)
	}
	return s.act(c, id)
}

func (s *search) exhausted() Outcome {
	switch {
	case s.cuts&cutRepeats != 0 && int(s.repeats) < min(s.limits.Depth, maxRepeats):
		s.repeats = max(1, 2*s.repeats)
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
	at := c.situation
	if s.nextNode(c); !s.step(&at, id) {
		return Searching
	}
	return s.reach(at, -1, id)
}

// step applies a task, if its conditions hold.
func (s *search) step(at *situation, id int32) bool {
	n := &s.nodes[id]
	t := &s.tasks[n.task]
	frame := s.words[n.args : n.args+t.words]
	if failed := s.failing(t.needs, frame); failed != nil {
		if s.witness != nil {
			s.witness.needs(id, nil, failed, frame, at.steps)
		}
		return false
	}
	n.method, n.frame, n.words, n.seconds = -1, n.args, t.words, s.duration(t, frame)
	s.apply(t.effects, frame)
	s.take(at, id)
	at.steps++
	s.finish(at, id)
	return true
}

// take removes a node from the ready list, by copying the cells before it.
func (s *search) take(at *situation, id int32) {
	if s.taken = append(s.taken, id); s.hashing {
		at.network -= s.nodes[id].signature()
	}
	first, from := int32(len(s.cells)), s.cells[at.ready]
	if from.node == id {
		at.ready = from.next
		return
	}
	for ; from.node != id; from = s.cells[from.next] {
		s.cells = append(s.cells, cell{from.node, int32(len(s.cells)) + 1})
		s.work++
	}
	s.cells[len(s.cells)-1].next, at.ready = from.next, first
}

func (s *search) enqueue(at *situation, id int32) {
	s.cells = append(s.cells, cell{id, at.ready})
	at.ready = int32(len(s.cells)) - 1
}

// finish readies what has waited for a node, and for each ancestor that it completes.
func (s *search) finish(at *situation, id int32) {
	for n := &s.nodes[id]; id > 0; id, n = n.parent, &s.nodes[n.parent] {
		if n.feasible = true; n.sequel == nextSibling {
			s.enqueue(at, id+1)
			return
		}
		if s.work++; n.sequel == parentEnds {
			continue
		}
		parent := &s.nodes[n.parent]
		m := &s.tasks[parent.task].methods[parent.method]
		s.counted = append(s.counted, id)
		s.count(id, -1)
		for _, next := range slices.Backward(m.subtasks[n.position].next) {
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
	for _, next := range s.tasks[parent.task].methods[parent.method].subtasks[s.nodes[id].position].next {
		s.nodes[parent.children+next].waits += by
	}
}

// reach goes on from a new situation, in which the first so many ready nodes may be taken.
func (s *search) reach(at situation, options, last int32) Outcome {
	// A few steps in a row leave nothing to choose, so they need no point to go back to.
	for range 8 {
		if at.ready < 0 {
			break
		}
		only := s.cells[at.ready]
		if only.next >= 0 || s.tasks[s.nodes[only.node].task].compound {
			break
		}
		if s.work += 2; !s.step(&at, only.node) {
			return Searching
		}
		options = -1
	}
	if at.ready < 0 {
		return s.conclude(at)
	}
	if first := s.cells[at.ready]; s.hashing {
		key := s.hash + at.network + uint64(at.tied)*golden + uint64(min(at.steps, 1))
		if options > 0 && first.next >= 0 {
			key ^= s.nodes[last].call
		}
		if s.work++; !s.visited.add(key, s.nodes[first.node].depth, s.cuts&(cutDepth|cutSize) != 0) {
			if s.witness != nil {
				s.witness.circles(first.node)
			}
			return Searching
		}
	}
	s.push(at, options)
	return Searching
}

func (s *search) conclude(at situation) Outcome {
	if at.tied >= 0 {
		s.cuts |= cutRival
		return Searching
	}
	if s.root != s.main {
		return Found
	}
	failed := s.failing(s.goal, nil)
	if failed == nil {
		return Found
	}
	if s.witness != nil {
		s.witness.misses(failed, at.steps)
	}
	return Searching
}
