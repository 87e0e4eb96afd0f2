package watcher

import (
	"fmt"
	"maps"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems"
)

// Recorder adds to what a Watcher knows of its agent. Its methods are called at the end of a frame.
type Recorder interface {
	// Follow is called for each frame, and Details for each Moment.
	Follow(systems.Entity)
	Details(systems.Entity) any
}

// Record has each Moment from now on carry more, for [Details] to return.
func (w *Watcher) Record(r Recorder) { w.recorder = r }

// Details returns what the Recorder had for a Moment of the history, or nil.
func Details(m Moment) any { return m.details }

// History returns the recorded moments, oldest first. Later frames do not change the slice.
func (w *Watcher) History() []Moment { return w.history }

// Watch chooses the agent to trace, and forgets the last one.
func (w *Watcher) Watch(e systems.Entity) { w.resume(subject{agent: e}) }

// mostShelved is how many agents keep their histories while another is watched.
const mostShelved = 8

// Switch is Watch, but an agent that was watched lately gets its history back.
func (w *Watcher) Switch(e systems.Entity) {
	if e == w.agent {
		return
	}
	next := subject{agent: e}
	if i := slices.IndexFunc(w.shelved, func(s subject) bool { return s.agent == e }); i >= 0 {
		next = w.shelved[i]
		w.shelved = slices.Delete(w.shelved, i, i+1)
	}
	if w.agent != 0 {
		gap := Event{Text: fmt.Sprintf("It was not watched from %.2f s until here.", w.ai.Now())}
		old := subject{agent: w.agent, history: w.history, place: w.place, gone: w.gone, events: []Event{gap}}
		w.shelved = append(slices.Delete(w.shelved, 0, len(w.shelved)/mostShelved), old)
	}
	w.resume(next)
}

// Shelved returns the agents whose histories Switch has kept, the latest last.
func (w *Watcher) Shelved() (agents []systems.Entity) {
	for _, s := range w.shelved {
		agents = append(agents, s.agent)
	}
	return agents
}

func (w *Watcher) resume(s subject) {
	s.outcomes, s.values, s.news = map[spot]*outcome{}, map[blackboard.Slot]*value{}, true
	if n := len(s.history); n > 0 && s.history[n-1].Frame == w.ai.Frame() {
		s.events = nil // it has missed nothing
	}
	w.subject = s
	w.record(w.ai.Frame() + 1)
}

// record follows a frame, or a change of agent. What is known of the frames from one on has been undone by a rollback.
func (w *Watcher) record(undone int) {
	const framesForKeys = 15
	if w.agent == 0 {
		return
	}
	if !w.ai.Agents().Alive(w.agent) {
		w.noticeRemoval()
		return
	}
	w.sample()
	w.takeBack(undone)
	if w.recorder != nil {
		w.recorder.Follow(w.agent)
	}
	rested := len(w.history) == 0 || w.ai.Frame()-w.history[len(w.history)-1].Frame >= framesForKeys
	if !w.news && !w.gone && len(w.events) == 0 && (!w.rewritten || !rested) {
		return
	}
	m := w.Now()
	if w.recorder != nil {
		m.details = w.recorder.Details(w.agent)
	}
	w.place, w.gone = w.access.Place(w.agent), false
	w.keep(m)
}

func (w *Watcher) takeBack(undone int) {
	for len(w.history) > 0 && w.history[len(w.history)-1].Frame >= undone {
		w.history, w.news = slices.Clip(w.history[:len(w.history)-1]), true
	}
	maps.DeleteFunc(w.outcomes, func(_ spot, o *outcome) bool { return o.time > w.ai.Now() })
	if w.queried > w.ai.Frame() {
		w.query, w.queried = nil, 0
	}
}

// keep adds a moment to the history, in place of any of the same frame.
func (w *Watcher) keep(m Moment) {
	const mostMoments, mostNodes, bytesInANode = 600, 200_000, 256
	m.Events, w.events, w.news, w.rewritten = w.events, nil, false, false
	if n := len(w.history); n > 0 && w.history[n-1].Frame == m.Frame {
		m.Events, w.history = slices.Concat(w.history[n-1].Events, m.Events), slices.Clip(w.history[:n-1])
	}
	size := 1 + len(m.Nodes)
	for _, key := range m.Keys {
		size += 1 + len(key.Value)/bytesInANode
	}
	w.history = append(w.history, m)
	w.history = w.history[max(0, len(w.history)-min(mostMoments, 1+mostNodes/size)):]
}

// noticeRemoval ends the history of an agent that is gone with a moment in which nothing runs.
func (w *Watcher) noticeRemoval() {
	if w.gone || len(w.history) == 0 || w.ai.Agents().Alive(w.agent) {
		return
	}
	m := w.history[len(w.history)-1]
	m.Frame, m.Time, m.Nodes, m.details = max(w.ai.Frame(), m.Frame+1), w.ai.Now(), nil, nil
	if w.place.Tree != nil {
		w.stop(w.place)
		w.list(&m, w.place, -1, "")
	}
	w.events = append(slices.DeleteFunc(w.events, func(e Event) bool { return e.Text == removed }), Event{Status: Aborted, Text: "The agent was removed."})
	w.gone = true
	w.keep(m)
}

// stop aborts what was running at a place, as far as the removal was not traced.
func (w *Watcher) stop(p trace.Place) {
	for i := range p.Running {
		s := spot{p.Tree, i}
		if o := w.outcomes[s]; !o.hasEnded() && (p.Running[i] || o != nil && o.status == Running) {
			w.note(s, Aborted, removed, removed)
		}
		p.Running[i] = false
		for _, guest := range p.Guests[i] {
			w.stop(guest)
		}
	}
}
