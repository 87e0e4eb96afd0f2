package bt

import "github.com/noumiso/noumiso/planner/blackboard"

// layOut links the nodes, places their memory, and returns the words that a cursor needs.
//
// A cursor starts with a bit per node, set while it runs. Next comes what nodes remember while other branches
// run. The rest is a stack: branches that never run together share their words.
func (p *program[A]) layOut() int {
	p.link(0)
	p.setWords = (len(p.nodes) + 63) / 64
	next := int32(p.setWords)
	for i := range p.nodes {
		n := &p.nodes[i]
		if n.op.lasts() {
			n.mem = next
			next += n.size
		}
		switch n.op {
		case opSelector:
			n.rankBranches()
		case opUtility:
			n.watchBranches()
		case opService:
			p.services = append(p.services, n)
		case opSlot:
			n.slot.index = len(p.slots)
			p.slots = append(p.slots, n.slot)
		case opHost:
			for k := range n.host.lanes {
				n.host.lanes[k].index = len(p.slots)
				p.slots = append(p.slots, &n.host.lanes[k])
			}
		}
	}
	p.nodes[0].markDirect(0)
	for i := range p.nodes {
		p.direct = p.direct || p.nodes[i].direct
	}
	return int(p.nodes[0].stack(next))
}

// link joins a node to its children, and reports whether anything from it down can be skipped.
func (p *program[A]) link(i int32) (skips bool) {
	n := &p.nodes[i]
	n.index = uint32(i)
	last := &n.child
	for c := i + 1; c < n.end; c = p.nodes[c].end {
		*last, last = &p.nodes[c], &p.nodes[c].next
		skips = p.link(c) || skips
		n.children++
	}
	if c := n.child; n.op == opInvert && (c.op == opTest || c.op == opHolds) {
		n.op, n.test, n.holds, n.site, n.status, n.child = c.op, c.test, c.holds, c.site, c.verdict(false), nil
	}
	if skips && (n.op == opSequence || n.op == opSelector) {
		n.size = 1 // for whether any child was not skipped
	}
	return skips || n.status == skipped
}

func (n *node[A]) stack(base int32) (top int32) {
	if !n.op.lasts() {
		n.mem = base
		base += n.size
	}
	if n.part != nil {
		return n.stackStates(base)
	}
	top = base
	apart := n.op.overlaps() && !n.light()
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
func (n *node[A]) light() bool {
	switch n.op {
	case opTest, opHolds, opScript, opConstant, opTask, opSequence, opSelector, opReactive, opInvert, opForce:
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
func (n *node[A]) markDirect(read blackboard.Mask) {
	switch n.op {
	case opTask, opFullTask:
		n.direct, n.pathRead = true, read
		return
	case opGuard:
		if n.abort&Self != 0 {
			if read |= n.watch; n.poll > 0 {
				return
			}
		}
	case opSequence, opSelector, opIfThenElse, opService, opGate, opAfter, opOnHalt, opInvert, opForce,
		opKeepRunning, opRunOnce, opDelay, opCooldown, opChance, opScore, opRemember:
	case opRandom, opUtility:
		read |= n.watch
	case opLoop:
		if n.number.value != nil {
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
func (n *node[A]) rankBranches() {
	var rivals node[A]
	for branch := n.child; branch != nil; branch = branch.next {
		branch.rivalsRead, branch.rivalsPoll = rivals.rivalsRead, rivals.rivalsPoll
		for o := range branch.heads {
			if o.abort&LowerPriority != 0 {
				branch.observers = append(branch.observers, o)
				rivals.rivalsRead |= o.watch
				rivals.rivalsPoll = rivals.rivalsPoll || o.poll > 0
			}
		}
	}
}

// watchBranches makes a UtilitySelector watch the keys of its branches' scores and conditions.
func (n *node[A]) watchBranches() {
	for branch := n.child; branch != nil; branch = branch.next {
		for d := range branch.heads {
			if d.op == opScore || d.op == opGuard || d.op == opGate || d.op == opWhile {
				n.watch |= d.watch
			}
		}
	}
}
