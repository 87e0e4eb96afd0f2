package savetest

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// sensesScenario has every sense, with awareness building, news sinking in and stimuli in flight.
func sensesScenario() Scenario {
	return Scenario{
		Name: "senses", Saves: []int{30, 72}, Final: 480, Config: noumiso.Config{Seed: 3, LookBudget: 30}, timed: true,
		level: func() *nav.Grid {
			grid := openGrid(48, 24)
			wall(grid, 20, 0, 20, 4)
			return grid
		},
		define: defineSenses, populate: populateSenses, play: playSenses, outcome: sensesOutcome,
	}
}

// The game's own senses, in the order of their definitions.
const (
	smell  = sensors.FirstCustom
	tremor = sensors.FirstCustom << 1
)

func defineSenses(g *Game) {
	declare[noumiso.Entity](g, "enemy", "attacker", "missing")
	declare[noumiso.Vec](g, "seenAt", "glimpsedAt", "heardAt", "shotFrom")
	declare[float64](g, "awareness", "damage")
	g.declareEvents("heard", "hurt", "told", "smelt", "shaken", "lost", "forgot")
	event := func(name string) blackboard.Event { return noumiso.Event(g.Defs, name) }
	g.Defs.Sense("Smell", func(_ *noumiso.Actor, s noumiso.Stimulus) float64 { return s.Strength / 2 })
	g.Defs.Sense("Tremor", nil)
	g.Defs.OnSensed(sensors.Heard, noumiso.SenseKeys{Event: event("heard")})
	g.Defs.OnSensed(sensors.Told, noumiso.SenseKeys{Event: event("told")})
	g.Defs.OnSensed(smell, noumiso.SenseKeys{Event: event("smelt")})
	g.Defs.OnSensed(tremor, noumiso.SenseKeys{Event: event("shaken")})
	g.Defs.OnSensed(sensors.Hurt, noumiso.SenseKeys{
		Who: key[noumiso.Entity](g, "attacker"), At: key[noumiso.Vec](g, "shotFrom"), Strength: key[float64](g, "damage"),
		Event: event("hurt"), UntilForgotten: true,
	})
	g.Defs.OnLost(noumiso.SenseKeys{Who: key[noumiso.Entity](g, "missing"), Event: event("lost")})
	g.Defs.OnForgotten(sensors.Hurt|sensors.Seen, noumiso.SenseKeys{Event: event("forgot")})
	g.load("senses.yaml")
}

