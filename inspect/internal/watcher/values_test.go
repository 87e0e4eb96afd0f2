package watcher_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func (r rig) key(name string) watcher.Key {
	keys := r.Now().Keys
	return keys[slices.IndexFunc(keys, func(k watcher.Key) bool { return k.Name == name })]
}

func (r rig) board() *blackboard.Board { return r.ai.Agents().Components(r.Agent()).Blackboard }

func (r rig) set(t *testing.T, name, text string) {
	t.Helper()
	if err := r.SetKey(name, text); err != nil {
		t.Fatal(err)
	}
}

func TestRoundingNeverContradictsAVerdict(t *testing.T) {
	for _, c := range []struct{ test, hp, want string }{
		{"hp < 50", "49.999", "held: hp = 49.999."},
		{"hp < 50", "49.99999999999999", "held: hp = 49.99999999999999."},
		{"hp < 50", "31.41592", "held: hp ≈ 31.42."},
		{"hp * 2 < 100", "49.99912345", "held: hp ≈ 49.999."},
		{"hp < 0.333", "0.33312345", "did not hold: hp ≈ 0.3331."},
		{"hp > 0", "1e-30", "held: hp = 1e-30."},
		{"dist(self, vec(10.5, 15.501)) > hp", "5.0011", "did not hold: hp = 5.0011, dist(self, vec(10.5, 15.501)) ≈ 5.001."},
	} {
		r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node { return bt.If(c.test) })
		r.set(t, "hp", c.hp)
		if r.ai.Step(); !strings.HasSuffix(r.Why("If"), c.want) {
			t.Errorf("with %s: %s", c.hp, r.Why("If"))
		}
	}
	r := newRig(0, sentry)
	for _, hp := range []string{"50.001", "49.998"} {
		r.set(t, "hp", hp)
		r.ai.Step()
	}
	if !strings.HasSuffix(r.Why("patrol"), "hp changed from 50.001 to 49.998.") {
		t.Error(r.Why("patrol"))
	}
}

func TestWritingBackWhatIsShownChangesNothing(t *testing.T) {
	r, random := newRig(0, sentry), rand.New(rand.NewPCG(1, 2))
	lookUp := func(name string) blackboard.Slot { return must(r.defs.Library().Schema().Lookup(name)) }
	beat := make([]geom.Vec, 500)
	for i := range beat {
		beat[i] = geom.Vec{X: random.NormFloat64(), Y: math.Exp(100 * random.NormFloat64())}
	}
	blackboard.Points{Slot: lookUp("beat")}.Set(r.board(), beat)
	blackboard.Key[geom.Vec]{Slot: lookUp("spot")}.Set(r.board(), beat[0])
	blackboard.Key[float64]{Slot: lookUp("hp")}.Set(r.board(), 200./3)
	blackboard.Key[blackboard.Name]{Slot: lookUp("job")}.Set(r.board(), blackboard.NameOf("known to the game alone"))
	r.ai.Steps(2)
	before := r.ai.Hash()
	for _, name := range []string{"beat", "spot", "hp", "job"} {
		if r.set(t, name, r.key(name).Value); r.ai.Hash() != before {
			t.Fatalf("%s has changed by being set to %.80s", name, r.key(name).Value)
		}
	}
}

func TestANameIsShownAsItsText(t *testing.T) {
	r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node {
		return bt.Sequence(bt.Script(`job = "night watch"`), bt.If(`job == "cook"`))
	})
	if r.ai.Step(); r.key("job").Value != "night watch" || !strings.HasSuffix(r.Why("If"), "job = night watch.") {
		t.Errorf("%+v: %s", r.key("job"), r.Why("If"))
	}
	if r.set(t, "job", "typed in"); r.key("job").Value != "typed in" {
		t.Errorf("%+v", r.key("job"))
	}
}

func TestNestedStatesAreExplained(t *testing.T) {
	r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node {
		return bt.StateMachine(
			bt.State("calm",
				bt.Transition("flee").Label("hurt").Then(bt.If("hp < 50")),
				bt.State("walk", bt.Wait(9).Label("stroll"), bt.Transition("look").With("on", "alarm").Label("startled")),
				bt.State("look", bt.Wait(9).Label("peer")),
			),
			bt.State("flee", bt.Wait(9).Label("run")).With("exit", "hp = 100"),
		)
	})
	for _, step := range []struct{ key, value, node, want string }{
		{"hp", "70", "hurt", "`hurt` was not taken. `If hp < 50` did not hold: hp = 70."},
		{"ammo", "1", "startled", "Not taken: it needs the event alarm."},
		{"ammo", "2", "peer", "Not entered: `State calm` is in `State walk`."},
		{"alarm", "now", "stroll", "Left, since `startled` was taken, given the event alarm."},
		{"hp", "20", "peer", "Left, since `hurt` was taken. `If hp < 50` held: hp = 20."},
		{"ammo", "3", "State flee", "Running since 0.08 s."},
	} {
		r.set(t, step.key, step.value)
		if r.ai.Step(); !strings.HasSuffix(r.Why(step.node), step.want) {
			t.Errorf("%s: %s", step.node, r.Why(step.node))
		}
	}
	if told := fmt.Sprint(r.History()); !strings.Contains(told, "succeeded `startled` was taken") {
		t.Errorf("no event tells of a transition: %.900s", told)
	}
}

func TestAConditionThatIsNotObservedSaysSo(t *testing.T) {
	r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node {
		return bt.Selector(bt.If("hp < 50").Then(bt.Wait(9)), bt.Wait(9).Label("rest"))
	})
	r.ai.Step()
	r.set(t, "hp", "20")
	if r.ai.Step(); !strings.Contains(r.Why("If"), "hp = 80.\nIt is not tested again while `rest` runs") {
		t.Error(r.Why("If"))
	}
}
