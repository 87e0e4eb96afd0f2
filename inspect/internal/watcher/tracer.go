package watcher

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/boards"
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
	values   map[blackboard.Slot]*value
	query    *queries.Report
	queried  int // the frame of the query
	history  []Moment

	// Since the last Moment.
	events          []Event
	news, rewritten bool

	// Within a tick.
	ticking bool
	last    spot   // the last node to be ticked
	fired   string // why an observer is aborting
	halted  []spot // for a reason that is not yet known
}

// spot is a node of one version of a tree.
type spot struct {
	tree  *trace.Tree
	index int
}

func (s spot) node() *trace.Node { return &s.tree.Nodes[s.index] }
func (s spot) parent() spot      { return spot{s.tree, s.node().Parent} }
func (s spot) id() string        { return fmt.Sprintf("%x.%d", s.tree.Fingerprint, s.index) }
func (s spot) role() bt.Role     { return bt.Role(s.node().Role) }
func (s spot) plans() bool       { return s.node().Kind == "Plan" || s.node().Kind == "Assist" }

func (s spot) String() string {
	n := s.node()
	return "`" + cmp.Or(n.Label, strings.TrimSpace(n.Kind+" "+n.Ports)) + "`"
}

func (s spot) contains(other spot) bool {
	for other.tree == s.tree && other.index > s.index {
		other = other.parent()
	}
	return other == s
}

// outcome is how a node last ended, or that it began.
type outcome struct {
	status Status
	why    string
	// began and time are when it last began, and when it came to this status.
	began, time float64
}

// tracer is a Watcher as the agent's tree sees it.
type tracer tool

func (t tracer) start() {
	if !t.ticking && t.board() != nil {
		t.sample(t.board())
	}
	t.ticking = true
}

func (t tracer) note(s spot, status Status, why string, began bool) {
	o := t.outcomes[s]
	if o == nil {
		o = new(outcome)
		t.outcomes[s] = o
	}
	if began {
		o.began = t.ai.Now()
	}
	t.news = t.news || o.status != status
	o.status, o.why, o.time = status, why, t.ai.Now()
}

func (t tracer) Ticked(tree *trace.Tree, index int, result trace.Status, began bool) {
	t.start()
	s, status := spot{tree, index}, Status(result)
	if began && t.breaks[s.id()] {
		t.paused, t.steps, t.hit = true, 0, s.id()
	}
	why := t.explain(s, status)
	if len(t.halted) > 0 && s.contains(t.halted[len(t.halted)-1]) {
		reason := "It has turned to another child."
		if status != Running {
			reason = why
		}
		t.blame(fmt.Sprintf("Aborted by %v. %s", s, reason))
	} else if len(t.halted) > 0 && s.plans() && t.halted[len(t.halted)-1].tree != s.tree {
		t.blame(fmt.Sprintf("Aborted by %v, since the plan has changed.%s", s, t.planned()))
	}
	t.last, t.fired = s, ""
	if began || status != Running {
		t.log(s, status, why)
		t.note(s, status, why, began)
	}
}

// log tells of the tasks that begin or end, but not of a test that is tried again and again.
func (t tracer) log(s spot, status Status, why string) {
	switch o := t.outcomes[s]; {
	case s.role() != bt.RoleTask || o != nil && o.status == status && status != Running:
	case status == Running:
		t.events, t.news = append(t.events, Event{s.id(), status, fmt.Sprint(s, " began.")}), true
	case status == Failed || o != nil && o.status == Running:
		t.events = append(t.events, Event{s.id(), status, why})
	}
}

func (t tracer) Fired(tree *trace.Tree, index int, changed boards.Mask) {
	t.start()
	s := spot{tree, index}
	var changes []string
	for _, key := range s.node().Keys {
		if v := t.values[key]; v != nil && boards.Slot(key).Mask()&changed != 0 && v.was != v.now {
			changes = append(changes, fmt.Sprintf("%s changed from %s to %s", key.Name(), orUnset(v.was), orUnset(v.now)))
		}
	}
	t.fired = fmt.Sprintf("Aborted by the observer %v", s)
	if s.role() != bt.RoleCondition {
		t.fired = fmt.Sprintf("Aborted for %v, which scores higher", s)
	}
	if len(changes) > 0 {
		t.fired += ": " + strings.Join(changes, ", and ") + "."
	} else {
		t.fired += t.readings(s)
	}
	t.events, t.news = append(t.events, Event{s.id(), Aborted, t.fired}), true
}

func (t tracer) Halted(tree *trace.Tree, index int) {
	t.start()
	s := spot{tree, index}
	t.note(s, Aborted, t.fired, false)
	if t.fired == "" {
		t.halted = append(t.halted, s)
	}
}

// blame gives the reason for the aborts that have none.
func (w *Watcher) blame(why string) {
	for _, s := range w.halted {
		w.outcomes[s].why = why
	}
	w.events, w.halted = append(w.events, Event{w.halted[0].id(), Aborted, why}), w.halted[:0]
}

// endTicks follows each system.
func (w *Watcher) endTicks() {
	if len(w.halted) > 0 {
		w.blame("Aborted from outside: the tree was replaced or reloaded, or the agent was removed.")
	}
	if w.ticking && w.board() != nil {
		w.sample(w.board())
	}
	w.ticking, w.last, w.fired = false, spot{}, ""
}
