package systems_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// buttons returns an agent's buttons after each of some frames.
func (r *rig) buttons(e entity, frames int) (log string) {
	for range frames {
		r.run(1)
		log += fmt.Sprint(r.Get(e).Intent.Buttons)
	}
	return log
}

func TestPressHoldsForItsTime(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Step: 0.1}, nav.Layout{})
	e := r.thinker(west, noumiso.Press(0, 0), bt.Wait(0.2), noumiso.Press(1, 0.3), bt.Wait(99))
	r.Get(e).Intent.Buttons = 4 // the game's own, which the tree must leave alone
	equal(t, "the buttons", r.buttons(e, 7), "5466644")
	_, err := r.defs.Tree("bad", noumiso.Press(64, 0))
	mentions(t, err, "from 0 to 63")
}

func TestAimTurnsTheAgentAndLetsGo(t *testing.T) {
	r := newRig(t)
	e, other := r.thinker(west, noumiso.Aim(r.target, 99)), r.Spawn(enemy, xy(2.5, 8))
	r.target.Set(r.board(e), other)
	r.run(2)
	near(t, "its facing", r.Agents().Facing(e), xy(0, 1), 1e-9)
	r.Remove(other)
	equal(t, "the result", r.finish(e), bt.Failure)
	equal(t, "its aim", r.Get(e).Intent.Aim, vec{})
}

// A reactive composite starts the new branch before it aborts the old.
func TestAnAbortReleasesOnlyItsOwn(t *testing.T) {
	r := newRig(t)
	both := func(goal string) bt.Node {
		return bt.Use("Parallel").Then(bt.Use("MoveTo").With("goal", goal), noumiso.Press(0, 99))
	}
	e := r.thinker(xy(5, 8), bt.ReactiveSelector(bt.Sequence(bt.If("n > 0"), both("1, 8")), both("18, 8")))
	r.run(10)
	r.count.Set(r.board(e), 1)
	equal(t, "the buttons", r.buttons(e, 3), "111")
	r.run(120)
	near(t, "the position", r.Position(e), xy(1, 8), 0.3)
}

func TestAnInputIsSwappedForATreeAndBack(t *testing.T) {
	r := newRig(t)
	keys := noumiso.Intent{Move: xy(0, 1), Aim: xy(-1, 0), Buttons: 8}
	keyboard, err := r.defs.Input("Keyboard", func(*actor) noumiso.Intent { return keys })
	r.must(err)
	pilot := r.tree(bt.Use("MoveTo").With("goal", "8, 2.5"), bt.Wait(99))
	e := r.Spawn(kind{Tree: pilot}, west)
	r.run(30)
	r.Get(e).TreeCursor.Run(keyboard)
	r.run(60)
	near(t, "where the keys took it", r.Position(e), xy(4.5, 6.5), 0.1)
	equal(t, "its buttons", r.Get(e).Intent.Buttons, 8)

	var saved noumiso.Snapshot
	r.Save(&saved)
	r.Get(e).TreeCursor.Run(nil)
	r.run(2)
	equal(t, "its gamepad with nobody at it", *r.Get(e).Intent, noumiso.Intent{})

	r.must(r.Restore(&saved))
	r.Get(e).TreeCursor.Run(pilot)
	r.run(120)
	near(t, "where the tree took it", r.Position(e), xy(8, 2.5), 0.3)
	equal(t, "its gamepad at the end", *r.Get(e).Intent, noumiso.Intent{})

	_, err = r.defs.Input("Broken", nil)
	mentions(t, err, "nil")
}
