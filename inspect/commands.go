package inspect

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

type done struct{}

type selectRequest struct {
	// Serial names an agent. Without one, it is the nearest whose body is Within so far of At, or else nobody.
	Serial uint64
	At     geom.Vec
	Within float64
}

func (in *Inspector) choose(r selectRequest) (reply, error) {
	var chosen systems.Entity
	if r.Serial != 0 {
		chosen = in.watcher.Find(r.Serial)
		if chosen == 0 {
			return nil, fmt.Errorf("there is no agent %d", r.Serial)
		}
	} else {
		for e := range in.ai.Agents().All() {
			if gap := in.ai.Agents().Position(e).Dist(r.At) - in.ai.Radius(e); gap <= r.Within {
				chosen, r.Within = e, gap
			}
		}
	}
	if chosen != in.watcher.Agent() {
		in.trial = nil
		in.watcher.Watch(chosen)
	}
	return answer(done{})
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

func (in *Inspector) sources(done) (reply, error) { return answer(in.watcher.Sources()) }

type editRequest struct {
	Name, Text string
	Apply      bool
}

type mistake struct {
	bt.Position
	Message string
}

// edit answers with the mistakes in a text. If there are none, it may apply it.
func (in *Inspector) edit(r editRequest) (reply, error) {
	load := in.watcher.CheckEdit
	if r.Apply {
		load = in.watcher.Edit
	}
	var list bt.Errors
	if err := load(r.Name, r.Text); err != nil && !errors.As(err, &list) {
		return nil, err
	}
	mistakes := []mistake{}
	for _, e := range list {
		mistakes = append(mistakes, mistake{e.At, e.Message})
	}
	return answer(mistakes)
}
