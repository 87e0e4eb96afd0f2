package bt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func subtree(name string, root bt.Node, params ...bt.Param) bt.Definition {
	return bt.Definition{Name: name, Root: root, Params: params, SubtreeOnly: true}
}

func TestArgumentsAreKeysLiteralsOrExpressions(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("add", bt.Script("to += by"), bt.Param{Name: "to"}, bt.Param{Name: "by", Default: "1"}),
		subtree("twice", bt.Sequence(
			bt.SubTree("add").With("to", "{it}").With("by", "by * 2"),
			bt.Use("add").With("to", "it"))),
		subtree("put", bt.Script("where = what")),
		subtree("set", bt.Use("SetBlackboard").With("output_key", "{where}").With("value", "{what}")))
	for _, c := range []struct {
		use  bt.Node
		then string
	}{
		{bt.SubTree("add").WithKey("to", w.n), "n == 1 && m == 0"},
		{bt.SubTree("add").With("to", "m").With("by", "n + 7"), "n == 0 && m == 7"},
		{bt.SubTree("twice").With("it", "{hp}").With("by", "1 + 2"), "hp == 7"},
		{bt.SubTree("put").With("where", "mood").With("what", "angry"), `mood == "angry"`},
		{bt.SubTree("put").With("where", "home").With("what", "3;-4.5"), "home == vec(3, -4.5)"},
		{bt.SubTree("set").With("where", "mood").With("what", "afraid"), `mood == "afraid"`},
		{bt.SubTree("set").With("where", "{a}").With("what", "1"), "a"},
	} {
		t.Run(c.then, func(t *testing.T) {
			w.t = t
			w.expect(w.start(bt.Sequence(c.use, bt.If(c.then))), "= S")
		})
	}
}

func TestArgumentsAreSubstitutedOnce(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("s", bt.Script(`n = 1; m = @m * 10; mood = 'calm' // n`)))
	a := w.start(bt.SubTree("s").With("n", "{m}").With("m", "{n}").With("calm", "angry"))
	w.expect(a, "= S")
	if n, m, mood := w.n.Get(&a.board), w.m.Get(&a.board), w.mood.Get(&a.board); n != 10 || m != 1 || mood != blackboard.NameOf("calm") {
		t.Errorf("n = %d, m = %d, mood = %v", n, m, mood)
	}
}

func TestATreeWithParametersRunsOnItsDefaults(t *testing.T) {
	w := newWorld(t)
	w.load(bt.Definition{Name: "main", Root: bt.Script("n = step"), Params: []bt.Param{{Name: "n"}, {Name: "step", Default: "4"}}})
	a := w.spawn(w.Tree("main"))
	if w.expect(a, "= S"); w.n.Get(&a.board) != 4 {
		t.Errorf("n is %d", w.n.Get(&a.board))
	}
}

func TestInsideSeesThroughSubtrees(t *testing.T) {
	w := newWorld(t)
	step := w.Condition("Step", func(p *bt.Ports) func(*agent) bool {
		if !p.Inside("Repeat") {
			p.Refuse("it must be below a Repeat")
		}
		return func(*agent) bool { return true }
	})
	w.load(subtree("s", step))
	w.expect(w.start(bt.Repeat(1, bt.SubTree("s"))), "= S")
	refused(t, w.Load(bt.Definition{Name: "main", Root: bt.SubTree("s")}), "below a Repeat")
}

func TestAutoremapPassesTheCallersNamesOn(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("inner", bt.Script("n = 5")),
		subtree("with", bt.SubTree("inner").With("_autoremap", "true")),
		subtree("without", bt.SubTree("inner")),
		subtree("same", bt.SubTree("inner").With("n", "{=}")))
	for name, then := range map[string]string{"with": "m == 5 && n == 0", "same": "m == 5 && n == 0", "without": "m == 0 && n == 5"} {
		w.expect(w.start(bt.Sequence(bt.SubTree(name).With("n", "{m}"), bt.If(then))), "= S")
	}
}

func TestArgumentsFillTextAndPlaces(t *testing.T) {
	w := newWorld(t)
	w.Condition("At", func(p *bt.Ports) func(*agent) bool {
		place := p.Place("place", bt.Required, "")
		return func(a *agent) bool {
			_, at, ok := place.Get(&a.board, 0)
			return ok && at == geom.Vec{X: 1, Y: 2}
		}
	})
	w.load(subtree("s", bt.Sequence(bt.Use("At").With("place", "spot"), leaf("x", "{plays}"))))
	w.expect(w.start(bt.SubTree("s").With("spot", "1, 2").With("plays", "RF")), "x:R = R", "x:F = F")
	w.expect(w.start(bt.SubTree("s").With("spot", "{home}").With("plays", "S")), "= F")
}

