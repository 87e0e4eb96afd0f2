package interp

import (
	"iter"

	"github.com/noumiso/noumiso/internal/engine/saved"
)

// childHolding returns the present child of a node in which a saved branch now lies, or -1.
func (re *resumption) childHolding(parent, branch int) int {
	for old, end := re.match.Branch(branch); old < end; old++ {
		for now := re.match.Now(old); now > parent; now = re.version.nodes[now].parent {
			if re.version.nodes[now].parent == parent {
				return now
			}
		}
	}
	return -1
}

// childAt returns the step at which a present node goes on that had come to a saved one: the same, or if that is gone
// the one after those that it had passed. It returns -1 if none is left.
func (re *resumption) childAt(parent, step int) int {
	if now := re.childHolding(parent, step); now >= 0 {
		return now
	}
	return re.stepAfter(parent, step)
}

func (re *resumption) stepAfter(parent, step int) int {
	passed := parent
	for old := re.Nodes[step].Parent + 1; old < step; _, old = re.match.Branch(old) {
		if c := re.childHolding(parent, old); c >= 0 && re.isStep(c) {
			passed = max(passed, c)
		}
	}
	for _, c := range re.version.nodes[parent].branches {
		if c > passed && re.isStep(c) {
			return c
		}
	}
	return -1
}

func (re *resumption) isStep(i int) bool { return re.version.nodes[i].Op.isStep() }

// savedChildren yields the children of a saved node.
func (re *resumption) savedChildren(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child := parent + 1; child < len(re.Nodes) && re.Nodes[child].Parent == parent && yield(child); {
			_, child = re.match.Branch(child)
		}
	}
}

// skipLostStep has a node whose running step is gone go on with the next.
func (re *resumption) skipLostStep(i int, s *saved.NodeState) {
	for old := range re.savedChildren(s.Node) {
		if re.ran[old] && re.Nodes[old].Kind != "State" {
			if next := re.stepAfter(i, old); next >= 0 {
				re.restartAt(next)
			}
			return
		}
	}
}

// progress sorts the present children of a node by the steps of a saved sequence or state that they hold: those that
// were done with, and those that were still to come.
func (re *resumption) progress(parent, old int) (done, owed map[int]bool) {
	done, owed = map[int]bool{}, map[int]bool{}
	reached := false
	for step := range re.savedChildren(old) {
		switch c := re.childHolding(parent, step); {
		case re.Nodes[step].Kind == "State":
		case re.ran[step]:
			reached = true
		case c < 0:
		case re.wasPassed[step] || !re.wasPassed[old] && !reached:
			done[c] = true
		default:
			owed[c] = true
		}
	}
	if !reached {
		return nil, nil
	}
	return done, owed
}

// markPassed sees to it that each step of a running sequence or state is taken once, if some have changed places.
func (re *resumption) markPassed(i, old int) {
	done, owed := re.progress(i, old)
	var passed []int
	behind, crossed := true, false
	for _, c := range re.version.nodes[i].branches {
		switch {
		case !re.isStep(c):
		case re.running().has(c):
			behind = false
		case done[c] == owed[c]: // it is new, or holds both
			if behind {
				passed = append(passed, c)
			}
		case done[c]:
			passed, crossed = append(passed, c), crossed || !behind
		default:
			crossed = crossed || behind
		}
	}
	for k := 0; crossed && k < len(passed); k++ {
		re.passed().add(passed[k])
	}
	if crossed {
		re.passed().add(i)
	}
}

// passLoneStep is for a node that ran a sequence, of which only a step that was done with is left.
// It reports whether that is so.
func (re *resumption) passLoneStep(i, old int) bool {
	children := re.version.nodes[i].branches
	if len(children) != 1 || !re.ran[old+1] || re.Nodes[old+1].Parent != old || re.Nodes[old+1].Kind != "Sequence" {
		return false
	}
	done, owed := re.progress(i, old+1)
	if !done[children[0]] || owed[children[0]] {
		return false
	}
	re.pass(children[0])
	return true
}

// pass makes a node succeed at its next tick, without starting.
func (re *resumption) pass(i int) {
	re.restartAt(i)
	if re.isUnstarted(i) {
		re.passed().add(i)
	}
}
