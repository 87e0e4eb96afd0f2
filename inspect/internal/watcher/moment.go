package watcher

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Status is how a node stands.
type Status uint8

// The statuses. All but the first two say how the node last ended.
const (
	Idle Status = iota
	Running
	Succeeded
	Failed
	Skipped
	Aborted
)

func (s Status) String() string {
	return [...]string{"idle", "running", "succeeded", "failed", "skipped", "aborted", "invalid"}[min(s, Aborted+1)]
}

// Moment is the watched agent at the end of a frame.
type Moment struct {
	Frame    int
	Time     float64
	Position geom.Vec
	Tree     string
	Nodes    []Node
	Keys     []Key
	Events   []Event
}

// Node is a node of a [Moment].
type Node struct {
	ID                 string
	Parent             int
	Kind, Label, Ports string
	Role               bt.Role
	At                 bt.Position
	Status             Status
	Stale, Breakpoint  bool
	Why                string
}

// Event is a task that has begun or ended, or an abort.
type Event struct {
	Node   string
	Status Status
	Text   string
}

// Now returns the watched agent as it is.
func (w *Watcher) Now() Moment {
	m := Moment{Frame: w.ai.Frame(), Time: w.ai.Now(), Position: w.ai.Agents().Position(w.agent)}
	if place := w.access.Place(w.agent); place.Tree != nil {
		m.Tree = place.Tree.Name
		w.list(&m, place, -1)
	}
	if b := w.board(); b != nil {
		for _, key := range w.access.Schema().Slots() {
			m.Keys = append(m.Keys, Key{key.Name(), spell(key, b), key.Type(), key.IsSet(b), key.Choices()})
		}
	}
	return m
}

// Why explains the node whose label, or whose kind and ports, match.
func (w *Watcher) Why(node string) (why string) {
	for _, n := range w.Now().Nodes {
		switch {
		case n.Label != node && !strings.HasPrefix(n.Kind+" "+n.Ports, node):
		case n.Status == Running:
			return n.Why
		case why == "":
			why = n.Why
		}
	}
	return why
}

// History returns the recorded moments, oldest first.
func (w *Watcher) History() []Moment { return w.history }

func (w *Watcher) record(first bool) {
	const mostMoments, mostNodes, framesForKeys = 600, 200_000, 15
	if first {
		w.values = map[blackboard.Slot]*value{}
	}
	if b := w.board(); b != nil {
		w.sample(b)
	}
	// A rollback takes back what came after it.
	for len(w.history) > 0 && w.history[len(w.history)-1].Frame >= w.ai.Frame() {
		w.history, first = slices.Clip(w.history[:len(w.history)-1]), true
	}
	maps.DeleteFunc(w.outcomes, func(_ spot, o *outcome) bool { return o.time > w.ai.Now() })
	if w.queried > w.ai.Frame() {
		w.query, w.queried = nil, 0
	}
	rested := len(w.history) == 0 || w.ai.Frame()-w.history[len(w.history)-1].Frame >= framesForKeys
	if w.agent == 0 || !first && !w.news && len(w.events) == 0 && (!w.rewritten || !rested) {
		return
	}
	m := w.Now()
	m.Events, w.events, w.news, w.rewritten = w.events, nil, false, false
	w.history = append(w.history, m)
	w.history = w.history[max(0, len(w.history)-min(mostMoments, 1+mostNodes/(1+len(m.Nodes)+len(m.Keys)))):]
}

// list appends the nodes of a tree, and of its guests.
func (w *Watcher) list(m *Moment, place trace.Place, host int) {
	listed, active := make([]int, len(place.Tree.Nodes)), map[int]int{} // active is each node's running child
	for i, n := range place.Tree.Nodes {
		if place.Running[i] {
			active[n.Parent] = i
		}
	}
	for i, n := range place.Tree.Nodes {
		s := spot{place.Tree, i}
		node := Node{
			ID: s.id(), Parent: host, Kind: n.Kind, Label: n.Label, Ports: n.Ports, Role: s.role(), At: bt.Position{File: n.File, Line: n.Line},
			Breakpoint: w.breaks[s.id()],
		}
		if n.Parent >= 0 {
			node.Parent = listed[n.Parent]
		}
		node.Status, node.Stale, node.Why = w.account(s, place.Running, active)
		listed[i], m.Nodes = len(m.Nodes), append(m.Nodes, node)
		for _, guest := range place.Guests[i] {
			w.list(m, guest, listed[i])
		}
	}
}

// account says how a node stands, and why.
func (w *Watcher) account(s spot, running []bool, active map[int]int) (status Status, stale bool, why string) {
	o := w.outcomes[s]
	if running[s.index] {
		why = "Running"
		if o != nil && o.status == Running {
			why += fmt.Sprintf(" since %.2f s", o.time)
		}
		why += w.readings(s)
		if s.plans() {
			why += w.planned()
		}
		return Running, false, why
	}
	obstacle := w.obstacle(s, running, active)
	if o == nil || o.status == Running {
		return Idle, false, obstacle
	}
	why = fmt.Sprintf("At %.2f s: %s", o.time, o.why)
	if w.outdated(s, running) {
		return o.status, true, why + "\n" + obstacle
	}
	return o.status, false, why
}

// outdated reports whether a node has sat out the latest run of its parent.
func (w *Watcher) outdated(s spot, running []bool) bool {
	for ; s.index > 0; s = s.parent() {
		o, parent := w.outcomes[s], w.outcomes[s.parent()]
		if o == nil || parent != nil && o.time < parent.began {
			return true
		} else if running[s.node().Parent] {
			break
		}
	}
	return false
}

// obstacle says what keeps a node from running: the nearest node above it that has failed or runs something else.
func (w *Watcher) obstacle(s spot, running []bool, active map[int]int) string {
	for branch := s; branch.index > 0; branch = branch.parent() {
		above := branch.parent()
		other, busy := active[above.index]
		switch o := w.outcomes[above]; {
		case busy && other < branch.index:
			return fmt.Sprintf("Not reached: %v is running the earlier %v.", above, spot{s.tree, other})
		case busy && w.outcomes[branch] == nil:
			return fmt.Sprintf("%v went past %v before watching began%s", above, branch, strings.Replace(w.readings(branch), ":", ". Now", 1))
		case running[above.index]:
			return fmt.Sprintf("It has not run since %v began.", above)
		case o != nil && o.status != Running:
			return "Not reached. " + o.why
		}
	}
	return "It has not run since watching began."
}
