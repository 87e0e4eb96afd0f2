package bt

// layOut places each node's memory and returns the words that a cursor needs.
//
// A cursor starts with a bit per node, set while it runs. Observers come next, since they remember their result
// while other branches run. The rest is a stack: branches that never run together share their words.
func (p *program[A]) layOut() int {
	next := int32(len(p.nodes)+63) / 64
	for i := range p.nodes {
		switch n := &p.nodes[i]; n.op {
		case opGuard:
			n.mem = next
			next += n.size
		case opSelector:
			p.rankBranches(int32(i))
		}
	}
	return int(p.stack(0, next))
}

func (p *program[A]) stack(i, base int32) (top int32) {
	n := &p.nodes[i]
	if n.op != opGuard {
		n.mem = base
		base += n.size
	}
	top = base
	for c := i + 1; c < n.end; c = p.nodes[c].end {
		top = max(top, p.stack(c, base))
	}
	return top
}

// rankBranches tells each branch of a Selector about its own observers and those to its left.
func (p *program[A]) rankBranches(selector int32) {
	var rivals node[A]
	for c := selector + 1; c < p.nodes[selector].end; c = p.nodes[c].end {
		branch := &p.nodes[c]
		branch.rivalsRead, branch.rivalsPoll = rivals.rivalsRead, rivals.rivalsPoll
		for d := c; p.nodes[d].decorates(); d++ {
			if o := &p.nodes[d]; o.abort&LowerPriority != 0 {
				branch.observers = append(branch.observers, d)
				rivals.rivalsRead |= o.watch
				rivals.rivalsPoll = rivals.rivalsPoll || o.poll > 0
			}
		}
	}
}
