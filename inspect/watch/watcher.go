// Package watch explains an AI to tests, logs and overlays: what an agent senses, why it chose, and what it costs.
// It links no HTTP; package inspect puts it in a browser. docs/inspector.md is the guide.
//
//   - Attach a [Watcher] with [New], and choose an agent with [Watcher.Watch].
//   - Ask [Watcher.Why], or read [Watcher.Now], [Watcher.History], [Watcher.Query] and [Watcher.Costs].
//   - Draw layers on any canvas with [Watcher.Draw].
//   - Stop the AI with [Watcher.Pause] and [Watcher.Break].
//
// Watching changes no result. Use a Watcher between frames, on the goroutine that runs them.
package watch

import (
	"errors"
	"slices"
	"time"

	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/probe"
	"github.com/noumiso/noumiso/nav/zones"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// Watcher watches one AI, and one of its agents closely.
type Watcher struct {
	// Between, unless it is nil, is called before each frame, and in place of each that is paused.
	Between func()

	ai     *systems.AI
	access probe.Access
	edited bool

	subject
	pacing
	meter
	asked  map[int]*question // the last query of many agents, by slot
	noises []noise
	zones  *zones.Map
}

// New attaches a watcher. An AI has one at a time.
func New(ai *systems.AI) (*Watcher, error) {
	w := &Watcher{ai: ai, pacing: pacing{speed: 1, breaks: map[string]bool{}}, asked: map[int]*question{}}
	var ok bool
	if ai == nil {
		return nil, errors.New("watch: the AI is nil")
	} else if w.access, ok = ai.Probe(tool{w}); !ok {
		return nil, errors.New("watch: the AI has a watcher or an inspector already; close that first")
	}
	return w, nil
}

// Close detaches the watcher, after which the AI runs as if it had never been there.
func (w *Watcher) Close() {
	if !w.closed {
		w.closed = true
		w.access.Detach()
	}
}

// Watch chooses the agent whose tree and queries are traced from the next frame, or with 0 nobody.
// It forgets the last one's history.
func (w *Watcher) Watch(e systems.Entity) {
	w.subject = subject{agent: e, outcomes: map[spot]*outcome{}}
	w.record(true)
}

// Agent returns the agent that is watched, which may have been removed.
func (w *Watcher) Agent() systems.Entity { return w.agent }

// Sources returns the texts of the game's trees. Those that were built in Go are written as YAML.
func (w *Watcher) Sources() []treefile.Source { return w.access.Files().Sources() }

// Edit loads a text in place of one of the Sources, and writes no file. After an error, which lists every mistake as
// bt.Errors, nothing has changed.
func (w *Watcher) Edit(name, text string) error {
	w.edit()
	return w.access.Files().Edit(name, text)
}

// CheckEdit returns the mistakes that Edit would.
func (w *Watcher) CheckEdit(name, text string) error { return w.access.Files().CheckEdit(name, text) }

func (w *Watcher) edit() {
	w.edited = true
	w.access.Settle()
}

// tool is a Watcher as the AI sees it.
type tool struct{ *Watcher }

func (t tool) Before() (pace float64, edited bool) {
	began := time.Now()
	if t.edited = false; t.Between != nil {
		t.Between()
	}
	t.began = t.began.Add(time.Since(began))
	return t.pace(), t.edited
}

func (t tool) Begin(int) { t.began = time.Now() }

func (t tool) End(system int) {
	t.spent(systems.System(system))
	if t.endTicks(); systems.System(system) == systems.SyncOut && t.ai.Frame() != t.frame {
		t.endFrame(t.ai)
		t.record(false)
		t.noises = slices.DeleteFunc(t.noises, func(n noise) bool { return t.age(n) >= 1 || t.age(n) < 0 })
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
		t.query, t.queried = t.publish(r), t.ai.Frame()
	}
}

func (t tool) Emitted(s sensors.Stimulus) {
	const most = 2048
	if s.Radius > 0 && len(t.noises) < most {
		t.noises = append(t.noises, noise{s, t.ai.Now()})
	}
}
