package inspect

import (
	"slices"
	"time"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// recorder keeps what the page shows of an agent besides its tree and keys, so that the past is shown as it was.
type recorder struct {
	in    *Inspector
	since time.Time // which tells one run of a game from the next
	plans planLog
	agent systems.Entity
	frame int

	// held is the history as it was when the page left the present, at the frame heldAt. It loses no moment while the game runs on.
	held   []watch.Moment
	heldAt int
	sent   *queries.Report
}

// record starts on the AI that has just been attached.
func (in *Inspector) record() {
	in.recorder = &recorder{in: in, since: time.Now()}
	in.watcher.Record(in.recorder)
	for _, entry := range in.options.Legend { // a game often colours its agents by a name
		in.watcher.Learn(entry.Label)
	}
	in.Watcher().Learn(in.options.Names...)
}

func (r *recorder) Follow(e systems.Entity) {
	ai := r.in.ai
	if e != r.agent {
		r.held, r.sent = nil, nil
	}
	r.plans.follow(ai.Agents().Components(e).Plan, ai.Now(), e == r.agent && ai.Frame() == r.frame+1)
	r.agent, r.frame = e, ai.Frame()
}

func (r *recorder) Details(e systems.Entity) any {
	var a agentState
	r.in.describe(&a, e)
	return a.details
}

// history returns the one to show.
func (r *recorder) history(request stateRequest) []watch.Moment {
	w := r.in.watcher
	if request.Frame == nil || w.Agent() != r.agent {
		return w.History()
	}
	if r.held == nil || r.heldAt != request.Left {
		r.held, r.heldAt = w.History(), request.Left
	}
	return r.held
}

// recall returns the watched agent as it is, or as it was at a frame.
func (in *Inspector) recall(r stateRequest) *agentState {
	const logged = 60
	w, e := in.watcher, in.watcher.Agent()
	a := &agentState{Name: e.String(), Gone: !in.ai.Agents().Alive(e), Query: in.queryVersion()}
	history, shown := in.recorder.history(r), -1
	for i, m := range history {
		worst := watch.Idle
		for _, e := range m.Events {
			worst = max(worst, e.Status)
		}
		a.Marks = append(a.Marks, [2]int{m.Frame, int(worst)})
		if r.Frame == nil || m.Frame <= *r.Frame || i == 0 {
			shown = i
		}
	}
	if (r.Frame != nil || a.Gone) && shown >= 0 {
		a.Moment = history[shown]
		a.details, _ = watcher.Details(a.Moment).(details)
		a.Moment.Nodes = slices.Clone(a.Moment.Nodes)
		for i, n := range a.Moment.Nodes { // they are settings, which can be changed from the past too
			a.Moment.Nodes[i].Breakpoint = w.Breaks(n.ID)
		}
	} else {
		a.Moment = w.Now()
		in.describe(a, e)
	}
	a.Position, a.Moment.Position = placeOf(a.Moment.Position), geom.Vec{}
	for i := shown; i >= 0 && len(a.Events) < logged; i-- {
		for _, e := range slices.Backward(history[i].Events) {
			a.Events = append(a.Events, loggedEvent{e, history[i].Frame, history[i].Time})
		}
	}
	return a
}
