package search

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/rng"
)

// decompose tries the next method of a task, or the next choice of its variables.
func (s *search) decompose(c *choice, id int32, t *program.Task) Outcome {
	n := &s.nodes[id]
	if c.method == 0 && c.level < 0 {
		n.feasible = false
		if !s.mayExpand(id) {
			s.nextNode(c)
			return Searching
		}
	}
	args := s.words[n.args : n.args+t.Words]
	for ; int(c.method) < len(t.Methods); c.method, c.level = c.method+1, -1 {
		if c.tied >= 0 && (int(c.tied) == len(s.rival) || c.method > s.rival[c.tied]) {
			s.cuts |= cutRival
			break
		}
		m := &t.Methods[c.method]
		n.method, n.frame = c.method, n.args
		if m.Early != nil && !s.early && s.cells[c.ready].next >= 0 {
			s.cuts |= cutEarly
		}
		if len(m.Chosen) == 0 {
			if failed := s.FirstFailing(s.checks(m)[0], args); failed != nil {
				if s.explainer != nil {
					s.explainer.needs(id, m, failed, args, c.steps)
				}
				continue
			}
			c.method++
		} else if found, more := s.choose(c, id, t, m); !more {
			continue
		} else if !found {
			return Searching
		}
		return s.expand(c.state, id, m)
	}
	if t.Lazy && n.feasible && len(t.Effects) > 0 { // what follows may need what it expects
		return s.act(c, id)
	}
	s.nextNode(c)
	return Searching
}

func (s *search) mayExpand(id int32) bool {
	n := &s.nodes[id]
	if int(n.depth) >= s.Limits.Depth {
		s.cuts |= cutDepth
		if s.explainer != nil {
			s.explainer.tooDeep(id)
		}
		return false
	}
	if !s.Recursive {
		return true
	}
	n.met = n.call ^ s.Hash
	repeats, walked := int32(0), 0
	for outer := n.outer; outer >= 0; outer = s.nodes[outer].outer {
		walked++
		if s.nodes[outer].met == n.met {
			repeats++
		}
	}
	s.Spent += walked / 4
	if repeats <= s.repeats {
		return true
	}
	s.cuts |= cutRepeats
	if s.explainer != nil {
		s.explainer.loops(id)
	}
	return false
}

func (s *search) checks(m *program.Method) [][]program.Condition {
	if s.early && m.Early != nil {
		return m.Early
	}
	return m.Checks
}

// passes tests the conditions of a method that need so many of its variables.
func (s *search) passes(id int32, m *program.Method, level, steps int32) bool {
	frame := s.words[s.nodes[id].frame:][:m.Words]
	failed := s.FirstFailing(s.checks(m)[level], frame)
	if failed != nil && s.explainer != nil {
		s.explainer.needs(id, m, failed, frame, steps)
	}
	return failed == nil
}

// choose looks for the next values of a method's variables that pass its conditions. It stops after a few tries, so
// that the budget holds. The frame is the first thing after the choice's words, and so outlives going back to it.
func (s *search) choose(c *choice, id int32, t *program.Task, m *program.Method) (found, more bool) {
	const tries = 32
	n := &s.nodes[id]
	n.frame = c.words
	s.words = reuse.Resized(s.words[:c.words], int(c.words+m.Words))
	frame := s.words[n.frame:]
	// rank is the place in its type of the next value to try for the last variable that has one.
	rank := int32(0)
	if c.level < 0 {
		copy(frame, s.words[n.args:n.args+t.Words])
		if !s.passes(id, m, 0, c.steps) {
			return false, false
		}
		c.level = 1
	} else {
		rank = m.Chosen[c.level-1].NextRank(frame)
	}
	for tried := 1; ; tried++ {
		v := &m.Chosen[c.level-1]
		s.Spent++
		if int(rank) == len(v.Objects.Members) {
			if rank == 0 && s.explainer != nil {
				s.explainer.noObject(id, m, v, c.steps)
			}
			c.level--
			if c.level == 0 || rank == 0 {
				return false, false
			}
			rank = m.Chosen[c.level-1].NextRank(frame)
			continue
		}
		frame[v.Word] = uint64(v.Objects.Members[rank])
		switch passed := s.passes(id, m, c.level, c.steps); {
		case passed && int(c.level) == len(m.Chosen):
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

// expand replaces a node by the subtasks of a method.
func (s *search) expand(at state, id int32, m *program.Method) Outcome {
	first := int32(len(s.nodes))
	if len(s.nodes)+len(m.Subtasks) > s.Limits.Size {
		s.cuts |= cutSize
		return Searching
	}
	s.Spent += 2 * len(m.Subtasks)
	s.nodes = reuse.Resized(s.nodes, len(s.nodes)+len(m.Subtasks))
	n, children := &s.nodes[id], s.nodes[first:]
	n.children, n.open, n.words = first, int32(len(children)), m.Words
	for i := range children {
		sub, child := &m.Subtasks[i], &children[i]
		child.task, child.parent, child.position, child.depth = sub.Task, id, int32(i), n.depth+1
		child.args, child.outer, child.waits, child.onEnd = int32(len(s.words)), id, sub.Waits, sub.OnEnd
		if len(sub.Args) > 0 && !s.appendArguments(id, m, sub, at.steps) {
			return Searching
		}
		if s.Hashing {
			child.call = hashCall(sub.Task, s.words[child.args:])
		}
	}
	if at.tied >= 0 {
		at.tied++
		if n.method < s.rival[at.tied-1] {
			at.tied = -1
		}
	}
	s.take(&at, id)
	if len(children) == 0 {
		s.finish(&at, id)
		return s.reach(at, -1, id)
	}
	if s.Hashing {
		at.network += sign(n, m, children)
	}
	for _, i := range slices.Backward(m.First) {
		s.enqueue(&at, first+i)
	}
	if s.early && m.Early != nil {
		return s.reach(at, -1, id)
	}
	// Going on inside the method means that its conditions still hold at its first step.
	return s.reach(at, int32(len(m.First)), id)
}

func (s *search) appendArguments(id int32, m *program.Method, sub *program.Subtask, steps int32) bool {
	frame := s.words[s.nodes[id].frame:][:m.Words]
	for i := range sub.Args {
		switch a := &sub.Args[i]; {
		case a.Compute != nil:
			words, ok := s.Evaluate(a, frame)
			s.words = append(s.words, words[:a.Words]...)
			if !ok {
				if s.explainer != nil {
					s.explainer.wrongType(id, m, a, steps)
				}
				return false
			}
		case a.Term < 0:
			s.words = append(s.words, a.Term.In(nil))
		default:
			s.words = append(s.words, frame[a.Term:][:a.Words]...)
		}
	}
	return true
}

// sign tells each subtask what follows it, and returns the sum of their signatures. The last of an ordered method
// takes over what follows its parent, so that a loop comes back to the very same network.
func sign(parent *node, m *program.Method, children []node) (sum uint64) {
	if m.Ordered {
		follows := parent.follows
		for i := len(children) - 1; i >= 0; i-- {
			children[i].follows = follows
			follows = children[i].signature()
			sum += follows
		}
		children[len(children)-1].outer = parent.outer
		return sum
	}
	for _, i := range slices.Backward(m.Sorted) {
		child := &children[i]
		// Its place keeps it apart from a twin that waits for other subtasks.
		child.follows = parent.follows + rng.Mix(parent.call+uint64(parent.method)<<32+uint64(i))
		for _, next := range m.Subtasks[i].Next {
			child.follows += children[next].signature()
		}
		sum += child.signature()
	}
	return sum
}
