// Package watch explains an AI to tests, logs and overlays: what an agent senses, why it chose, and what it costs.
// It links no HTTP; package inspect puts it in a browser. docs/inspector.md is the guide.
//
//   - Attach a [Watcher] with [New], and choose an agent with [Watcher.Watch].
//   - Ask [Watcher.Why], or read [Watcher.Now], [Watcher.History], [Watcher.Query] and [Watcher.Costs].
//   - Draw layers on any canvas with [Watcher.Draw].
//
// An explanation rounds a number, and marks it with ≈, only as far as leaves every comparison true. Its wording may change.
//
// Watching changes no result. Use a Watcher between frames, on the goroutine that runs them.
package watch

import (
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// Watcher watches one AI, and one of its agents closely.
type Watcher watcher.Watcher

func (w *Watcher) inner() *watcher.Watcher { return (*watcher.Watcher)(w) }

// New attaches a watcher. An AI has one at a time.
func New(ai *systems.AI) (*Watcher, error) {
	w, err := watcher.New(ai, nil)
	return (*Watcher)(w), err
}

// Close detaches the watcher, after which the AI runs as if it had never been there.
func (w *Watcher) Close() { w.inner().Close() }

// Watch chooses the agent whose tree and queries are traced from the next frame, or with 0 nobody.
// It forgets the last one's history.
func (w *Watcher) Watch(e systems.Entity) { w.inner().Watch(e) }

// Agent returns the agent that is watched, which may have been removed.
func (w *Watcher) Agent() systems.Entity { return w.inner().Agent() }

// Find returns the living agent with a serial number, which is the 12 of "agent 12", or 0.
func (w *Watcher) Find(serial uint64) systems.Entity { return w.inner().Find(serial) }

// Learn gives the texts of blackboard.Name values that only the game's Go code uses. A Name is a hash, so any other is
// spelt only if it is in a tree or among the choices of an enum.
func (w *Watcher) Learn(names ...string) {
	for _, name := range names {
		w.inner().Learn(name)
	}
}

// Why explains a node of the watched agent's tree that has a label, a kind, or a kind and ports that start so, such as
// "If hp". Of several, it takes one that is running, or else the first. It returns "" if there is none.
func (w *Watcher) Why(node string) string { return w.inner().Why(node) }

// Now returns the watched agent as it is, with no Events. If it is gone, only the Frame and the Time are set.
func (w *Watcher) Now() Moment { return w.inner().Now() }

// History returns the last 600 moments at which the watched agent's tree or keys changed, oldest first, or fewer for a
// huge tree. It must not be changed.
func (w *Watcher) History() []Moment { return w.inner().History() }

// Query returns how the watched agent's last query went, or nil. It must not be changed. If that was asked before the
// agent was chosen, it is run again now, which calls the game's own steps and changes nothing in the AI.
func (w *Watcher) Query() *queries.Report { return w.inner().Query() }

// Costs returns what the last 60 frames have cost. [systems.AI.Counters] has the totals of what was done.
func (w *Watcher) Costs() Costs { return w.inner().Costs() }

// Edit loads a text in place of the tree file of that name, and writes no file. After an error, which lists every mistake
// as bt.Errors, nothing has changed.
func (w *Watcher) Edit(name, text string) error { return w.inner().Edit(name, text) }

// Pace calls a whole game's update as often as the inspector's pause and speed allow, which is usually once.
// Call it in place of the update, to have them apply to more than the AI.
func (w *Watcher) Pace(update func()) { w.inner().Pace(update) }
