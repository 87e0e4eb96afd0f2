package interp

import "math/bits"

func (r *Runner) tick(n *Node) (s Status) {
	if r.Tracer != nil && r.tracing != n {
		return r.traced(n)
	}
	word, bit := &r.words[n.index/64], uint64(1)<<(n.index%64)
	resumed := *word&bit != 0
	if resumed && r.marked() {
		s = r.heedMarks(n)
		if s != Idle {
			return s
		}
		resumed = *word&bit != 0
	}
	switch n.Op {
	case OpTest:
		r.called = n
		return n.verdict(n.Test(r.agent))
	case OpHolds:
		return n.verdict(n.Holds(r.Board))
	case OpScript:
		if n.Holds != nil && !n.Holds(r.Board) {
			return Failure
		}
		n.Script(r.Board)
		return Success
	case OpConstant:
		return n.Status
	case OpWait:
		s = r.wait(n, resumed)
	case OpWaitUntil:
		s = r.waitFor(n, n.Holds(r.Board))
	case OpWaitForEvent:
		s = r.waitForEvent(n, resumed)
	case OpTask, OpFullTask:
		switch {
		case r.early != Idle:
			s, r.early = r.early, Idle
		case n.Op == OpTask:
			s = r.task(n, resumed)
		default:
			s = r.fullTask(n, resumed)
		}
	case OpSequence:
		s = r.sequence(n, resumed)
	case OpSelector:
		s = r.selector(n, resumed)
	case OpReactive:
		s = r.reactive(n, n.child, resumed)
	case OpRemember:
		s = r.remember(n, resumed)
	case OpParallel:
		s = r.parallel(n, resumed)
	case OpParallelAll:
		s = r.parallelAll(n, resumed)
	case OpBackground:
		s = r.background(n, resumed)
	case OpIfThenElse:
		s = r.ifThenElse(n, resumed)
	case OpWhileDoElse:
		s = r.whileDoElse(n, resumed)
	case OpSwitch:
		s = r.switchCase(n, resumed)
	case OpRandom, OpUtility:
		s = r.choose(n, resumed)
	case OpSlot:
		s = r.slot(n)
	case OpHost:
		s = r.host(n, resumed)
	case OpMachine:
		s = r.machine(n, resumed)
	case OpGuard:
		s = r.guard(n, resumed)
	case OpService:
		s = r.service(n, resumed)
	case OpLoop:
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
func (r *Runner) halt(n *Node) {
	if !r.runs(n) {
		return
	}
	r.words[n.index/64] &^= 1 << (n.index % 64)
	if r.marked() && r.unmark(n) {
		return
	}
	r.haltChildren(n)
	if r.Tracer != nil {
		r.Tracer.Halted(r.cursor.version.outline(), int(n.index))
	}
	switch n.Op {
	case OpFullTask:
		r.abortTask(n)
	case OpSlot:
		r.haltInside(n.slot)
	case OpHost:
		r.haltGuests(n.Host)
		n.Host.Abort(r.agent, r.words[n.mem])
	case OpCooldown:
		r.startTimer(n)
	case OpOnHalt, OpState:
		if n.Script != nil {
			n.Script(r.Board)
		}
	}
}

func (r *Runner) haltChildren(n *Node) {
	if n.Part != nil {
		r.haltInnerStates(n)
	}
	for c := n.child; c != nil; c = c.next {
		r.halt(c)
	}
}

// runs reads the head of the cursor's words, which has a bit for each running node.
func (r *Runner) runs(n *Node) bool { return r.words[n.index/64]>>(n.index%64)&1 != 0 }

// runningChild returns the first running child of a node. In preorder that is the next set bit, so composites need
// not store an index. It is nil only after a patch has taken that child away.
func (r *Runner) runningChild(parent *Node) *Node {
	for i := int(parent.index) + 1; i < int(parent.End); i += 64 - i&63 {
		if rest := r.words[i>>6] >> (i & 63); rest != 0 {
			i += bits.TrailingZeros64(rest)
			if i < int(parent.End) {
				return &r.version.nodes[i]
			}
			break
		}
	}
	return nil
}

// directTask returns the index of the last running node of a running tree if that is direct, and otherwise 0.
func (v *version) directTask(words []uint64) uint32 {
	w := v.setWords - 1
	for words[w] == 0 {
		w--
	}
	if n := &v.nodes[64*w+bits.Len64(words[w])-1]; n.direct {
		return n.index
	}
	return 0
}

func (r *Runner) memory(n *Node) []uint64 { return r.words[n.mem : n.mem+n.Size] }