func populateSenses(g *Game) {
	g.AI.Relations().Set(0, 2, sensors.Neutral)
	g.AI.Relations().SetOneWay(0, 3, sensors.Friendly)
	g.AI.Relations().Set(255, 255, sensors.Hostile)
	senser := func(name, tree string, at noumiso.Vec, s noumiso.Sensors) {
		s.Seen, s.HeardAt = key[noumiso.Entity](g, "enemy"), key[noumiso.Vec](g, "heardAt")
		kind := noumiso.Kind{Sensors: s, Agent: noumiso.Agent{Height: 1.5, Tags: components.TagsOf("guard")}}
		if tree != "" {
			kind.Tree = g.tree(tree)
		}
		g.spawn(name, kind, at)
	}
	body := func(name string, team uint8, at noumiso.Vec) {
		g.spawn(name, noumiso.Kind{Agent: noumiso.Agent{Team: team}}, at)
	}

	senser("wary", "Sentry", vec(2, 2), noumiso.Sensors{
		Sight: sensors.Sight{
			Range: 8, Cone: 2, Interval: 0.05, LoseRange: 9, PeripheralCone: 3, PeripheralRange: 5, CloseRange: 1, Notice: 1.6, Fade: 4,
		},
		SeenAt: key[noumiso.Vec](g, "seenAt"), Awareness: key[float64](g, "awareness"), GlimpsedAt: key[noumiso.Vec](g, "glimpsedAt"),
	})
	body("thief", 1, vec(6, 2))
	body("farmer", 2, vec(5, 3))
	body("spy", 3, vec(5, 1))

	senser("slow", "Sentry", vec(2, 12), noumiso.Sensors{
		Sight: sensors.Sight{Range: 5}, Hearing: sensors.Hearing{Range: 5}, Retention: sensors.Retention{Reaction: 2.3},
	})
	senser("teller", "", vec(8, 12), noumiso.Sensors{
		Sight: sensors.Sight{Range: 5, Of: sensors.Hostile | sensors.Neutral}, Reports: sensors.Reports{Range: 8, Delay: 1.3, Interval: 5},
		Retention: sensors.Retention{Span: 60},
	})
	body("raider", 1, vec(5, 12))
	senser("friend", "Told", vec(14, 12), noumiso.Sensors{Receives: sensors.Told})

	ears := noumiso.Sensors{Hearing: sensors.Hearing{Range: 10, Threshold: 0.1, Muffling: 2, Of: sensors.Hostile}}
	senser("ear", "Ear", vec(22, 2), ears)
	senser("twin", "Ear", vec(24, 2), ears)
	senser("nose", "", vec(30, 12), noumiso.Sensors{Receives: smell | tremor | sensors.Touched, Retention: sensors.Retention{Records: 2, Span: 60}})
	g.spawn("skunk", noumiso.Kind{Tree: g.tree("Skunk"), Agent: noumiso.Agent{Team: 1, Stealth: 0.5}}, vec(32, 12))
	senser("victim", "Victim", vec(40, 2), noumiso.Sensors{Receives: sensors.Hurt, Retention: sensors.Retention{Span: 3}})
	senser("feeler", "", vec(40, 20), noumiso.Sensors{Touch: sensors.Touch{Range: 1.5, Of: sensors.Hostile}})
	body("cat", 1, vec(41, 20))
	senser("witness", "Sentry", vec(20, 20), noumiso.Sensors{Sight: sensors.Sight{Range: 6}, Retention: sensors.Retention{Span: 4}})
	g.spawn("ghost", noumiso.Kind{Agent: noumiso.Agent{Team: 1, Speed: 1}, With: components.HasIntent}, vec(22, 20)).Intent.Move = vec(1, 0)
}

func playSenses(g *Game, frame int) {
	switch frame {
	case 30: // no frame has seen these when it is saved
		g.AI.MakeNoise(sensors.Noise{Position: vec(18, 2), Radius: 12, Loudness: 2})
		g.AI.MakeNoise(sensors.Noise{Position: vec(2, 14), Radius: 4})
		g.AI.Emit(noumiso.Stimulus{Sense: sensors.Heard, Source: g.Entity("thief"), Position: vec(23, 5), Radius: 8, Delay: 3})
		g.AI.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Target: g.Entity("victim"), Source: g.Entity("thief"), Position: vec(6, 2), Strength: 25})
		g.AI.Emit(noumiso.Stimulus{
			Sense: tremor, Position: vec(30, 14), Velocity: vec(1, -2), Radius: 5, Strength: 0.5, Importance: 9, Delay: 4,
		})
	case 40:
		g.AI.Relations().Set(1, 2, sensors.Friendly)
		g.World.Remove(g.Entity("ghost"))
	case 330:
		g.World.Place(g.Entity("thief"), vec(14, 22))
	}
}

func sensesOutcome(g *Game) (lines []string) {
	for _, name := range []string{"wary", "slow", "teller", "friend", "ear", "twin", "nose", "victim", "feeler", "witness"} {
		var records, events []string
		for _, r := range g.get(name).Sensors.Records() {
			records = append(records, fmt.Sprintf("%s of %s at %s, in view %v", g.text(r.Sense), g.name(r.Who), g.text(r.Position), r.InView))
		}
		for _, event := range []string{"heard", "hurt", "told", "smelt", "shaken", "lost", "forgot"} {
			if n := noumiso.Event(g.Defs, event).Count(g.get(name).Blackboard); n > 0 {
				events = append(events, fmt.Sprint(event, "*", n))
			}
		}
		slices.Sort(records)
		lines = append(lines, fmt.Sprintf("%s remembers %q after %v", name, records, events), g.values(name, "enemy", "attacker", "missing"))
	}
	return lines
}
