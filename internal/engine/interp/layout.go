package interp

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// layOut links the nodes, places their memory, and returns the words that a cursor needs.
//
// A cursor starts with a bit per node, set while it runs. Next comes what nodes remember while other branches
// run. The rest is a stack: branches that never run together share their words.
func (v *version) layOut() int {
	v.link(0)
	v.setWords = (len(v.nodes) + 63) / 64
	next := int32(v.setWords)
	for i := range v.nodes {
		n := &v.nodes[i]
		if n.Op.lasts() {
			n.mem = next
			next += n.Size
		}
		switch n.Op {
		case OpSelector:
			n.rankBranches()
		case OpUtility:
			n.watchBranches()
		case OpService:
			v.services = append(v.services, n)
		case OpSlot:
			n.slot.index = len(v.holes)
			v.holes = append(v.holes, n.slot)
		case OpHost:
			for k := range n.Host.lanes {
				n.Host.lanes[k].index = len(v.holes)
				v.holes = append(v.holes, &n.Host.lanes[k])
			}
		}
	}
	v.nodes[0].markDirect(0)
	for i := range v.nodes {
		v.direct = v.direct || v.nodes[i].direct
	}
	return int(v.nodes[0].stack(next))
}

// link joins a node to its children, and reports whether anything from it down can be skipped.
func (v *version) link(i int32) (skips bool) {
	n := &v.nodes[i]
	n.index = uint32(i)
	last := &n.child
	for c := i + 1; c < n.End; c = v.nodes[c].End {
		*last, last = &v.nodes[c], &v.nodes[c].next
		skips = v.link(c) || skips
		n.children++
	}
	if c := n.child; n.Op == OpInvert && (c.Op == OpTest || c.Op == OpHolds) {
		n.Op, n.Test, n.Holds, n.Site, n.Status, n.child = c.Op, c.Test, c.Holds, c.Site, c.verdict(false), nil
	}
	if skips && (n.Op == OpSequence || n.Op == OpSelector) {
		n.Size = 1 // for whether any child was not skipped
	}
	return skips || n.Status == Skipped
}

func (n *Node) stack(base int32) (top int32) {
	if !n.Op.lasts() {
		n.mem = base
		base += n.Size
	}
	if n.Part != nil {
		return n.stackStates(base)
	}
	top = base
	apart := n.Op.overlaps() && !n.light()
	for c := n.child; c != nil; c = c.next {
		if apart {
			base = top
		}
		top = max(top, c.stack(base))
	}
	return top
}

// light reports whether a branch writes its words only when it is left running, and reads none when aborted.
// Under a reactive composite such branches can share words, though the new one starts before the old one ends.
func (n *Node) light() bool {
	switch n.Op {
	case OpTest, OpHolds, OpScript, OpConstant, OpTask, OpSequence, OpSelector, OpReactive, OpInvert, OpForce:
		for c := n.child; c != nil; c = c.next {
			if !c.light() {
				return false
			}
		}
		return true
	}
	return false
}

// markDirect finds the tasks above which a tick does nothing but pass down, and watch some keys on the way back.
func (n *Node) markDirect(read boards.Mask) {
	switch n.Op {
	case OpTask, OpFullTask:
		n.direct, n.pathRead = true, read
		return
	case OpGuard:
		if n.AbortsSelf {
			read |= n.Watch
			if n.Poll > 0 {
				return
			}
		}
	case OpSequence, OpSelector, OpIfThenElse, OpService, OpGate, OpAfter, OpOnHalt, OpInvert, OpForce,
		OpKeepRunning, OpRunOnce, OpDelay, OpCooldown, OpChance, OpScore, OpRemember:
	case OpRandom, OpUtility:
		read |= n.Watch
		if n.Poll > 0 {
			return
		}
	case OpLoop:
		if n.Number.value != nil {
			return
		}
	default:
		return
	}
	for c := n.child; c != nil && !c.rivalsPoll; c = c.next {
		c.markDirect(read | c.rivalsRead)
	}
}

// rankBranches tells each branch of a Selector about its own observers and those to its left.
func (n *Node) rankBranches() {
	var rivals Node
	for branch := n.child; branch != nil; branch = branch.next {
		branch.rivalsRead, branch.rivalsPoll = rivals.rivalsRead, rivals.rivalsPoll
		for o := range branch.heads {
			if o.AbortsLower {
				branch.observers = append(branch.observers, o)
				rivals.rivalsRead |= o.Watch
				rivals.rivalsPoll = rivals.rivalsPoll || o.Poll > 0
			}
		}
	}
}

// watchBranches makes a UtilitySelector watch the keys of its branches' scores and conditions.
func (n *Node) watchBranches() {
	for branch := n.child; branch != nil; branch = branch.next {
		for d := range branch.heads {
			if d.Op == OpScore || d.Op == OpGuard || d.Op == OpGate || d.Op == OpWhile {
				n.Watch |= d.Watch
				if d.ReadsAgents {
					n.Poll = boards.AgentPoll
				}
			}
		}
	}
}
