package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/rng"
)

// decompose tries the next method of a task, or the next choice of its variables.
func (s *search) decompose(c *choice, id int32, t *task) Outcome {
	n := &s.nodes[id]
	if c.method == 0 && c.level < 0 {
		if n.feasible = false; !s.mayExpand(id) {
			s.nextNode(c)
			return Searching
		}
	}
	args := s.words[n.args : n.args+t.words]
	for ; int(c.method) < len(t.methods); c.method, c.level = c.method+1, -1 {
		if c.tied >= 0 && (int(c.tied) == len(s.rival) || c.method > s.rival[c.tied]) {
			s.cuts |= cutRival
			break
		}
		m := &t.methods[c.method]
		n.method, n.frame = c.method, n.args
		if len(m.chosen) == 0 {
			if failed := s.failing(m.checks[0], args); failed != nil {
				if s.witness != nil {
					s.witness.needs(id, m, failed, args, c.steps)
				}
				continue
			}
			c.method++
		} else if found, more := s.choose(c, id, t, m); !more {
			continue
		} else if !found {
			return Searching
		}
		return s.expand(c.situation, id, m)
	}
	if t.lazy && n.feasible && len(t.effects) > 0 { // what follows may need what it expects
		return s.act(c, id)
	}
	s.nextNode(c)
	return Searching
}

func (s *search) mayExpand(id int32) bool {
	n := &s.nodes[id]
	if int(n.depth) >= s.limits.Depth {
		s.cuts |= cutDepth
		if s.witness != nil {
			s.witness.nests(id)
		}
		return false
	}
	if !s.recursive {
		return true
	}
	n.met = n.call ^ s.hash
	repeats, walked := int32(0), 0
	for outer := n.outer; outer >= 0; outer = s.nodes[outer].outer {
		if walked++; s.nodes[outer].met == n.met {
			repeats++
		}
	}
	if s.work += walked / 4; repeats <= s.repeats {
		return true
	}
	if s.cuts |= cutRepeats; s.witness != nil {
		s.witness.circles(id)
	}
	return false
}

// passes tests the conditions of a method that need so many of its variables.
func (s *search) passes(id int32, m *method, level, steps int32) bool {
	frame := s.words[s.nodes[id].frame:][:m.words]
	failed := s.failing(m.checks[level], frame)
	if failed != nil && s.witness != nil {
		s.witness.needs(id, m, failed, frame, steps)
	}
	return failed == nil
}

// choose looks for the next values of a method's variables that pass its conditions. It stops after a few tries, so
// that the budget holds. The frame is the first thing after the choice's words, and so outlives going back to it.
func (s *search) choose(c *choice, id int32, t *task, m *method) (found, more bool) {
	const tries = 32
	n := &s.nodes[id]
	n.frame, s.words = c.words, reuse.Resized(s.words[:c.words], int(c.words+m.words))
	frame := s.words[n.frame:]
	// rank is the place in its type of the next value to try for the last variable that has one.
	rank := int32(0)
	if c.level < 0 {
		if copy(frame, s.words[n.args:n.args+t.words]); !s.passes(id, m, 0, c.steps) {
			return false, false
		}
		c.level = 1
	} else {
		rank = m.chosen[c.level-1].after(frame)
	}
	for tried := 1; ; tried++ {
		v := &m.chosen[c.level-1]
		if s.work++; int(rank) == len(v.objects.members) {
			if rank == 0 && s.witness != nil {
				s.witness.lacks(id, m, v, c.steps)
			}
			if c.level--; c.level == 0 || rank == 0 {
				return false, false
			}
			rank = m.chosen[c.level-1].after(frame)
			continue
		}
		frame[v.word] = uint64(v.objects.members[rank])
		switch passed := s.passes(id, m, c.level, c.steps); {
		case passed && int(c.level) == len(m.chosen):
			return true, true
		case passed:
			c.level, rank = c.level+1, 0
		case tried >= tries:
			return false, true
		default:
			rank++
		}
	}
}

func (v *variable) after(frame []uint64) int32 { return v.objects.rank[frame[v.word]] + 1 }

// expand replaces a node by the subtasks of a method.
func (s *search) expand(at situation, id int32, m *method) Outcome {
	first := int32(len(s.nodes))
	if len(s.nodes)+len(m.subtasks) > s.limits.Size {
		s.cuts |= cutSize
		return Searching
	}
	s.work += 2 * len(m.subtasks)
	s.nodes = reuse.Resized(s.nodes, len(s.nodes)+len(m.subtasks))
	n, children := &s.nodes[id], s.nodes[first:]
	n.children, n.open, n.words = first, int32(len(children)), m.words
	for i := range children {
		sub, child := &m.subtasks[i], &children[i]
		child.task, child.parent, child.position, child.depth = sub.task, id, int32(i), n.depth+1
		child.args, child.outer, child.waits, child.sequel = int32(len(s.words)), id, sub.waits, sub.sequel
		if len(sub.args) > 0 && !s.appendArguments(id, m, sub, at.steps) {
			return Searching
		}
		if s.hashing {
			child.call = hashCall(sub.task, s.words[child.args:])
		}
	}
	if at.tied >= 0 {
		if at.tied++; n.method < s.rival[at.tied-1] {
			at.tied = -1
		}
	}
	s.take(&at, id)
	if len(children) == 0 {
		s.finish(&at, id)
		return s.reach(at, -1, id)
	}
	if s.hashing {
		at.network += sign(n, m, children)
	}
	for _, i := range slices.Backward(m.first) {
		s.enqueue(&at, first+i)
	}
	// Going on inside the method means that its conditions still hold at its first step.
	return s.reach(at, int32(len(m.first)), id)
}

func (s *search) appendArguments(id int32, m *method, sub *subtask, steps int32) bool {
	frame := s.words[s.nodes[id].frame:][:m.words]
	for i := range sub.args {
		switch a := &sub.args[i]; {
		case a.compute != nil:
			words, ok := s.evaluate(a, frame)
			if s.words = append(s.words, words[:a.words]...); !ok {
				if s.witness != nil {
					s.witness.mistypes(id, m, a, steps)
				}
				return false
			}
		case a.term < 0:
			s.words = append(s.words, a.term.in(nil))
		default:
			s.words = append(s.words, frame[a.term:][:a.words]...)
		}
	}
	return true
}

// sign tells each subtask what follows it, and returns the sum of their signatures. The last of an ordered method
// takes over what follows its parent, so that a loop comes back to the very same network.
func sign(parent *node, m *method, children []node) (sum uint64) {
	if m.ordered {
		follows := parent.follows
		for i := len(children) - 1; i >= 0; i-- {
			children[i].follows = follows
			follows = children[i].signature()
			sum += follows
		}
		children[len(children)-1].outer = parent.outer
		return sum
	}
	for _, i := range slices.Backward(m.sorted) {
		child := &children[i]
		// Its place keeps it apart from a twin that waits for other subtasks.
		child.follows = parent.follows + rng.Mix(parent.call+uint64(parent.method)<<32+uint64(i))
		for _, next := range m.subtasks[i].next {
			child.follows += children[next].signature()
		}
		sum += child.signature()
	}
	return sum
}
