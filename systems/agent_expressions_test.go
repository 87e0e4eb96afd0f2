package systems_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

func (r *rig) load(text string) *bt.Tree {
	r.t.Helper()
	name := fmt.Sprint("file", len(r.defs.Library().Trees()), ".yaml")
	tree, err := r.defs.LoadTree(fstest.MapFS{name: {Data: []byte("version: 1\n" + text)}}, name)
	r.must(err)
	return tree
}

// runner spawns an enemy who walks from one place to another.
func (r *rig) runner(speed float64, from, to vec) entity {
	e := r.Spawn(kind{Agent: components.Agent{Team: 1, Speed: speed}, With: walker.With}, from)
	r.Get(e).Route.Go(nav.Order{Goal: to})
	return e
}

func TestExpressionsReadAgents(t *testing.T) {
	for source, want := range map[string][2]bool{ // with a target, and with one that is unset or gone
		"dist(self, target) > 4 && dist(target, self) < 6":           {true, false},
		"dist(self, vec(5.5, 11.5)) == 5 && self.position.x == 2.5":  {true, true},
		"dist(self, target) != 3":                                    {true, false},
		"!(dist(self, target) < 1)":                                  {true, false},
		"!(dist(self, target) < 1 || n > 0)":                         {true, false},
		"!!(target.team == 1)":                                       {true, false},
		"dist(self, target) < 1 || n == 0":                           {true, true},
		"!target.alive || dist(self, target) > 100":                  {false, true},
		"(target.alive ? dist(self, target) : 99) > 50":              {false, true},
		"(dist(self, target) > 1 ? 1 : 2) == 2":                      {false, true},
		"!(dist(self, target) > 1 ? false : true)":                   {true, false},
		"target.velocity.x > 0.9 && target.facing.x > 0.99":          {true, false},
		"target.team != self.team && target != self && self.alive":   {true, false},
		"target.visible":                                             {true, false},
		"not target.visible":                                         {false, true},
		"len(target.position - self.position) == dist(self, target)": {true, false},
	} {
		r := newRig(t)
		foe := r.runner(1, xy(7.5, 7.5), xy(18.5, 7.5))
		r.run(10)
		tree := r.tree(bt.If(source))
		known, unset := r.Spawn(kind{Tree: tree, Agent: components.Agent{Radius: -1}}, xy(2.5, 7.5)), r.Spawn(kind{Tree: tree, Agent: components.Agent{Radius: -1}}, xy(2.5, 7.5))
		r.target.Set(r.board(known), foe)
		equal(t, source, r.finish(known), bt.Succeed(want[0]))
		equal(t, source+", unset", r.finish(unset), bt.Succeed(want[1]))
		r.Remove(foe)
		equal(t, source+", gone", r.finish(known), bt.Succeed(want[1]))
	}
}

func TestAMissingAgentFailsAScriptOrANumericPort(t *testing.T) {
	r := newRig(t)
	for _, node := range []bt.Node{
		bt.Script("n = 1; goal = target.position / dist(self, target); n = 2"),
		bt.Sequence(bt.Script("n = 1"), bt.Wait(0).With("seconds", "1 / dist(self, target)"), bt.Script("n = 2")),
	} {
		e := r.thinker(west, node)
		equal(t, "without a target", r.finish(e), bt.Failure)
		equal(t, "how far it got", r.count.Get(r.board(e)), 1)
		equal(t, "the goal is written", r.goal.IsSet(r.board(e)), false)
		r.target.Set(r.board(e), r.Spawn(enemy, east))
		equal(t, "with one", r.finish(e), bt.Success)
		equal(t, "how far it got", r.count.Get(r.board(e)), 2)
	}
}

func TestWhatWaitsOnADistanceWakesAsAgentsMove(t *testing.T) {
	const near, rest = "dist(self, target) < 5", "{Wait: 99}"
	for name, text := range map[string]string{
		"an observer of lower priorities": `Selector: [{If: "%s", abort: LowerPriority, do: [Note]}, ` + rest + `]`,
		"an observer of its own branch":   `Selector: [{If: "!(%s)", abort: Self, do: [{MoveTo: "2.5, 7.5"}, Doze]}, Note]`,
		"WaitUntil":                       `Sequence: [{WaitUntil: "%s"}, Note]`,
		"_while":                          `Sequence: [{Wait: 99, _while: "!(%s)"}, Note]`,
		"Precondition":                    `{Precondition: "%s", else: RUNNING, do: [Note]}`,
		"a transition":                    `StateMachine: [{State: A, do: [{Transition: B, if: "%s"}]}, {State: B, do: [Note]}]`,
		"a score":                         `UtilitySelector: [{Weight: 1, do: [Doze]}, {Weight: "%s ? 9 : 0", do: [Note]}]`,
	} {
		r, gap := newRig(t), 0.0
		r.defs.Task("Doze", func(a *actor) bt.Status { a.Sleep(99); return bt.Running })
		r.do("Note", func(a *actor) {
			if b, _ := a.Body(r.target.Get(a.Blackboard())); gap == 0 {
				gap = b.Position.Dist(a.Position())
			}
		})
		e := r.Spawn(kind{Tree: r.load("trees:\n  T:\n    " + fmt.Sprintf(text, near))}, xy(2.5, 7.5))
		r.target.Set(r.board(e), r.runner(4, xy(18.5, 7.5), xy(4.5, 7.5)))
		r.run(120)
		if ticks := r.Counters().Ticks; ticks < 18 || ticks > 24 {
			t.Errorf("%s: %d ticks in two seconds", name, ticks)
		}
		if r.run(120); gap < 4.55 || gap >= 5 {
			t.Errorf("%s fires at a distance of %v", name, gap)
		}
	}
}

