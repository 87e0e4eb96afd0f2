package interp

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
)

// resumeNode sets a present node running that has a claim to, with those below it that have one.
func (re *resumption) resumeNode(i int) {
	n, s := &re.version.nodes[i], re.states[i]
	if s != nil && s.Unstarted && s.Passed {
		re.pass(i)
		return
	} else if s != nil && (!s.Running || s.Unstarted) {
		s = nil
	}
	child := re.strongest(n, re.isStep)
	switch {
	case n.Op == OpMachine:
		re.resumeMachine(i, s)
		return
	case s == nil && child < 0, n.Op == OpRunOnce && re.memory(n)[0] != 0:
		re.restartAt(i)
		return
	case len(n.branches) == 0 && n.Op != OpSlot:
		re.resumeLeaf(i, s)
		return
	case child < 0 && (n.Op == OpSelector || n.Op == OpIfThenElse): // its choice is gone, so it chooses again
		re.restartAt(i)
		return
	}
	re.running().add(i)
	for _, c := range n.branches {
		if c == child || re.ranks[c] != idle && n.Op.overlaps() && n.Op != OpReactive {
			re.resumeNode(c)
		}
	}
	if n.Op == OpSequence && child < 0 {
		re.skipLostStep(i, s)
	}
	if s != nil && n.Op == OpSequence {
		re.markPassed(i, s.Node)
	} else if s != nil && child < 0 && re.passLoneStep(i, s.Node) {
		child = n.branches[0]
	}
	if n.Size > 0 {
		re.resumeParent(i, s, child)
	}
}

// resumeParent fills the words of a running composite or decorator. s is nil if it is new, and child -1 if none runs.
func (re *resumption) resumeParent(i int, s *saved.NodeState, child int) {
	n, isNew := &re.version.nodes[i], s == nil
	m := re.memory(n)
	s = cmp.Or(s, &saved.NodeState{Acted: true})
	switch n.Op {
	case OpSequence, OpSelector:
		m[0] = bit(s.Acted)
	case OpRemember:
		m[1] = bit(s.Acted)
		if child >= 0 {
			m[0] = uint64(child)
		}
	case OpParallel, OpParallelAll:
		ended := re.markEnded(i, s.Ended)
		successes := min(max(s.Successes, 0), ended)
		m[0] = uint64(ended-successes)<<32 | uint64(successes)
	case OpRandom, OpUtility:
		m[0] = bit(s.Acted)
		re.markEnded(i, s.Ended)
	case OpBackground:
		m[0] = uint64(s.Result)
		if re.ranks[n.branches[0]] == idle && (s.Result <= saved.Running || s.Result > saved.Skipped) {
			re.restartAt(n.branches[0])
		}
	case OpWhileDoElse:
		if s.Wake != nil {
			m[0], m[1] = uint64(re.keys.Mask(s.Wake.Keys)), bit(s.Wake.Signal)
		}
	case OpGuard:
		if n.AbortsSelf {
			m[0] |= 1 // it held, or its branch would not be running
		}
	case OpLoop:
		m[0] = s.Count
	case OpService:
		m[0] = uint64(re.deadline(i, s))
	case OpDelay:
		if child < 0 {
			m[0] = uint64(re.deadline(i, s))
		}
	case OpTimeLimit:
		m[0] = uint64(re.deadline(i, s))
		if fresh := re.now.Add(clock.Seconds(n.Number.Get(re.board))); isNew || s.Time == Never || fresh == Never {
			m[0] = uint64(fresh)
		}
	}
}

// markEnded fills a composite's set of children from the saved ones, and returns how many are in it.
func (re *resumption) markEnded(i int, ended []int) (count int) {
	n := &re.version.nodes[i]
	set := childSet(re.memory(n)[1:])
	for _, old := range ended {
		c := re.childHolding(i, old)
		if k := slices.Index(n.branches, c); k >= 0 && !re.running().has(c) && !set.has(k) {
			set.add(k)
			count++
		}
	}
	return count
}

