package watcher

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// subject is what is known of the watched agent.
type subject struct {
	agent    systems.Entity
	outcomes map[spot]*outcome
	stamps   int // counts what has been traced, since many things happen at one time
	values   map[blackboard.Slot]*value
	query    *queries.Report
	queried  int // the frame of the query
	history  []Moment
	place    trace.Place // as of the last Moment
	gone     bool        // the last Moment shows its removal

	// Since the last Moment.
	events          []Event
	news, rewritten bool

	// Within a tick.
	ticking bool
	open    []visit // from the root down
	reason  string  // for the halts that follow, if that is known beforehand
	halted  []spot  // whose reason has yet to be given
}

// spot is a node of one version of a tree.
type spot struct {
	tree  *trace.Tree
	index int
}

func (s spot) node() *trace.Node { return &s.tree.Nodes[s.index] }
func (s spot) firstChild() spot  { return spot{s.tree, s.index + 1} }
func (s spot) id() string        { return fmt.Sprintf("%x.%d", s.tree.Fingerprint, s.index) }
func (s spot) role() bt.Role     { return bt.Role(s.node().Role) }
func (s spot) op() interp.Op     { return interp.Op(s.node().Op) }
func (s spot) exists() bool      { return s.tree != nil }

func (s spot) String() string {
	n := s.node()
	return "`" + cmp.Or(n.Label, strings.TrimSpace(n.Kind+" "+n.Ports)) + "`"
}

// outcome is a node's latest run.
type outcome struct {
	status Status
	time   float64 // when it came to the status
	// why is its own account of the status. cause is what it passes up: the account of the node that settled the matter.
	why, cause string
	readings   string // as it began
	// began and seen are the stamps of its start, which is 0 if that was before watching began, and of the last news of it.
	began, seen int
	// first and last are the children that it has ticked.
	first, last spot
	// causes has that of the last child to end in each way.
	causes [Aborted]string
}

// visit is a tick of a node that is under way.
type visit struct {
	spot
	began    bool
	readings string   // as they were before it or its children could write
	child    *outcome // of the last child in this tick, or nil
}

// tracer is a Watcher as the agent's tree sees it.
type tracer tool

func (t tracer) start() {
	if !t.ticking {
		t.sample()
	}
	t.ticking = true
}

// touch returns a node's outcome, and notes that there is news of it.
func (w *Watcher) touch(s spot) *outcome {
	if w.outcomes[s] == nil {
		w.outcomes[s] = new(outcome)
	}
	w.stamps++
	w.outcomes[s].seen = w.stamps
	return w.outcomes[s]
}

func (w *Watcher) note(s spot, status Status, why, cause string) {
	o := w.touch(s)
	w.news = w.news || o.status != status
	o.status, o.why, o.cause, o.time = status, why, cause, w.ai.Now()
}

func (w *Watcher) tell(s spot, status Status, text string) {
	w.events = append(w.events, Event{s.id(), status, text})
}

func (t tracer) reach(s spot) {
	if t.breaks[s.id()] {
		t.paused, t.steps, t.hit = true, 0, s.id()
	}
}

func (t tracer) Entering(tree *trace.Tree, index int, began bool) {
	t.start()
	t.blameParent()
	s := spot{tree, index}
	o, readings := t.touch(s), t.readings(s)
	if began {
		*o = outcome{status: o.status, time: o.time, readings: readings, began: o.seen, seen: o.seen}
	}
	if began && s.op() != interp.OpTransition {
		t.reach(s)
	}
	t.open = append(t.open, visit{spot: s, began: began, readings: readings})
}

func (t tracer) Ticked(_ *trace.Tree, _ int, result trace.Status) {
	if len(t.open) == 0 { // a node has changed who is watched
		return
	}
	v, status := t.open[len(t.open)-1], Status(result)
	why, cause := t.explain(v, status)
	if v.op() == interp.OpMachine && len(t.halted) > 0 {
		t.reason = "Left, since " + why
	}
	t.blameParent()
	t.open = t.open[:len(t.open)-1]
	if v.began || status != Running {
		t.log(v.spot, status, why)
		t.note(v.spot, status, why, cause)
	}
	t.passUp(v.spot, status, cause)
}

// passUp tells a node's parent how its tick went.
func (t tracer) passUp(s spot, status Status, cause string) {
	if len(t.open) == 0 || s.op() == interp.OpState || s.op() == interp.OpTransition {
		return
	}
	above := &t.open[len(t.open)-1]
	above.child = &outcome{status: status, cause: cause}
	parent := t.outcomes[above.spot]
	if above.op() == interp.OpMachine { // it ticks the steps of its states
		parent = t.touch(spot{s.tree, s.node().Parent})
	}
	parent.first, parent.last, parent.causes[status] = cmp.Or(parent.first, s), s, cause
}

// log tells of the tasks that begin or end, but not of a test that is tried again and again.
func (t tracer) log(s spot, status Status, why string) {
	switch was := t.outcomes[s].status; {
	case s.role() != bt.RoleTask || was == status && status != Running:
	case status == Running:
		t.tell(s, status, fmt.Sprint(s, " began."))
	case status == Failed || was == Running:
		t.tell(s, status, why)
	}
}

func (t tracer) Moved(tree *trace.Tree, index int) {
	s := spot{tree, index}
	why := fmt.Sprintf("%v was taken%s", s, t.grounds(s))
	t.reach(s)
	t.note(s, Succeeded, why, why)
	t.tell(s, Succeeded, why)
	t.reason = "Left, since " + why
	t.blameParent()
}

func (t tracer) Fired(tree *trace.Tree, index int, changed boards.Mask) {
	t.start()
	t.blameParent()
	s := spot{tree, index}
	t.reason = fmt.Sprintf("Aborted by the observer %v", s)
	if len(t.open) > 0 && t.open[len(t.open)-1].op() == interp.OpUtility {
		t.reason = fmt.Sprintf("Aborted for %v, which scores higher", s)
	}
	t.reason += cmp.Or(t.changes(s, changed), t.readings(s))
	t.tell(s, Aborted, t.reason)
}

func (t tracer) Halted(tree *trace.Tree, index int) {
	t.start()
	t.note(spot{tree, index}, Aborted, "", "")
	t.halted = append(t.halted, spot{tree, index})
}

func (t tracer) Panicked(cause any) {
	t.start()
	t.blameParent()
	why := fmt.Sprintf("The game's code panicked: %v.", cause)
	for _, v := range t.open {
		t.note(v.spot, Failed, why, why)
	}
	t.open, t.reason = t.open[:0], why
}

// blameParent gives a reason for the nodes that have just been halted. That was done by the node whose tick is under way.
func (w *Watcher) blameParent() {
	if len(w.halted) > 0 && w.reason == "" {
		w.reason = "Aborted from outside: the tree was replaced or reloaded."
		if len(w.open) > 0 {
			w.reason = w.interruption(w.open[len(w.open)-1])
		} else if !w.ai.Agents().Alive(w.agent) {
			w.reason = removed
		}
		w.tell(w.halted[0], Aborted, w.reason)
	}
	for _, s := range w.halted {
		w.outcomes[s].why, w.outcomes[s].cause = w.reason, w.reason
	}
	w.halted, w.reason = w.halted[:0], ""
}

// endTicks follows each system.
func (w *Watcher) endTicks() {
	if !w.ticking {
		return
	}
	w.ticking, w.open = false, w.open[:0]
	w.blameParent()
	for _, v := range w.values {
		v.was = v.now
	}
	w.sample()
}
