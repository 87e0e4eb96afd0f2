package bt

// layOut links the nodes, places their memory, and returns the words that a cursor needs.
//
// A cursor starts with a bit per node, set while it runs. Next comes what nodes remember while other branches
// run. The rest is a stack: branches that never run together share their words.
func (p *program[A]) layOut() int {
	p.link(0)
	next := int32(len(p.nodes)+63) / 64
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
			p.slots = append(p.slots, n)
		}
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
	top = base
	for c := n.child; c != nil; c = c.next {
		if n.op.overlaps() {
			base = top
		}
		top = max(top, c.stack(base))
	}
	return top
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
