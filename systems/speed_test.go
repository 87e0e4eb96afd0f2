package systems_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/systems"
)

func TestAnAgentShowsItsRealSpeed(t *testing.T) { hosttest.Frost(t, hosttest.Embedded) }

// patched returns a new game with another key, in which only the lasting state of the rig's can be loaded.
func (r *rig) patched() *rig {
	var saved, read systems.Snapshot
	r.Save(&saved)
	file, err := saved.MarshalBinary()
	r.must(err)
	r.must(read.UnmarshalBinary(file))
	next := &rig{t: r.t, defs: noumiso.NewDefinitions()}
	noumiso.Key[bool](next.defs, "new")
	next.AI = next.newAI(noumiso.Config{Workers: 1}, nav.Layout{})
	next.World = noumiso.NewWorld(next.AI)
	_, err = next.Load(&read)
	r.must(err)
	return next
}

func TestAStopIsImmediateAtAnyDetailAndOutlivesAPatch(t *testing.T) {
	for frames := 10; frames < 20; frames++ {
		r := newRig(t)
		e := r.Spawn(kind{Agent: components.Agent{Detail: components.Reduced}, With: walker.With}, west)
		r.Get(e).Route.Go(nav.Order{Goal: east})
		r.run(frames)
		at := r.Position(e)
		r.Get(e).Agent.Speed = 0
		r.run(60)
		r = r.patched()
		r.run(400)
		equal(t, "its place", r.Position(e), at)
		r.Get(e).Agent.Speed = 4
		r.run(400)
		equal(t, "its order", r.Get(e).Route.Progress(), nav.Arrived)
	}
}

func TestAStoppedSquadKeepsItsOrder(t *testing.T) {
	b := newField(t).squad(virtual, group.Line, 3, camp)
	b.orders().Go(front)
	for _, speed := range []float64{4, 0, 4} {
		for _, e := range b.members {
			b.Get(e).Agent.Speed = speed
		}
		b.Steps(120 + 150*int(4-speed))
		equal(t, "the order", b.orders().Progress(), nav.Moving)
	}
	b.await(nav.Arrived, nil)
}

func TestALongFrameDropsNoTime(t *testing.T) {
	// walk returns how long a slow walker takes to get round the wall.
	walk := func(step, scale float64) float64 {
		r := newRigWith(t, noumiso.Config{Workers: 1, Step: step}, nav.Layout{})
		r.SetTimeScale(scale)
		pad := r.Spawn(kind{Agent: components.Agent{Speed: 0.5}, With: gamepad.With}, xy(1, 9))
		r.Get(pad).Intent.Move = xy(1, 0)
		e := r.Spawn(kind{Agent: components.Agent{Speed: 0.5}, With: walker.With}, west)
		r.Get(e).Route.Go(nav.Order{Goal: east})
		for r.Get(e).Route.Progress().Active() {
			r.run(1)
		}
		near(t, fmt.Sprint("a gamepad, with frames of ", step*scale), r.Position(pad), xy(min(1+r.Now()/2, 19.6), 9), 0.01)
		equal(t, "arrivals", r.happened(systems.Arrived, e, 0), 1)
		return r.Now()
	}
	usual := walk(0, 1)
	for _, c := range [][2]float64{{0.3, 1}, {0.6, 1}, {1, 1}, {1, 4}, {1. / 60, 200}} {
		// It may wait a frame for its path, and the last frame is counted whole.
		if took, frame := walk(c[0], c[1]), c[0]*c[1]; took < usual-0.5 || took > usual+2*frame+0.5 {
			t.Errorf("with frames of %v s it takes %v s, and usually %v", frame, took, usual)
		}
	}
}
