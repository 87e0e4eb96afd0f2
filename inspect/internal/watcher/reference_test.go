package watcher_test

import (
	"slices"

	"github.com/noumiso/noumiso/inspect/internal/watcher"
)

const (
	running   = watcher.Running
	succeeded = watcher.Succeeded
	failed    = watcher.Failed
	skipped   = watcher.Skipped
	aborted   = watcher.Aborted
)

// model is a node of a plain interpreter, which ticks on every frame and shares no code with the real one.
// It keeps its own trace of who is to blame for each result.
type model struct {
	kind, name string
	key, count int
	script     string // a leaf's results; a condition's abort; a transition's when; a state's ends
	children   []*model
	target     *model

	status  watcher.Status
	time    float64
	blame   *model // who settled its result, or aborted it
	reached bool   // in the latest run of every node above it

	calls, place int
	due          float64
	saw, rescore bool
	once         watcher.Status
	done         map[*model]bool
	ends         map[watcher.Status][]*model // the blame for each of its children's results in this run
	state        *model
	steps        watcher.Status
}

type world struct {
	now  float64
	keys [3]int
}

func (m *model) each(visit func(*model)) {
	visit(m)
	for _, c := range m.children {
		c.each(visit)
	}
}

func (w *world) holds(m *model) bool { return w.keys[m.key] > 0 }

func (w *world) begin(m *model) {
	m.each(func(n *model) { n.reached = false })
	m.reached, m.done, m.ends = true, map[*model]bool{}, map[watcher.Status][]*model{}
}

func (w *world) halt(by *model, nodes ...*model) {
	for _, m := range nodes {
		if m.status == running {
			m.status, m.time, m.blame = aborted, w.now, by
			w.halt(by, m.children...)
			if m.kind == "Cooldown" {
				m.due = w.now + m.seconds()
			}
		}
	}
}

func (m *model) seconds() float64 { return float64(m.count) / 8 }

func (w *world) tick(m *model) watcher.Status {
	resumed := m.status == running
	if !resumed {
		w.begin(m)
	}
	status, blame := w.decorate(m, resumed)
	if status != running || !resumed {
		m.status, m.time, m.blame = status, w.now, blame
	}
	return status
}

// pass ticks a child, for a parent that may give its result as its own.
func (w *world) pass(m, c *model) (watcher.Status, *model) {
	s := w.tick(c)
	m.ends[s] = append(m.ends[s], c.blame)
	return s, c.blame
}

// last returns the blame for the latest child to end so, or else the node.
func (m *model) last(s watcher.Status) *model {
	return append([]*model{m}, m.ends[s]...)[len(m.ends[s])]
}

func (m *model) active() int {
	return slices.IndexFunc(m.children, func(c *model) bool { return c.status == running })
}

func verdict(holds bool) watcher.Status {
	if holds {
		return succeeded
	}
	return failed
}

func (w *world) leaf(m *model) watcher.Status {
	m.calls++
	return map[byte]watcher.Status{'S': succeeded, 'F': failed, 'R': running}[m.script[(m.calls-1)%len(m.script)]]
}

func (w *world) decorate(m *model, resumed bool) (watcher.Status, *model) {
	if s := w.refusal(m, resumed); s != watcher.Idle {
		return s, m
	}
	switch m.kind {
	case "Repeat", "Retry":
		return w.loop(m, resumed)
	case "If", "Precondition", "_skipIf", "_while", "Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure",
		"RunOnce", "Delay", "Cooldown", "TimeLimit", "Chance", "Weight", "Slot":
	default:
		return w.compose(m, resumed)
	}
	s, blame := w.pass(m, m.children[0])
	switch ended := s == succeeded || s == failed; {
	case m.kind == "KeepRunningUntilFailure" && s != failed:
		s = running
	case !ended:
	case m.kind == "Inverter":
		s = verdict(s == failed)
	case m.kind == "ForceSuccess" || m.kind == "ForceFailure":
		s = verdict(m.kind == "ForceSuccess")
	case m.kind == "RunOnce":
		m.once = skipped
	case m.kind == "Cooldown":
		m.due = w.now + m.seconds()
	}
	return s, blame
}

