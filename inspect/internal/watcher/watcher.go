// Package watcher records what an AI does, and lets the inspector pause and edit it. Package watch is its public face,
// and documents the methods and the fields that games can use.
package watcher

import (
	"errors"
	"time"

	"github.com/noumiso/noumiso/internal/engine/probe"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav/zones"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/systems"
)

// Watcher watches one AI, and one of its agents closely.
type Watcher struct {
	ai      *systems.AI
	access  probe.Access
	between func()
	edited  bool

	subject
	pacing
	meter
	faults
	idle     bool // the game has paused itself
	recorder Recorder
	shelved  []subject
	names    glossary
	asked    map[int]*question // the last query of many agents, by slot
	noises   []Noise
	zones    *zones.Map
}

// New attaches a watcher. Unless between is nil, it is called before each frame, and in place of each that is paused.
func New(ai *systems.AI, between func()) (*Watcher, error) {
	if ai == nil {
		return nil, errors.New("watch: the AI is nil")
	}
	w := &Watcher{ai: ai, between: between, pacing: pacing{speed: 1, breaks: map[string]bool{}}, asked: map[int]*question{}}
	w.logged, w.names = map[string]bool{}, glossary{texts: map[blackboard.Name]string{}, trees: map[*trace.Tree]bool{}}
	access, ok := (*hidden.Of(ai)).Attach(tool{w})
	if !ok {
		return nil, errors.New("watch: the AI has a watcher or an inspector already; close that first")
	}
	w.access = access
	return w, nil
}

// AI returns the AI that is watched.
func (w *Watcher) AI() *systems.AI { return w.ai }

// Close detaches the watcher.
func (w *Watcher) Close() {
	if !w.closed {
		w.closed = true
		w.access.Detach()
	}
}

// Agent returns the agent that is watched, which may have been removed.
func (w *Watcher) Agent() systems.Entity { return w.agent }

// Sources returns the texts of the game's trees. Those that were built in Go are written as YAML.
func (w *Watcher) Sources() []treefile.Source { return w.access.Files().Sources() }

// Edit loads a text in place of one of the Sources.
func (w *Watcher) Edit(name, text string) error {
	w.edit()
	return w.access.Files().Edit(name, text)
}

// CheckEdit returns the mistakes that Edit would.
func (w *Watcher) CheckEdit(name, text string) error { return w.access.Files().CheckEdit(name, text) }

func (w *Watcher) edit() {
	w.edited, w.names.sourced = true, false
	if w.between != nil { // Go code that edits keeps its panics
		w.guarding = true
		w.access.Guard()
	}
	w.access.Settle()
}

// tool is a Watcher as the AI sees it.
type tool struct{ *Watcher }

func (t tool) Before() (pace float64, edited bool) {
	began := time.Now()
	t.edited, t.idle = false, false
	if t.between != nil {
		t.between()
	}
	t.began = t.began.Add(time.Since(began))
	return t.pace(), t.edited
}

func (t tool) Idle() {
	t.idle, t.steps = true, 0
	t.noticeRemoval()
	if t.between != nil {
		t.between()
	}
}

func (t tool) Begin(int) { t.began = time.Now() }

func (t tool) End(system int) {
	t.spent(systems.System(system))
	t.endTicks()
	switch {
	case systems.System(system) != systems.SyncOut:
	case t.ai.Frame() == t.frame:
		t.noticeRemoval()
	default:
		t.endFrame(t.ai)
		t.record(t.ai.Frame())
		t.expireNoises()
	}
}

func (t tool) Watched() (systems.Entity, trace.Tracer) {
	if t.agent == 0 {
		return 0, nil
	}
	return t.agent, tracer(t)
}

func (t tool) Answered(who systems.Entity, r *query.Report) {
	if who == t.agent {
		t.query, t.queried = t.publish(r, t.askedAt(who)), t.ai.Frame()
	}
}