func TestAnAgentThatWaitsOnNoDistanceSleeps(t *testing.T) {
	r := newRig(t)
	r.thinker(west, bt.If("self.team == 0").Then(bt.Script("goal = self.position"), bt.Wait(99)))
	r.run(120)
	equal(t, "ticks", r.Counters().Ticks, 1)
}

func TestVisibleIsWhatTheEyesHaveSeen(t *testing.T) {
	r := newRig(t)
	tree := r.tree(bt.If("target.visible"))
	for _, c := range []struct {
		name        string
		eyes        bool
		team        uint8
		at          vec
		wantVisible bool
	}{
		{"an enemy in range", true, 1, xy(6.5, 2.5), true},
		{"an enemy out of range", true, 1, xy(9.5, 9.5), false},
		{"a friend out of range", true, 0, xy(9.5, 9.5), true},
		{"without eyes", false, 1, xy(9.5, 9.5), true},
		{"without eyes, behind a wall", false, 1, east, false},
	} {
		k := kind{Tree: tree}
		if c.eyes {
			k.Sensors.Sight.Range = 8
		}
		e, other := r.Spawn(k, west), r.Spawn(kind{Agent: components.Agent{Team: c.team}}, c.at)
		r.target.Set(r.board(e), other)
		r.run(10)
		equal(t, c.name, r.finish(e), bt.Succeed(c.wantVisible))
		r.Remove(e)
		r.Remove(other)
	}
}

func TestAKeyOrAWordCalledSelfKeepsItsMeaning(t *testing.T) {
	r := newRig(t)
	tree := r.load(`
keys: {mood: name}
trees:
  Main: {Check: {who: self}}
  Check:
    params: [who]
    Sequence: [{Script: mood = who}, {If: 'mood == "self" && dist(who, vec(2.5, 2.5)) == 0'}]`)
	equal(t, "as an argument", r.finish(r.Spawn(kind{Tree: tree}, west)), bt.Success)
	noumiso.Key[int](r.defs, "self")
	equal(t, "as a key", r.finish(r.thinker(west, bt.Script("self += 2"), bt.If("self == 2"))), bt.Success)
}

func TestMistakesAboutAgentsAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"target.positon.x > 0": `did you mean "position"?`,
		"target.hp > 0":        "it has .position, .velocity",
		"dist(self, n) > 0":    "dist takes two vecs or agents, but is given (entity, int)",
		"goal.alive":           "only an agent has parts",
	} {
		_, err := newRig(t).defs.Tree("t", bt.If(source))
		mentions(t, err, want)
	}
}

func TestQueriesReadAgents(t *testing.T) {
	r := newRig(t)
	r.Spawn(enemy, xy(4.5, 7.5))
	far := r.Spawn(enemy, xy(9.5, 7.5))
	r.Spawn(kind{}, xy(12.5, 7.5))
	tree := r.tree(queries.Best(r.target, queries.Entities(15),
		queries.Where(r.target, "target.team != self.team"), queries.Value(r.target, "dist(self, target)", queries.AtLeast(5))))
	items, err := r.Ask(&systems.Question{Tree: tree, At: xy(2.5, 7.5)})
	r.must(err)
	equal(t, "the game's answer", items[0].Who, far)
	e := r.Spawn(kind{Tree: tree}, xy(2.5, 7.5))
	equal(t, "status", r.finish(e), bt.Success)
	equal(t, "the agent's answer", r.target.Get(r.board(e)), far)
}

func TestAPlanChoosesItsMethodByADistance(t *testing.T) {
	const file = `
version: 1
domains:
  watch:
    tasks:
      Watch:
        methods:
          near: {if: "!(dist(self, target) >= 5)", do: [Alarm]}
          far: [Idle]
      Alarm: {run: [Note, {Wait: 99}], effects: "%s"}
      Idle: {run: [{Wait: 99}]}`
	r, gap := newRig(t), -1.0
	r.do("Note", func(a *actor) {
		b, _ := a.Body(r.target.Get(a.Blackboard()))
		gap = b.Position.Dist(a.Position())
	})
	_, err := r.defs.LoadDomain(fstest.MapFS{"bad.yaml": {Data: fmt.Appendf(nil, file, "goal = target.position")}}, "bad.yaml")
	mentions(t, err, "only conditions and operators can read agents")
	domain, err := r.defs.LoadDomain(fstest.MapFS{"d.yaml": {Data: fmt.Appendf(nil, file, "n = 1")}}, "d.yaml")
	r.must(err)
	e := r.Spawn(kind{Domain: domain}, xy(2.5, 7.5))
	r.run(30)
	equal(t, "with no target, the gap noted", gap, -1)
	r.target.Set(r.board(e), r.runner(4, xy(18.5, 7.5), xy(4.5, 7.5)))
	if r.run(240); gap < 4.3 || gap >= 5 {
		t.Errorf("it changes its plan at a distance of %v", gap)
	}
	equal(t, "plans", r.Counters().Plans, 2)
}

func TestXMLFindsThatAKeyIsAnAgent(t *testing.T) {
	const file = `<root BTCPP_format="4"><BehaviorTree ID="A"><Sequence>
		<Script code="me := self"/><Script code="gap := dist(me, goal); side := me.team"/><ScriptCondition code="gap == 12 &amp;&amp; !side"/>
	</Sequence></BehaviorTree></root>`
	r := newRig(t)
	tree, err := r.defs.LoadTree(fstest.MapFS{"a.xml": {Data: []byte(file)}}, "a.xml")
	r.must(err)
	e := r.Spawn(kind{Tree: tree}, west)
	r.goal.Set(r.board(e), east)
	equal(t, "status", r.finish(e), bt.Success)
}