// refusal returns the result of a node that ticks no child.
func (w *world) refusal(m *model, resumed bool) watcher.Status {
	if !resumed && (m.kind == "Delay" || m.kind == "TimeLimit") {
		m.due = w.now + m.seconds()
	}
	switch kind := m.kind; {
	case kind == "Leaf":
		return w.leaf(m)
	case kind == "If" && m.children == nil:
		return verdict(w.holds(m))
	case kind == "If" && !w.holds(m) && (!resumed || m.script == "Self" || m.script == "Both"),
		kind == "Precondition" && !resumed && !w.holds(m),
		kind == "Cooldown" && !resumed && w.now < m.due,
		kind == "TimeLimit" && resumed && w.now >= m.due,
		kind == "Chance" && m.count == 0,
		kind == "Slot" && m.children == nil:
		w.halt(m, m.children...)
		return failed
	case kind == "_skipIf" && !resumed && w.holds(m), kind == "_while" && !w.holds(m):
		w.halt(m, m.children...)
		return skipped
	case kind == "Delay" && w.now < m.due:
		return running
	}
	return m.once
}

func (w *world) loop(m *model, resumed bool) (watcher.Status, *model) {
	again := verdict(m.kind == "Repeat")
	for len(m.ends[again]) < m.count {
		fresh := !resumed || m.active() < 0
		if s, blame := w.pass(m, m.children[0]); s != again {
			return s, blame
		}
		if fresh && len(m.ends[again]) < m.count {
			return running, nil
		}
	}
	return again, m.last(failed)
}

func (w *world) compose(m *model, resumed bool) (watcher.Status, *model) {
	switch m.kind {
	case "Parallel", "ParallelAll":
		return w.parallel(m)
	case "SimpleParallel":
		s, blame := w.pass(m, m.children[0])
		if s == running {
			w.tick(m.children[1])
		} else {
			w.halt(m, m.children[1])
		}
		return s, blame
	case "IfThenElse", "WhileDoElse":
		return w.branch(m)
	case "Switch":
		chosen := min(w.keys[m.key], len(m.children))
		w.halt(m, slices.DeleteFunc(slices.Clone(m.children), func(c *model) bool { return slices.Index(m.children, c) == chosen })...)
		if chosen == len(m.children) {
			return failed, m
		}
		return w.pass(m, m.children[chosen])
	case "StateMachine":
		return w.machine(m, resumed)
	}
	return w.series(m, resumed)
}

func (w *world) branch(m *model) (watcher.Status, *model) {
	if i := m.active(); m.kind == "IfThenElse" && i > 0 {
		return w.pass(m, m.children[i])
	}
	s, blame := w.pass(m, m.children[0])
	chosen := map[watcher.Status]int{succeeded: 1, failed: 2}[s]
	for i, c := range m.children[1:] {
		if i+1 != chosen && s != running {
			w.halt(m, c)
		}
	}
	if chosen == 0 || chosen == len(m.children) {
		return s, blame
	}
	return w.pass(m, m.children[chosen])
}

func (w *world) parallel(m *model) (watcher.Status, *model) {
	all, skips := len(m.children), 0
	for _, c := range m.children {
		if !m.done[c] {
			s, _ := w.pass(m, c)
			m.done[c] = s == succeeded || s == failed
			if s == skipped {
				skips++
			}
		}
		if won := len(m.ends[succeeded]) >= m.count; m.kind == "Parallel" && (won || len(m.ends[failed]) > 0) {
			w.halt(m, m.children...)
			return verdict(won), m.last(verdict(won))
		}
	}
	switch {
	case skips == all:
		return skipped, m
	case m.kind == "ParallelAll" && len(m.ends[succeeded])+len(m.ends[failed])+skips == all:
		return verdict(m.ends[failed] == nil), m.last(failed)
	}
	return running, nil
}

// series is every kind of sequence and selector.
func (w *world) series(m *model, resumed bool) (watcher.Status, *model) {
	onward := verdict(slices.Contains([]string{"Sequence", "ReactiveSequence", "SequenceWithMemory", "RandomSequence"}, m.kind))
	reactive, from := m.kind == "ReactiveSequence" || m.kind == "ReactiveSelector", m.place
	acted := !reactive && (len(m.ends[onward]) > 0 || m.calls > 0 && resumed)
	if m.kind == "SequenceWithMemory" && !resumed {
		acted, m.calls = from > 0, from
	}
	w.interrupt(m)
	for c := w.next(m, from, resumed); c != nil; c = w.next(m, from, false) {
		i, fresh := slices.Index(m.children, c), c.status != running
		s, blame := w.pass(m, c)
		from, acted = i+1, acted || s == onward
		if m.kind == "SequenceWithMemory" {
			m.place = i
		}
		if s != onward && s != skipped {
			if reactive {
				w.halt(m, m.children[i+1:]...)
			}
			return s, blame
		}
		m.done[c], c.saw = true, w.holds(c)
		if m.kind == "SequenceWithMemory" && s == succeeded && fresh && from < len(m.children) {
			m.place = from
			return running, nil
		}
	}
	m.place = 0
	if ordered := m.children[0].kind != "Weight"; !acted && (ordered || len(m.done) == len(m.children)) {
		return skipped, m
	}
	return onward, m.last(failed)
}

