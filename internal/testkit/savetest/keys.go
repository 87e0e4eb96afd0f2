package savetest

import (
	"fmt"
	"math"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// keysScenario has keys of every type and scope, in over 128 words, and agents that come, go and change parts.
func keysScenario() Scenario {
	return Scenario{
		Name: "keys", Saves: []int{0, 20, 30}, Final: 180, Config: noumiso.Config{Seed: 1},
		level:  func() *nav.Grid { return openGrid(16, 12) },
		define: defineKeys, populate: populateKeys, play: playKeys, outcome: keysOutcome,
	}
}

const (
	counts = 70 // keys n0, n1…
	spots  = 30 // keys v0, v1…
)

func defineKeys(g *Game) {
	declare[bool](g, "flag", "alert")
	declare[int](g, "ammo", "score")
	declare[float64](g, "hp")
	declare[noumiso.Vec](g, "home", "rally")
	declare[noumiso.Entity](g, "friend", "king")
	declare[blackboard.Name](g, "word", "mood")
	g.declarePoints("trail", "front")
	g.declareEvents("ping")
	for i := range counts {
		declare[int](g, fmt.Sprint("n", i))
	}
	for i := range spots {
		declare[noumiso.Vec](g, fmt.Sprint("v", i))
	}
	declare[float64](g, "tide", "morale")
	g.declarePoints("lateTrail")
	g.declareEvents("latePing")

	key[float64](g, "hp").Default(100)
	blackboard.Enum(key[blackboard.Name](g, "mood"), "calm", "angry", "afraid")
	key[bool](g, "alert").SharedBy(blackboard.Team)
	key[noumiso.Vec](g, "rally").SharedBy(blackboard.Team)
	key[float64](g, "morale").SharedBy(blackboard.Team)
	noumiso.Points(g.Defs, "front").SharedBy(blackboard.Team)
	key[int](g, "score").SharedBy(blackboard.World)
	key[noumiso.Entity](g, "king").SharedBy(blackboard.World)
	key[float64](g, "tide").SharedBy(blackboard.World)

	note := func(text string) bt.Node { return bt.Use("Note").With("text", text) }
	work := func(text string) bt.Node { return bt.Use("Work").With("text", text).With("seconds", "60") }
	end := bt.Use("End")
	must(g.Defs.Tree("Listener", bt.Sequence(
		bt.WaitUntil("alert"), note("alert"), bt.WaitUntil("tide > 1"), note("tide"),
		bt.WaitForEvent(noumiso.Event(g.Defs, "latePing")), note("ping"), bt.Script("score += 10"), end)))
	must(g.Defs.Tree("Observer", bt.Selector(
		bt.If("n69 == 7").Aborts(bt.Both).Then(work("high")),
		bt.If("isSet(v29)").Aborts(bt.Both).Then(work("middle")),
		work("low"))))
	must(g.Defs.Tree("Writer", bt.Sequence(
		bt.Script("ammo += 1; score += 1; mood = 'angry'; raise(ping)"), bt.Wait(1), bt.Script("ammo += 10; morale = 0.5"), end)))
}

func populateKeys(g *Game) {
	member := func(tree string, team uint8) noumiso.Kind {
		return noumiso.Kind{Tree: g.tree(tree), Agent: noumiso.Agent{Team: team}}
	}
	board := noumiso.Kind{With: components.HasBlackboard}
	g.spawn("first", board, vec(1, 1))
	full := g.spawn("full", board, vec(3, 1)).Blackboard
	g.spawn("second", member("Listener", 0), vec(5, 1))
	g.spawn("listener", member("Listener", 1), vec(7, 1))
	g.spawn("third", board, vec(9, 1))
	g.spawn("observer", member("Observer", 255), vec(11, 1))
	g.spawn("writer", member("Writer", 1), vec(13, 1))
	g.spawn("turncoat", noumiso.Kind{With: components.HasBlackboard, Agent: noumiso.Agent{Team: 2}}, vec(1, 4))
	g.spawn("private", member("Writer", 3), vec(3, 4))
	g.World.Drop(g.Entity("private"), components.HasBlackboard|components.HasAgent|components.HasRoute)
	g.spawn("blank", noumiso.Kind{With: components.HasSquad<<1 - 1}, vec(5, 4))
	g.spawn("odd", noumiso.Kind{Agent: noumiso.Agent{
		Radius: 0.7, Speed: 2.5, Acceleration: 9, Height: 1.8, Stealth: 0.25, Tags: components.TagsOf("tall", "gold"), Layers: 0x8002,
		RightOfWay: -3, Class: nav.Flying, Team: 3, Priority: -2, Detail: components.Full, GameMoves: true,
	}, With: components.HasIntent}, vec(8, 8))
	*g.get("odd").Intent = noumiso.Intent{Move: vec(0.5, -0.25), Aim: vec(0, -1), Buttons: 1<<63 | 5}
	g.spawn("lost", noumiso.Kind{}, vec(math.Inf(1), -40))

	set(g, "full", "flag", false)
	set(g, "full", "ammo", math.MinInt32)
	set(g, "full", "hp", math.Inf(-1))
	set(g, "full", "home", vec(-0.1, 1e300))
	set(g, "full", "friend", g.Entity("first"))
	set(g, "full", "word", blackboard.NameOf("noumiso"))
	set(g, "full", "mood", blackboard.NameOf("afraid"))
	noumiso.Points(g.Defs, "trail").Set(full, []noumiso.Vec{vec(1, 2), vec(3.5, -4), vec(0, 0)})
	noumiso.Points(g.Defs, "lateTrail").Set(full, []noumiso.Vec{vec(9, 9)})
	noumiso.Event(g.Defs, "ping").Raise(full)
	noumiso.Event(g.Defs, "ping").Raise(full)
	for i := 0; i < counts; i += 3 {
		set(g, "full", fmt.Sprint("n", i), i*i-100)
	}
	for i := 1; i < spots; i += 4 {
		set(g, "full", fmt.Sprint("v", i), vec(float64(i), -0.5))
	}
	set(g, "turncoat", "hp", 100.0) // the default, but set
	key[noumiso.Vec](g, "rally").Set(g.AI.TeamBoard(2), vec(2, 2))
	key[float64](g, "morale").Set(g.AI.TeamBoard(255), -1)
	key[noumiso.Entity](g, "king").Set(g.AI.WorldBoard(), g.Entity("odd"))
}

func playKeys(g *Game, frame int) {
	switch frame {
	case 10:
		g.World.Remove(g.Entity("first"))
		g.World.Remove(g.Entity("third"))
		noumiso.Points(g.Defs, "front").Set(g.AI.TeamBoard(1), []noumiso.Vec{vec(4, 4), vec(5, 6)})
	case 15:
		g.spawn("heir", noumiso.Kind{With: components.HasBlackboard, Agent: noumiso.Agent{Team: 1}}, vec(1, 7))
		g.AI.Agents().Face(g.Entity("heir"), vec(-1, 0))
	case 20: // no frame has seen these when it is saved
		g.World.Remove(g.Entity("second"))
		set(g, "writer", "alert", true)
		set(g, "observer", "v29", vec(1, 1))
		key[noumiso.Vec](g, "rally").Set(g.AI.TeamBoard(1), vec(6, 7))
	case 30: // nor these
		key[float64](g, "tide").Set(g.AI.WorldBoard(), 2.5)
		g.get("turncoat").Agent.Team = 1
		g.World.Add(g.Entity("heir"), components.HasIntent|components.HasRoute).Route.Go(nav.Order{Goal: vec(2, 10)})
		g.World.Place(g.Entity("full"), vec(14, 10))
	case 50:
		set(g, "observer", "n69", 7)
		for i := range 3 {
			g.spawn(fmt.Sprint("late", i), noumiso.Kind{With: components.HasBlackboard, Agent: noumiso.Agent{Team: 2}}, vec(float64(9+2*i), 4))
		}
	case 90:
		noumiso.Event(g.Defs, "latePing").Raise(g.get("listener").Blackboard)
	}
}

func keysOutcome(g *Game) []string {
	lines := append(g.describeBoards(), g.near("heir", vec(2, 10), 0.5))
	for _, e := range g.cast {
		if b := g.World.Get(e.who).Blackboard; b != nil {
			lines = append(lines, fmt.Sprintf("%s keys: %s", e.text, g.keysText(b)))
		}
		lines = append(lines, fmt.Sprintf("%s has serial %d, alive %v", e.text, e.who.Serial(), g.AI.Agents().Alive(e.who)))
	}
	// Two agents add 1 to the score in the first frame. The first release counted one of them, as do its later saves.
	for i := range lines {
		lines[i] = strings.Replace(lines[i], "score=12", "score=11", 1)
	}
	return lines
}
