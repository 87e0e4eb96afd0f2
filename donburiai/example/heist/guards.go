package heist

import (
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

var (
	// Doing is what a guard is about.
	Doing = blackboard.Enum(noumiso.Key[blackboard.Name](defs, "doing"), "patrol", "investigate", "search", "chase")

	seen      = noumiso.Key[noumiso.Entity](defs, "seen")
	seenAt    = noumiso.Key[noumiso.Vec](defs, "seenAt")
	heardAt   = noumiso.Key[noumiso.Vec](defs, "heardAt")
	beatStart = noumiso.Key[noumiso.Vec](defs, "beatStart")
	beatEnd   = noumiso.Key[noumiso.Vec](defs, "beatEnd")
)

var guardTree = must(defs.Tree("guard", bt.SimpleParallel(duty, opensDoors)))

// The senses write the keys, and each branch interrupts those below it when its key is set.
var duty = bt.Selector(
	bt.If("seen").Aborts(bt.Both).Then(
		bt.Script("doing = 'chase'"),
		noumiso.MoveTo(seen, armReach),
		donburiai.Task(defs, "Arrest", arrest),
	),
	bt.If("seenAt").Aborts(bt.LowerPriority).Then(
		bt.Script("doing = 'search'"),
		try(noumiso.MoveTo(seenAt, TileSize), bt.Repeat(3, pokeAround, linger)),
		bt.Script("clear(seenAt); clear(heardAt)"),
	),
	bt.If("heardAt").Aborts(bt.Both).OnValueChange().Then(
		bt.Script("doing = 'investigate'"),
		try(walk(heardAt, 0.7), bt.Wait(3)),
		bt.Script("clear(heardAt)"),
	),
	bt.Sequence(
		bt.Script("doing = 'patrol'"),
		try(walk(beatEnd, 0.5)), linger,
		try(walk(beatStart, 0.5)), linger,
	),
)

var (
	linger = bt.WaitAbout(1, 0.6)

	// pokeAround goes somewhere near where the thief was last seen.
	pokeAround = bt.Sequence(
		queries.Best(spot,
			queries.Grid(4*TileSize, TileSize).WithKey("around", seenAt),
			queries.Reachable(),
			defs.Scorer("Whim", func(a *noumiso.Actor, _ queries.Item) float64 { return a.Rand().Float64() }),
		),
		walk(spot, 0.7),
	)
)

func walk(to bt.Named, pace float64) bt.Node {
	return noumiso.MoveTo(to, TileSize).WithNumber("pace", pace)
}

func arrest(_ *donburi.Entry, a *noumiso.Actor) bt.Status {
	player, ok := donburiai.Resolve(a, seen)
	if ok {
		finish(player, Caught)
	}
	return bt.Succeed(ok)
}

// A recruit is small and short-sighted, so that thousands fit in the level. It has the same mind.
var guard, recruit = guardKind(6, 110), guardKind(2, 30)

func guardKind(radius, sight float64) noumiso.Kind {
	return noumiso.Kind{
		Agent: components.Agent{Team: guardTeam, Class: keyholder, Radius: radius, Speed: 70},
		Sensors: components.Sensors{
			Sight:   sensors.Sight{Range: sight, Cone: geom.Degrees(80)},
			Hearing: sensors.Hearing{Range: stoneNoise},
			Seen:    seen, SeenAt: seenAt, HeardAt: heardAt,
		},
		Tree: guardTree,
	}
}
