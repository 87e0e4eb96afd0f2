package bt

import "math/bits"

func (r *Runner[A]) tick(n *node[A]) (s Status) {
	if r.Tracer != nil && r.tracing != n {
		return r.traced(n)
	}
	word, bit := &r.words[n.index/64], uint64(1)<<(n.index%64)
	resumed := *word&bit != 0
	if resumed && r.marked() {
		if s = r.heedMarks(n); s != Idle {
			return s
		}
		resumed = *word&bit != 0
	}
	switch n.op {
	case opTest:
		r.called = n
		return n.verdict(n.test(r.Agent))
	case opHolds:
		return n.verdict(n.holds(r.Board))
	case opScript:
		n.script(r.Board)
		return Success
	case opConstant:
		return n.status
	case opWait:
		s = r.wait(n, resumed)
	case opWaitUntil:
		s = r.waitFor(n, n.holds(r.Board))
	case opWaitForEvent:
		s = r.waitForEvent(n, resumed)
	case opTask, opFullTask:
		switch {
		case r.early != Idle:
			s, r.early = r.early, Idle
		case n.op == opTask:
			s = r.task(n, resumed)
		default:
			s = r.fullTask(n, resumed)
		}
	case opSequence:
		s = r.sequence(n, resumed)
	case opSelector:
		s = r.selector(n, resumed)
	case opReactive:
		s = r.reactive(n, n.child, resumed)
	case opRemember:
		s = r.remember(n, resumed)
	case opParallel:
		s = r.parallel(n, resumed)
	case opParallelAll:
		s = r.parallelAll(n, resumed)
	case opBackground:
		s = r.background(n, resumed)
	case opIfThenElse:
		s = r.ifThenElse(n, resumed)
	case opWhileDoElse:
		s = r.whileDoElse(n, resumed)
	case opSwitch:
		s = r.switchCase(n, resumed)
	case opRandom, opUtility:
		s = r.choose(n, resumed)
	case opSlot:
		s = r.slot(n)
	case opHost:
		s = r.host(n, resumed)
	case opMachine:
		s = r.machine(n, resumed)
	case opGuard:
		s = r.guard(n, resumed)
	case opService:
		s = r.service(n, resumed)
	case opLoop:
		s = r.loop(n, resumed)
	default:
		s = r.decorate(n, resumed)
	}
	if (s == Running) != resumed {
		*word ^= bit
	}
	return s
}

// halt aborts a node, if it is running, and all that runs below it.
func (r *Runner[A]) halt(n *node[A]) {
	if !r.runs(n) {
		return
	}
	r.words[n.index/64] &^= 1 << (n.index % 64)
	if r.marked() && r.unmark(n) {
		return
	}
	if r.haltChildren(n); r.Tracer != nil {
		r.Tracer.Halted(r.cursor.version.outline.Load(), int(n.index))
	}
	switch n.op {
	case opFullTask:
		r.abortTask(n)
	case opSlot:
		r.haltInside(n.slot)
	case opHost:
		r.haltGuests(n.host)
		n.host.Abort(r.Agent, r.words[n.mem])
	case opCooldown:
		r.startTimer(n)
	case opOnHalt, opState:
		if n.script != nil {
			n.script(r.Board)
		}
	}
}

func (r *Runner[A]) haltChildren(n *node[A]) {
	if n.part != nil {
		r.haltInnerStates(n)
	}
	for c := n.child; c != nil; c = c.next {
		r.halt(c)
	}
}

// runs reads the head of the cursor's words, which has a bit for each running node.
func (r *Runner[A]) runs(n *node[A]) bool { return r.words[n.index/64]>>(n.index%64)&1 != 0 }

// runningChild returns the first running child of a node. In preorder that is the next set bit, so composites need
// not store an index. It is nil only after a patch has taken that child away.
func (r *Runner[A]) runningChild(parent *node[A]) *node[A] {
	for i := int(parent.index) + 1; i < int(parent.end); i += 64 - i&63 {
		if rest := r.words[i>>6] >> (i & 63); rest != 0 {
			if i += bits.TrailingZeros64(rest); i < int(parent.end) {
				return &r.program.nodes[i]
			}
			break
		}
	}
	return nil
}

// directTask returns the index of the last running node of a running tree if that is direct, and otherwise 0.
func (p *program[A]) directTask(words []uint64) uint32 {
	w := p.setWords - 1
	for words[w] == 0 {
		w--
	}
	if n := &p.nodes[64*w+bits.Len64(words[w])-1]; n.direct {
		return n.index
	}
	return 0
}

func (r *Runner[A]) memory(n *node[A]) []uint64 { return r.words[n.mem : n.mem+n.size] }
