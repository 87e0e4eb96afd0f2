package bt_test

import (
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestNodesFrameByFrame(t *testing.T) {
	x, y := func(s string) bt.Node { return leaf("x", s) }, func(s string) bt.Node { return leaf("y", s) }
	set := func(key, value string) bt.Node {
		return bt.Use("SetBlackboard").With("output_key", key).With("value", value)
	}
	for name, c := range map[string]struct {
		root bt.Node
		want string
	}{
		"Wait":               {bt.Wait(0.2), "= R | = R | = S"},
		"Sleep":              {bt.Use("Sleep").With("msec", "100"), "= R | = S"},
		"Sleep by a key":     {bt.Sequence(bt.Script("n := 200"), bt.Use("Sleep").With("msec", "{n}")), "= R | = R | = S"},
		"Delay":              {bt.Delay(0.1, x("RS")), "= R | x:R = R | x:S = S | = R"},
		"Delay in ms":        {bt.Use("Delay").With("delay_msec", "200").Then(x("F")), "= R | = R | x:F = F"},
		"TimeLimit":          {bt.TimeLimit(0.2, x("R")), "x:R = R | x:R = R | x:H = F"},
		"Timeout":            {bt.Use("Timeout").With("msec", "100").Then(x("R")), "x:R = R | x:H = F"},
		"Timeout of 0":       {bt.Use("Timeout").With("msec", "0").Then(x("R")), "x:R = R | x:R = R"},
		"Cooldown":           {bt.Cooldown(0.2, x("RS")), "x:R = R | x:S = S | = F | x:R = R"},
		"RunOnce":            {bt.Selector(bt.RunOnce(x("RS")), y("F")), "x:R = R | x:S = S | y:F = F"},
		"RunOnce repeats":    {bt.RunOnce(x("FS")).With("then_skip", "False"), "x:F = F | = F"},
		"SequenceWithMemory": {bt.SequenceWithMemory(x("S"), y("FS")), "x:S = R | y:F = F | y:S = S | x:S = R"},
		"Retry":              {bt.Retry(2, x("F")), "x:F = R | x:F = F"},
		"Repeat of 0":        {bt.Repeat(0, x("F")), "= S"},
		"Repeat by a key": {
			bt.Sequence(bt.Script("n = 2"), bt.Use("Repeat").With("num_cycles", "{n}").Then(x("S"))), "x:S = R | x:S = S",
		},
		"several children": {bt.ForceSuccess(x("S"), y("F"), x("S")), "x:S y:F = S"},
		"constants":        {bt.Sequence(bt.AlwaysSuccess(), bt.Inverter(bt.AlwaysFailure()), bt.ForceFailure(x("S"))), "x:S = F"},
		"ParallelAll":      {bt.ParallelAll(x("F"), y("RS")), "x:F y:R = R | y:S = F"},
		"max_failures":     {bt.ParallelAll(x("F"), y("S")).With("max_failures", "2"), "x:F y:S = S"},
		"Parallel skips":   {bt.Parallel(-1, 1, x("F").With("_skipIf", "true"), y("RS")), "y:R = R | y:S = S"},
		"SimpleParallel":   {bt.SimpleParallel(x("RRS"), y("FR")), "x:R y:F = R | x:R y:R = R | x:S y:H = S"},
		"delayed finish":   {bt.SimpleParallel(x("RF"), y("RRS")).With("finish", "delayed"), "x:R y:R = R | x:F y:R = R | y:S = F"},
		"IfThenElse":       {bt.IfThenElse(bt.If("a"), x("S"), y("RF")), "y:R = R | y:F = F"},
		"WhileDoElse":      {bt.WhileDoElse(leaf("c", "SF"), x("R"), y("R")), "c:S x:R = R | c:F x:H y:R = R"},
		"SetBlackboard": {
			bt.Sequence(set("n", "3"), set("{hp}", "{n}"), set("home", "1;2"), set("a", "True"), set("mood", "angry"),
				bt.Use("UnsetBlackboard").With("key", "n"),
				bt.Use("ScriptCondition").With("code", `!isSet(n) && hp == 3 && home.y == 2 && a && mood == 'angry'`)),
			"= S",
		},
		"Precondition": {
			bt.Parallel(1, 1, bt.Use("Precondition").With("if", "n == 1").With("else", "RUNNING").Then(x("RS")),
				bt.KeepRunningUntilFailure(bt.Script("n += 1"))),
			"= R | x:R = R | x:S = S",
		},
		"_skipIf":                {bt.Selector(bt.Sequence(x("S").With("_skipIf", "!a")), y("F")), "y:F = F"},
		"order of preconditions": {x("R").With("_successIf", "true").With("_failureIf", "true").With("_skipIf", "true"), "= F"},
		"_successIf":             {bt.Sequence(x("F").With("_successIf", "true").With("_onSuccess", "a = true"), bt.If("a")), "= S"},
		"postconditions": {
			bt.Selector(x("RF").With("_onSuccess", "n = 9").With("_onFailure", "n += 1").With("_post", "n *= 5"), bt.If("n == 5")),
			"x:R = R | x:F = S",
		},
		"_while": {
			bt.Sequence(bt.SimpleParallel(x("R"), bt.Script("n += 1")).With("_while", "n < 2").With("_onHalted", "m = 1").
				With("_post", "m = 2"), bt.If("m == 1")),
			"x:R = R | x:R = R | x:H = S",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.expect(w.start(c.root), strings.Split(c.want, " | ")...)
		})
	}
}