func TestAnObserverMayHeadASubtree(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("flee", bt.If("when").Aborts(bt.Both).Then(leaf("x", "R")), bt.Param{Name: "when"}))
	a := w.start(bt.Selector(bt.SubTree("flee").With("when", "hp > 3"), leaf("y", "R")))
	w.expect(a, "y:R = R")
	w.hp.Set(&a.board, 4)
	w.expect(a, "y:H x:R = R")
}

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %q", parts)
	}
	lines := strings.Split(err.Error(), "\n")
	if len(lines) != len(parts) {
		t.Fatalf("got %d errors, want %d:\n%.2000s", len(lines), len(parts), err)
	}
	for i, part := range parts {
		if !strings.Contains(lines[i], part) {
			t.Errorf("got %.300q, want %q", lines[i], part)
		}
	}
}

func TestSubtreeMistakes(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("add", bt.Script("target += 1"), bt.Param{Name: "target"}))
	use := func(n bt.Node) error { return w.Load(bt.Definition{Name: "main", Root: n}) }
	refused(t, use(bt.SubTree("ad")), `unknown tree "ad"; did you mean "add"?`)
	refused(t, use(bt.Use("SubTree")), `port "ID" is missing`)
	refused(t, use(bt.SubTree("add").With("targt", "n")), `did you mean "target"?`, `needs the argument "target"`)
	refused(t, use(bt.SubTree("add").With("target", "{hq}")), `unknown key "hq"; did you mean "hp"? (with`)
	refused(t, use(bt.SubTree("add").With("target", "a")), `bool and int (with the arguments of "add")`)
	refused(t, use(bt.SubTree("add").With("target", "n").Then(leaf("x", "S"))), "takes no children")
	refused(t, use(bt.SubTree("main")), `"main" uses itself: main > main`)
	refused(t, w.Load(subtree("p", bt.Inverter(bt.SubTree("q"))), subtree("q", bt.Use("p"))), "p > q > p")
	refused(t, w.Load(subtree("p", bt.Wait(1)), subtree("p", bt.Wait(2))), "defined twice")
}

func TestAnUnusedSubtreeIsCheckedAsFarAsItCanBe(t *testing.T) {
	w := newWorld(t)
	body := bt.Sequence(bt.If("p > 3"), bt.If("hq > 3"), bt.Use("Wiat"), bt.If("a").With("abort", "{p}").Then(bt.Wait(1)))
	refused(t, w.Load(subtree("s", body, bt.Param{Name: "p"})), `unknown key "hq"`, `did you mean "Wait"?`)
	refused(t, w.Load(subtree("s", bt.Sequence(bt.If("hq > 3"), bt.Use("Wiat")))), `did you mean "Wait"?`)
}

func TestBombsAreRefused(t *testing.T) {
	w := newWorld(t)
	levels := func(bottom bt.Node, up func(below bt.Node) bt.Node, n int) []bt.Definition {
		all := []bt.Definition{subtree("s0", bottom)}
		for i := range n {
			all = append(all, subtree(fmt.Sprint("s", i+1), up(bt.SubTree(fmt.Sprint("s", i)))))
		}
		return append(all, bt.Definition{Name: "main", Root: bt.SubTree(fmt.Sprint("s", n)).With("x", "n")})
	}
	twice := func(below bt.Node) bt.Node { return bt.Sequence(below, below) }
	first := func(err error) error { return err.(bt.Errors)[0] } //nolint:errorlint // Load's errors have this type
	refused(t, first(w.Load(levels(bt.Wait(1), twice, 60)...)), "over 65536 nodes")
	refused(t, first(w.Load(levels(bt.Wait(1), func(below bt.Node) bt.Node { return below }, 300)...)), "256 levels")
	refused(t, w.Load(levels(bt.If("a"+strings.Repeat(" ", 8000)), twice, 12)...), "bytes")
	doubled := func(below bt.Node) bt.Node { return below.With("x", "{x + x}") }
	if err := w.Load(levels(bt.If("x > 0"), doubled, 60)...); err == nil {
		t.Error("an argument of 2^60 terms was accepted")
	}
	passed := func(below bt.Node) bt.Node { return twice(below.With("_autoremap", "true")) }
	wide := levels(bt.If("x > 0"), passed, 12)
	wide[len(wide)-1].Root = bt.SubTree("s12").With("x", "min("+strings.Repeat("n, ", 1000)+"n)")
	refused(t, w.Load(wide...), "bytes")
	shared := bt.Wait(1)
	for range 60 {
		shared = twice(shared)
	}
	_, err := w.Compile("main", shared)
	refused(t, err, "over 65536 nodes")
}
