package bt_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/bt"
)

func when(condition, to string) bt.Node { return bt.Transition(to).With("if", condition) }

func TestAStatesStepsAreAbortedWhenItIsLeft(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.StateMachine(
		when("hp < 0", "Dead"),
		bt.State("Alive",
			leaf("breathe", "R"),
			bt.State("Patrol", when("a", "Chase"), leaf("walk", "R")).With("exit", "n += 1"),
			bt.State("Chase", bt.Transition("Patrol").With("after", "0.2"), leaf("aim", "S"), leaf("run", "R")),
		),
		bt.State("Dead", leaf("fall", "RS")).With("ends", "Failure"),
	))
	w.expect(a, "breathe:R walk:R = R")
	w.a.Set(&a.board, true)
	w.expect(a, "walk:H breathe:R aim:S run:R = R")
	w.a.Set(&a.board, false)
	w.expect(a, "breathe:R run:R = R", "run:H breathe:R walk:R = R")
	w.hp.Set(&a.board, -1)
	w.expect(a, "walk:H breathe:H fall:R = R", "fall:S = F")
	if n := w.n.Get(&a.board); n != 2 {
		t.Errorf("the exit script ran %d times, want 2", n)
	}
}

func TestFinishedStepsLeadOnInTheSameTick(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.StateMachine(
		bt.State("Try", leaf("try", "RFRS"), bt.Transition("Rest").With("when", "Failure"), bt.Transition("Idle").With("when", "Success")),
		bt.State("Rest", leaf("rest", "RS"), bt.Transition("Try").With("when", "Done")),
		bt.State("Idle"),
	))
	w.expect(a, "try:R = R", "try:F rest:R = R", "rest:S try:R = R", "try:S = R", "= R")
	if a.WakeAt != bt.Never {
		t.Errorf("an idle machine wakes at %d", a.WakeAt)
	}
}

func TestTransitionsTakeEventsAndTheGamesConditions(t *testing.T) {
	w := newWorld(t)
	open := false
	gate := w.Condition("Open", func(*bt.Ports) func(*agent) bool { return func(*agent) bool { return open } }, bt.Polled(0.5))
	a := w.spawn(w.tree("main", bt.StateMachine(
		bt.State("Asleep", bt.Transition("Waiting").WithKey("on", w.alarm)),
		bt.State("Waiting", leaf("wake", "S"), bt.Transition("Out").Then(gate)),
		bt.State("Out").With("ends", "Success"),
	)))
	w.alarm.Raise(&a.board) // before the machine starts, so not for it
	w.expect(a, "= R", "= R")
	w.alarm.Raise(&a.board)
	w.expect(a, "wake:S = R", "= R")
	if a.WakeAt != 800 {
		t.Errorf("wakes at %d, want the next poll at 800", a.WakeAt)
	}
	open = true
	w.expect(a, "= S")
}

func TestMistakesInMachinesAreNamed(t *testing.T) {
	deep := bt.State("8")
	for i := range 7 {
		deep = bt.State(fmt.Sprint(i), deep)
	}
	for want, root := range map[string]bt.Node{
		`unknown state "Chace"; did you mean "Chase"?`: bt.StateMachine(bt.State("Chase", bt.Transition("Chace"))),
		`another state called "A"`:                     bt.StateMachine(bt.State("A", bt.State("A"))),
		"needs a State":                                bt.StateMachine(bt.Wait(1)),
		"directly below":                               bt.StateMachine(bt.State("A", bt.Sequence(bt.Transition("A")))),
		"no port such as _while":                       bt.StateMachine(bt.State("A"), bt.State("B").With("_while", "a")),
		"must be a constant":                           bt.StateMachine(bt.State("A", bt.Transition("A").With("after", "hp"))),
		"only conditions":                              bt.StateMachine(bt.State("A", bt.Transition("A").Then(bt.Wait(1)))),
		"not event":                                    bt.StateMachine(bt.State("A", bt.Transition("A").With("on", "hp"))),
		`port "to" is missing`:                         bt.StateMachine(bt.State("A", bt.Transition(""))),
		"at most 7 deep":                               bt.StateMachine(deep),
	} {
		if err := newWorld(t).Load(bt.Definition{Name: "main", Root: root}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error lacks %q: %v", want, err)
		}
	}
}

