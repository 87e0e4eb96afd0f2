package commander

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/sites"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
	"github.com/noumiso/noumiso/planner/strategy/waves"
	"github.com/noumiso/noumiso/systems"
)

// Game is how a commander reads and works one side of a game. Its functions are called from the Jobs system, and may
// spawn and remove agents and edit the grid. What a blow does is for [systems.AI.OnStrike].
type Game struct {
	// Describe returns false for an agent that is no unit or building. Unless the commander is Informed, it is asked only
	// about the side's own agents and those that they sense. It is required with a Tree.
	Describe func(systems.Entity) (Status, bool)
	// Stock returns how much the side has of a resource. It is required with Train or Build.
	Stock func(resource int) float64
	// Train has a maker start on a unit, and takes the price. It returns false to refuse.
	Train func(maker systems.Entity, kind strategy.Kind) bool
	// Build is the same for a building with its middle at a point, which the builder has walked to.
	Build func(builder systems.Entity, kind strategy.Kind, at geom.Vec) bool
	// Gather is called once a second for each worker within 3 tiles of its deposit, with the seconds that it has worked. It
	// returns false once the deposit is used up, and the workers then leave. It is required with Deposits.
	Gather func(worker systems.Entity, deposit int, seconds float64) bool
	// Spawn makes a unit for the Campaign, of the commander's team, or returns 0 if it cannot.
	Spawn func(kind strategy.Kind, at geom.Vec) systems.Entity
	// Ordered, unless it is nil, is told of each order as it is given to an agent.
	Ordered func(strategy.Order)
}

// Status is what the game knows of a unit or a building.
type Status struct {
	Kind strategy.Kind
	// Health is above 0 while it lives.
	Health float64
	// Busy means that it is training or building something, or is itself being built. If a game never sets it, making
	// is taken to last as long as the tree says.
	Busy bool
}

// Deposit is a place to gather from. It need not be walkable.
type Deposit struct {
	At geom.Vec
	// Resource is an index into the tree's Resources.
	Resource int
	// Seats is how many can work there. Zero means 8.
	Seats int
}

// Options set up a commander. A zero field means its default.
type Options struct {
	// Team is that of the agents that it commands.
	Team uint8
	// Name is that of its state in snapshots, and of its report. By default it is "commander" and the team.
	Name string
	// Tree describes the game. Only a Campaign can do without one, and then every agent counts as a like troop.
	Tree *techtree.Tree
	// Start names the types that this side starts with, if the tree is for several factions.
	Start []string
	// Home is where the side starts. Starts are where the enemy may, and by default the deposits that are far from Home.
	Home   geom.Vec
	Starts []geom.Vec
	// Deposits are all those of the map, up to 1,024. They are refused for a side that can have no worker.
	Deposits []Deposit

	// APM is the most actions in any minute, 300 by default. One order to any number of units is one action.
	APM int
	// Informed lets it know where every enemy is.
	Informed bool
	// Aggression is from -1 to 1. With more, it trains troops sooner, expands later, attacks with fewer troops and at worse
	// odds, and retreats later. At -0.25 or less it always builds a tower.
	Aggression float64
	// Workers and Troops are the most that it wants: by default 40 and 60, or 4/9 and 2/3 of the Population if that is less.
	Workers, Troops int
	// Formation, unless it is nil, has a group march as a squad until it meets the enemy. The first of its units that
	// has a Squad component leads it.
	Formation *group.Formation

	// Campaign launches waves as well, and Board has the keys that its conditions read. By default that is the AI's WorldBoard.
	Campaign *campaign.Script
	Board    *blackboard.Board

	// Waves, Spending and Sites tune the packages that it is made of. Their zero fields follow from the options above.
	Waves    waves.Options
	Spending economy.Policy
	Sites    sites.Rules
	Parts    Parts
}

// Part is one of a commander's responsibilities. It is called once a second, and returns its cost in work units. It reads
// the commander's Units, Intel, Count, Funds, Room and Rally, and acts within the APM through Make and Order. If it has
// state, give that to [systems.AI.Keep]. The scripted opponents in example/skirmish are made of parts.
type Part func(*Commander) (units int)

// Parts replace the commander's own, in the order in which they are called. A nil one leaves its own in place.
type Parts struct {
	// Goals tells the [Commander.Manager] what is wanted, and how great the threat is.
	Goals Part
	// Scouting sends a worker to find the enemy's bases and circle them, and troops too while no target is known. Once a base
	// is known to be guarded it sends a troop instead, if it has four. After a scout is lost or driven off it waits longer,
	// and risks no worker there. It takes no unit from a wave.
	Scouting Part
	// Militia has workers fight the enemies that attack them, and meet a small raid if too few troops are near.
	Militia Part
	// Gathering seats idle workers, and moves them to the resource that the next purchases lack.
	Gathering Part
	// Targeting spreads the fire of ranged units.
	Targeting Part
	// Spending takes the place of the manager, and Army that of the [Commander.Director].
	Spending, Army Part
}