func TestSwitchFollowsItsKey(t *testing.T) {
	w := newWorld(t)
	x, y, z := leaf("x", "g"), leaf("y", "g"), leaf("z", "g")
	for _, root := range []bt.Node{
		bt.Switch(w.mood, []string{"angry", "afraid"}, x, y, z),
		bt.Use("Switch2").With("variable", "{mood}").With("case_1", "angry").With("case_2", "afraid").Then(x, y, z),
	} {
		a := w.start(root)
		w.expect(a, "z:g = R", "= R")
		w.mood.Set(&a.board, blackboard.NameOf("afraid"))
		w.expect(a, "z:H y:g = R")
	}
	a := w.start(bt.Switch(w.n, []string{"0", "{m}"}, x, y))
	w.expect(a, "x:g = R")
	w.n.Set(&a.board, 5)
	w.expect(a, "x:H = F")
	w.m.Set(&a.board, 5)
	w.expect(a, "y:g = R")
}

func TestRandomChoicesFollowTheirOdds(t *testing.T) {
	const runs = 8000
	w := newWorld(t)
	a := w.start(bt.Sequence(bt.ForceSuccess(bt.Chance(0.25), leaf("lucky", "S")), bt.RandomSelector(
		bt.Weight(1, leaf("one", "S")), bt.Weight(0, leaf("never", "S")), bt.Weight(-2, leaf("never", "S")),
		bt.Weight(3, leaf("three", "S")), bt.Weight(2, bt.Weight(2, leaf("fails", "F"))))))
	for range runs {
		a.Tick(&a.cursor)
	}
	for name, share := range map[string]float64{"lucky": 0.25, "one": 0.25, "three": 0.75, "fails": 0.5, "never": 0} {
		if got := float64(a.calls[name]) / runs; math.Abs(got-share) > 0.02 || share == 0 && got > 0 {
			t.Errorf("%s ran in %.3f of the ticks, want %v", name, got, share)
		}
	}

	a, orders := w.start(bt.RandomSequence(leaf("x", "S"), leaf("y", "S"), leaf("z", "S"))), map[string]bool{}
	for range 200 {
		a.Tick(&a.cursor)
		orders[a.takeLog()] = true
	}
	if len(orders) != 6 || a.calls["x"] != 200 || a.calls["z"] != 200 {
		t.Errorf("a RandomSequence of three ran in the orders %v", orders)
	}
}

func TestUtilityHasInertia(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.UtilitySelector(0.2,
		bt.Score("hp", 100, 0, bt.Linear, leaf("flee", "g")),
		bt.Weight(0.5, leaf("work", "g")),
		bt.Weight(9, bt.If("a").Then(leaf("obey", "F")))))
	for _, step := range []struct {
		hp   float64
		want string
	}{{90, "work:g = R"}, {35, "= R"}, {25, "work:H flee:g = R"}, {65, "= R"}, {math.NaN(), "flee:H work:g = R"}} {
		w.hp.Set(&a.board, step.hp)
		w.expect(a, step.want)
	}
	w.a.Set(&a.board, true)
	w.expect(a, "work:H obey:F work:g = R")
	w.hp.Set(&a.board, 99)
	w.expect(a, "= R") // a branch that has failed is not tried again and again
}

func TestUtilityLosesNoBranch(t *testing.T) {
	w := newWorld(t)
	x, y, z := leaf("x", "F"), leaf("y", "F"), leaf("z", "F")
	w.expect(w.start(bt.UtilitySelector(0, x, y, z)), "x:F y:F z:F = F")
	w.expect(w.start(bt.UtilitySelector(0, bt.Weight(-2, x), bt.Weight(-1, y), bt.Weight(0, z))), "z:F y:F x:F = F")
}

func TestCurves(t *testing.T) {
	w := newWorld(t)
	quarter := map[bt.Curve]float64{
		bt.Linear: 0.25, bt.Quadratic: 0.0625, bt.Cubic: 0.015625, bt.Root: 0.5, bt.Smooth: 0.15625, bt.Bell: 0.75, bt.Step: 0,
	}
	for curve, score := range quarter {
		a := w.start(bt.UtilitySelector(0, bt.Weight(score-1e-9, leaf("below", "F")),
			bt.Score("hp + 20", 10, 50, curve, leaf(curve.String(), "F")), bt.Weight(score+1e-9, leaf("above", "F"))))
		w.expect(a, "above:F "+curve.String()+":F below:F = F")
	}
}