// interrupt aborts the running branch for an observer, or for one that scores higher, and leaves that one as the target.
func (w *world) interrupt(m *model) {
	i := m.active()
	m.target = nil
	switch {
	case i < 0:
	case m.kind == "Selector":
		for _, c := range m.children[:i] {
			saw := c.saw
			c.saw = w.holds(c)
			if c.kind == "If" && (c.script == "LowerPriority" || c.script == "Both") && !saw && c.saw && w.admits(c) {
				m.target = c
				break
			}
		}
	case m.kind == "UtilitySelector" && m.rescore:
		if best := w.best(m); w.keys[best.key] > w.keys[m.children[i].key] {
			m.target = best
		}
	}
	m.rescore = false
	if m.target != nil {
		w.halt(m.target, m.children[i])
	}
}

func (w *world) next(m *model, from int, resumed bool) *model {
	switch {
	case resumed && m.target != nil:
		return m.target
	case resumed && m.active() >= 0 && m.kind != "ReactiveSequence" && m.kind != "ReactiveSelector":
		return m.children[m.active()]
	case m.kind == "UtilitySelector":
		return w.best(m)
	case m.kind == "RandomSelector" || m.kind == "RandomSequence": // just one child has any weight
		if c := m.children[m.count%len(m.children)]; !m.done[c] {
			return c
		}
	case from < len(m.children):
		return m.children[from]
	}
	return nil
}

func (w *world) best(m *model) (best *model) {
	for _, c := range m.children {
		if !m.done[c] && (best == nil || w.keys[c.key] > w.keys[best.key]) && (c.status == running || w.admits(c)) {
			best = c
		}
	}
	return best
}

func (w *world) admits(m *model) bool {
	switch {
	case len(m.children) != 1 || m.kind == "Slot":
		return true
	case (m.kind == "If" || m.kind == "Precondition" || m.kind == "_while") && !w.holds(m), m.kind == "_skipIf" && w.holds(m),
		m.kind == "Cooldown" && w.now < m.due, m.once != watcher.Idle:
		return false
	}
	return w.admits(m.children[0])
}

func (w *world) machine(m *model, resumed bool) (watcher.Status, *model) {
	if !resumed {
		w.enter(m, m.children[0])
	}
	moved := w.move(m)
	if w.runSteps(m.state) && !moved && m.state.script == "Never" && w.move(m) {
		w.runSteps(m.state)
	}
	if m.state.script == "Never" || m.state.steps == running {
		return running, nil
	}
	w.halt(m, m.state)
	return verdict(m.state.script == "Success"), m.state
}

func (w *world) enter(m, state *model) {
	w.begin(state)
	m.state, state.status, state.time, state.steps = state, running, w.now, watcher.Idle
}

func (w *world) move(m *model) bool {
	for _, t := range m.state.children {
		ended := map[string]bool{"Always": true, "Success": m.state.steps == succeeded, "Failure": m.state.steps == failed}[t.script]
		if t.kind != "Transition" || !ended || w.now < m.state.time+t.seconds() {
			continue
		}
		t.reached, t.status, t.time, t.blame = true, verdict(w.holds(t)), w.now, t
		if w.holds(t) {
			w.halt(t, m.state)
			w.enter(m, t.target)
			return true
		}
	}
	return false
}

// runSteps reports whether they have just ended.
func (w *world) runSteps(state *model) bool {
	if state.steps > running {
		return false
	}
	state.steps = succeeded
	for _, c := range state.children[max(state.active(), 0):] {
		if c.kind != "Transition" && state.steps == succeeded {
			if s := w.tick(c); s != skipped {
				state.steps = s
			}
		}
	}
	return state.steps != running
}