func TestAStateMayBeASubtree(t *testing.T) {
	w := newWorld(t)
	w.load(bt.Definition{
		Name: "Pause", SubtreeOnly: true, Params: []bt.Param{{Name: "next"}},
		Root: bt.State("Pause", bt.Transition("{next}").With("after", "0.1")),
	})
	w.expect(w.start(bt.StateMachine(bt.SubTree("Pause").With("next", "Go"), bt.State("Go", leaf("go", "R")))), "= R", "go:R = R")
}

func randomMachine(t *rapid.T, prefix string, nesting int) bt.Node {
	count := rapid.IntRange(1, 6).Draw(t, "states")
	children := make([][]bt.Node, count+1) // the machine's are first, and a state lies inside an earlier one
	for i := count; i >= 0; i-- {
		name := fmt.Sprint(prefix, i)
		for range rapid.IntRange(0, 2).Draw(t, "transitions") {
			children[i] = append(children[i], bt.Transition(fmt.Sprint(prefix, rapid.IntRange(1, count).Draw(t, "to"))).
				With("if", rapid.SampledFrom([]string{"", "a", "!a", "n > 1"}).Draw(t, "if")).
				With("on", rapid.SampledFrom([]string{"", "", "alarm"}).Draw(t, "on")).
				With("when", rapid.SampledFrom([]string{"", "", "Success", "Done"}).Draw(t, "when")).
				With("after", rapid.SampledFrom([]string{"", "0.3", "0.7"}).Draw(t, "after")))
		}
		for k := range rapid.IntRange(0, 2).Draw(t, "steps") {
			step := leaf(fmt.Sprint(name, "/", k), rapid.StringMatching("[SFzke]{1,4}").Draw(t, "script"))
			if nesting > 0 && rapid.IntRange(0, 5).Draw(t, "nest") == 0 {
				step = bt.TimeLimit(0.9, randomMachine(t, fmt.Sprint(name, "/", k, "/"), nesting-1))
			}
			children[i] = append(children[i], step)
		}
		if i > 0 {
			parent := rapid.IntRange(0, i-1).Draw(t, "parent")
			children[parent] = append(children[parent], bt.State(name, children[i]...))
		}
	}
	return bt.StateMachine(children[0]...)
}

// One agent is ticked in every frame. The other is ticked only when it asks, and is restored from a snapshot
// each time.
func TestAMachineThatSleepsMissesNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		w := newWorld(t)
		tree := w.tree("main", randomMachine(rt, "s", 1))
		busy, idle := w.spawn(tree), w.spawn(tree)
		for range 40 {
			input := rapid.IntRange(0, 9).Draw(rt, "input")
			for _, a := range []*agent{busy, idle} {
				switch input {
				case 0:
					w.a.Set(&a.board, !w.a.Get(&a.board))
				case 1:
					w.n.Set(&a.board, (w.n.Get(&a.board)+1)%4)
				case 2:
					w.alarm.Raise(&a.board)
				}
			}
			busy.Tick(&busy.cursor)
			if idle.Now >= idle.WakeAt || input <= 2 {
				saved := wire.Writer(nil)
				codeCursor(&idle.cursor, &saved, w.Trees())
				restored := wire.Reader(saved.Bytes())
				codeCursor(&idle.cursor, &restored, w.Trees())
				idle.Tick(&idle.cursor)
			}
			busy.Now, idle.Now = busy.Now+100, idle.Now+100
			if b, i := strings.Join(busy.log, " "), strings.Join(idle.log, " "); b != i {
				rt.Fatalf("at %d ms:\nbusy %s\nidle %s", busy.Now, b, i)
			}
		}
		busy.Abort(&busy.cursor)
		running := map[string]bool{}
		for _, entry := range busy.log {
			name, what, _ := strings.Cut(entry, ":")
			if what == "H" && !running[name] {
				rt.Fatalf("%s was aborted while not running: %v", name, busy.log)
			}
			running[name] = !strings.ContainsAny(what, "SFH")
		}
		for name, runs := range running {
			if runs {
				rt.Fatalf("%s was neither finished nor aborted: %v", name, busy.log)
			}
		}
	})
}
