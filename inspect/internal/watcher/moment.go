package watcher

import (
	"strings"

	"github.com/noumiso/noumiso/geom"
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

	details any
}

// Node is a node of a [Moment].
type Node struct {
	ID                 string
	Parent             int
	Kind, Label, Ports string
	Subtree            string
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
		w.list(&m, place, -1, "")
	}
	if b := w.board(); b != nil {
		for _, key := range w.access.Schema().Slots() {
			m.Keys = append(m.Keys, Key{key.Name(), w.text(key, b), key.Type(), key.IsSet(b), key.Choices()})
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
