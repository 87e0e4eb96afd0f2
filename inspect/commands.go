package inspect

import (
	"cmp"
	"fmt"

	"github.com/noumiso/noumiso/geom"
)

type done struct{}

type selectRequest struct {
	// Serial names an agent, and Nobody lets go. Otherwise it is the nearest whose body is Within so far of At, if there is one.
	Serial uint64
	Nobody bool
	At     geom.Vec
	Within float64
}

// choose answers with where the watched agent is.
func (in *Inspector) choose(r selectRequest) (reply, error) {
	w, agents := in.watcher, in.ai.Agents()
	chosen := w.Agent()
	switch {
	case r.Nobody:
		chosen = 0
	case r.Serial != 0:
		chosen = w.Find(r.Serial)
		for _, e := range append(w.Shelved(), w.Agent()) { // one that has been removed still has its history
			if e.Serial() == r.Serial {
				chosen = cmp.Or(chosen, e)
			}
		}
		if chosen == 0 {
			return nil, fmt.Errorf("there is no agent %d", r.Serial)
		}
	default:
		for e := range agents.All() {
			if gap := agents.Position(e).Dist(r.At) - in.ai.Radius(e); gap <= r.Within {
				chosen, r.Within = e, gap
			}
		}
	}
	if chosen != w.Agent() {
		in.trial, in.recorder.held, in.recorder.sent = nil, nil, nil
		w.Switch(chosen)
	}
	if !agents.Alive(chosen) {
		return answer[*place](nil)
	}
	return answer(placeOf(agents.Position(chosen)))
}

type controlRequest struct {
	Pause *bool
	Step  bool
	Speed float64
	// Break is a node's ID.
	Break string
	On    bool
}

func (in *Inspector) control(r controlRequest) (reply, error) {
	switch w := in.watcher; {
	case r.Pause != nil:
		w.Pause(*r.Pause)
	case r.Step:
		w.Step()
	case r.Break != "":
		w.Break(r.Break, r.On)
	default:
		w.SetSpeed(r.Speed)
	}
	return answer(done{})
}

type keyRequest struct{ Name, Value string }

func (in *Inspector) setKey(r keyRequest) (reply, error) {
	return asJSON[done]{}, in.watcher.SetKey(r.Name, r.Value)
}
