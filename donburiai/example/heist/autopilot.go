package heist

import (
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

var (
	hasLoot = noumiso.Key[bool](defs, "hasLoot") // bound to ThiefData.HasLoot
	lootAt  = noumiso.Key[noumiso.Vec](defs, "lootAt")
	exitAt  = noumiso.Key[noumiso.Vec](defs, "exitAt")
	doorAt  = noumiso.Key[noumiso.Vec](defs, "doorAt")
	threat  = noumiso.Key[noumiso.Vec](defs, "threat")
)

var thief = noumiso.Kind{
	Agent:   components.Agent{Team: thiefTeam, Radius: 6, Speed: 110},
	Sensors: components.Sensors{Sight: sensors.Sight{Range: 220}},
	Tree:    keyboard,
}

// The autopilot knows the plan of the level, but only those guards that it sees. It acts through the gamepad alone.
var autopilot = must(defs.Tree("autopilot", defs.Service("Watch", watch).Every(0.1, 0).Then(bt.Selector(
	bt.If("threat").Aborts(bt.LowerPriority).Then(try(bt.Cooldown(3, distract)), try(bt.TimeLimit(1, hide))),
	bt.If("hasLoot").Aborts(bt.LowerPriority).Then(bt.Selector(noumiso.MoveTo(exitAt, 0), unlock)),
	noumiso.MoveTo(lootAt, 0), // fails while the door is in the way
	unlock,
))))

var (
	distract = bt.Sequence(
		queries.Best(spot,
			queries.Grid(throwReach, TileSize),
			queries.VisibleFrom(queries.Self),
			queries.Far(queries.Self, throwReach),
			queries.Near(threat, 2*throwReach),
		),
		noumiso.Press(throwButton, 0).WithKey("aim", spot),
	)
	hide = bt.Sequence(
		queries.Best(spot,
			queries.Grid(6*TileSize, TileSize),
			queries.Reachable(),
			queries.HiddenFrom(threat),
			queries.Near(queries.Self, 10*TileSize),
			defs.Scorer("HeadStart", headStart).WithNumber("weight", 2),
		),
		noumiso.MoveTo(spot, 0),
	)
	unlock = donburiai.Condition(defs, "DoorShut", doorShut).Then(
		queries.Best(spot,
			queries.Grid(TileSize, TileSize).WithKey("around", doorAt),
			queries.Reachable(),
			queries.Near(doorAt, doorReach),
		),
		noumiso.MoveTo(spot, 0),
		noumiso.Press(doorButton, 0),
	)
)

// watch minds a guard who is very near, or is ahead and not walking away. The thief can outrun the rest.
func watch(a *noumiso.Actor) {
	threat.Clear(a.Blackboard())
	for _, r := range a.Sensors().Records() {
		to := r.Position.Sub(a.Position())
		inTheWay := to.Len() < 120 && to.Unit().Dot(a.Facing()) > 0.5 && to.Dot(r.Velocity) < 0
		if r.InView && (to.Len() < 50 || inTheWay) {
			threat.Set(a.Blackboard(), r.Position)
		}
	}
}

// headStart favours the points that the thief is nearer to than any guard that it remembers.
func headStart(a *noumiso.Actor, item queries.Item) float64 {
	const plenty = 10.0 * TileSize
	lead := plenty
	for _, r := range a.Sensors().Records() {
		lead = min(lead, r.Position.Dist(item.At)-a.Position().Dist(item.At))
	}
	return (lead + plenty) / (2 * plenty)
}

func doorShut(player *donburi.Entry, _ *noumiso.Actor) bool {
	return !Door.Get(Door.MustFirst(player.World)).Open
}