func (re *resumption) resumeLeaf(i int, s *saved.NodeState) {
	n := &re.version.nodes[i]
	m, ok := re.memory(n), true
	switch n.Op {
	case OpWait:
		m[0] = uint64(re.deadline(i, s))
	case OpWaitUntil:
	case OpWaitForEvent:
		m[0] = s.Count
		if re.match.Edited(i) {
			m[0] = blackboard.Event{Slot: n.Reads[0]}.Count(re.board)
		}
	case OpHost:
		copy(m, s.Memory)
	case OpTask, OpFullTask:
		ok = re.resumeTask(i, s, m)
	default:
		ok = false
	}
	if ok {
		re.running().add(i)
	} else {
		re.restartAt(i)
	}
}

// resumeTask reports whether a task can go on. One that gathers cannot, since what it has begun is work in progress.
func (re *resumption) resumeTask(i int, s *saved.NodeState, m []uint64) bool {
	if re.version.nodes[i].gathers() {
		return false
	}
	if !moveFields(m[1:], re.version.saved().Nodes[i].Memory, s.Memory, re.Nodes[s.Node].Memory) {
		clear(m)
		re.lose(re.revision, s.Node, reshaped)
		return false
	}
	if s.Wake == nil {
		return true
	}
	keys := re.keys.Mask(s.Wake.Keys)
	if re.match.Edited(i) { // so that it reads its new ports
		re.outermost.signalled = re.outermost.signalled || s.Wake.Signal
	}
	// A task whose keys are all gone stays awake, or it might sleep for ever.
	if keys != 0 || len(s.Wake.Keys) == 0 {
		m[0] = uint64(sleepUntil(s.Wake.At, keys, s.Wake.AnyKey, s.Wake.Signal))
	}
	return true
}

// resumeMachine goes down the states that were active. Below the last that is left, it enters the first at each depth.
func (re *resumption) resumeMachine(head int, s *saved.NodeState) {
	all, isState := re.version.nodes, func(i int) bool { return re.version.nodes[i].Op == OpState }
	m := machineMemoryOf(re.memory(&all[head]))
	var since [fsm.MaxDepth + 1]Time
	leaf := head
	for i, depth := head, 0; i >= 0; depth++ {
		re.running().add(i)
		own := re.states[i]
		since[depth] = re.now
		if own != nil && own.Running && !own.Unstarted {
			since[depth], m.steps[depth] = own.Time, min(Status(own.Result), Failure)
		}
		if step := re.strongest(&all[i], re.isStep); step >= 0 {
			m.steps[depth] = Running
			re.resumeNode(step)
		} else if m.steps[depth] == Running {
			re.skipLostStep(i, own)
		}
		if m.steps[depth] == Running && own != nil && own.Running {
			re.markPassed(i, own.Node)
		}
		leaf, i = i, re.strongest(&all[i], isState)
		if k := slices.IndexFunc(all[leaf].branches, isState); i < 0 && k >= 0 {
			i = all[leaf].branches[k]
		}
	}
	var raised uint64
	seen := re.memory(&all[head])[machineWords:]
	for k, event := range all[head].chart.events {
		seen[k] = event.Count(re.board)
		for _, e := range cmp.Or(s, &saved.NodeState{}).Events {
			if re.keys.Slot(e.Key) == boards.Slot(event.Slot) {
				seen[k], raised = e.Seen, raised|bit(e.Raised)<<k
			}
		}
	}
	hidden.Of(&m.cursor).Resume(all[leaf].state, since, raised)
}

// deadline returns when a timer ends. One whose length has been tuned keeps the time that has gone by.
func (re *resumption) deadline(i int, s *saved.NodeState) Time {
	if s.Time == 0 || s.Time >= Never || !re.match.Edited(i) {
		return s.Time
	}
	longer := literalSeconds(&re.version.saved().Nodes[i]) - literalSeconds(&re.Nodes[s.Node])
	if math.IsNaN(longer) {
		return s.Time
	}
	return clock.Seconds(s.Time.Seconds() + longer)
}

// literalSeconds returns the length of a node's timer, or NaN unless that is written as a number.
func literalSeconds(n *saved.Node) float64 {
	for _, p := range n.Ports {
		length, err := strconv.ParseFloat(p.Text, 64)
		switch {
		case err != nil:
		case p.Name == "seconds" || p.Name == "interval":
			return length
		case p.Name == "msec" || p.Name == "delay_msec":
			return length / 1000
		}
	}
	return math.NaN()
}