// Idle is a [Part] that does nothing.
func Idle(*Commander) int { return 0 }

const maxDeposits = 1024

// check names every option and function that is wrong or missing.
func (o *Options) check(ai *systems.AI, game *Game) error {
	var faults []error
	require := func(holds bool, format string, args ...any) {
		if !holds {
			faults = append(faults, fmt.Errorf("commander: "+format, args...))
		}
	}
	onMap := func(at geom.Vec) bool { return at.IsFinite() && ai.Grid().Contains(ai.Grid().TileAt(at)) }
	require(o.Tree != nil || o.Campaign != nil, "it needs a Tree or a Campaign")
	require(math.Abs(o.Aggression) <= 1, "Aggression is %v, but must be -1 to 1", o.Aggression)
	require(min(o.Workers, o.Troops) >= 0, "Workers and Troops are %d and %d, but neither may be negative", o.Workers, o.Troops)
	require(o.Campaign == nil || game.Spawn != nil, "a Campaign needs Game.Spawn")
	require(o.Campaign == nil || o.Parts.Army == nil, "a Campaign needs the commander's own Army part")
	require(onMap(o.Home) || o.Tree == nil && o.Home == geom.Vec{}, "Home is %v, which is off the map", o.Home)
	for _, at := range o.Starts {
		require(onMap(at), "the start at %v is off the map", at)
	}
	if o.Tree == nil {
		return errors.Join(faults...)
	}
	if err := o.Tree.Check(); err != nil {
		return errors.Join(append(faults, err)...)
	}
	for _, name := range o.Start {
		require(o.Tree.Kind(name) >= 0, "Start has %q, which is not in the tree", name)
	}
	require(len(o.Deposits) <= maxDeposits, "there are %d deposits, but at most %d are allowed", len(o.Deposits), maxDeposits)
	for i, d := range o.Deposits {
		require(onMap(d.At) && d.Seats >= 0 && uint(d.Resource) < uint(len(o.Tree.Resources)),
			"deposit %d is %+v, but must be on the map and of one of the tree's %d resources", i, d, len(o.Tree.Resources))
	}
	require(game.Describe != nil, "a Tree needs Game.Describe")
	require(game.Stock != nil || len(o.Tree.Resources) == 0 || game.Train == nil && game.Build == nil, "training and building need Game.Stock")
	require(game.Gather != nil || len(o.Deposits) == 0, "Deposits need Game.Gather")
	require(len(o.Deposits) == 0 || o.hasWorker(), `there are Deposits, but no type that the side starts with or can make has "gathers"`)
	return errors.Join(faults...)
}

func (o *Options) hasWorker() bool {
	start := o.Start
	if len(start) == 0 {
		start = o.Tree.Start
	}
	had := o.Tree.Makeable(start)
	for k, ty := range o.Tree.Types {
		if ty.Gathers && (had[k] || slices.ContainsFunc(start, func(name string) bool { return int(o.Tree.Kind(name)) == k })) {
			return true
		}
	}
	return false
}

// complete fills in the defaults.
func (o *Options) complete(tile float64) {
	o.Name, o.APM = cmp.Or(o.Name, fmt.Sprint("commander ", o.Team)), cmp.Or(o.APM, 300)
	if o.Tree == nil {
		o.Tree, o.Deposits, o.Waves.Scripted = &techtree.Tree{Types: []techtree.Type{{Name: "unit", Share: 1}}}, nil, true
	}
	if len(o.Start) == 0 {
		o.Start = o.Tree.Start
	}
	room := cmp.Or(o.Tree.Population, math.MaxInt32)
	o.Workers, o.Troops = cmp.Or(o.Workers, max(min(40, room/9*4), 1)), cmp.Or(o.Troops, max(min(60, room/3*2), 1))
	o.Deposits = slices.Clone(o.Deposits)
	for i := range o.Deposits {
		o.Deposits[i].Seats = cmp.Or(o.Deposits[i].Seats, 8)
	}

	// Aggression divides the odds that it wants by up to the square root of 2, and multiplies those that it will bear.
	boldness := geom.Exp(o.Aggression * (math.Ln2 / 2))
	w, s := &o.Waves, &o.Sites
	w.Radius, w.Odds, w.Rout = cmp.Or(w.Radius, 9*tile), cmp.Or(w.Odds, 1.3/boldness), cmp.Or(w.Rout, 1.3*boldness)
	w.Smallest = cmp.Or(w.Smallest, min(max(int(4.5*geom.Exp(-1.3*o.Aggression)), 2), o.Troops))
	o.Spending.Calm, o.Spending.Slack = cmp.Or(o.Spending.Calm, 0.1+float64(0.6*max(o.Aggression, 0))), cmp.Or(o.Spending.Slack, 2)
	s.Reach, s.Edge, s.Corridor = cmp.Or(s.Reach, 22), cmp.Or(s.Edge, 1), cmp.Or(s.Corridor, 4)
}
