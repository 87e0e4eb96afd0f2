package commander

import (
	"errors"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/planner/strategy/sites"
	"github.com/noumiso/noumiso/planner/strategy/waves"
	"github.com/noumiso/noumiso/systems"
)

// beat is the seconds from one round to the next. Each round looks and acts, and one in each second also thinks.
const beat = 0.25

// The steps of a round. A round stops between two when its grant is spent, and a long step stops within itself.
const (
	resting = iota
	calling
	looking
	following
	reckoning
	firstPart
	planning = iota + len(partList{}) - 1
	siting
	directing
	issuing
	launching
)

type partList [7]Part

// Commander plays one side. Its methods are for a [Part], or for the game between frames.
type Commander struct {
	ai      *systems.AI
	game    Game
	options Options
	kinds   *kinds
	parts   partList
	tile    float64
	regions int // for scouting

	intel    *scouting.Intel
	limiter  *strategy.Limiter
	director *waves.Director
	finder   *sites.Finder
	known    *nav.Grid        // the map as the side knows it, with the sites that it has taken
	manager  *economy.Manager // nil if the side can make nothing
	runner   *campaign.Runner // nil without a campaign

	round
	side
	sections []section
	scratch
}

// round is how far the commander has got, and when it last did each thing.
type round struct {
	step   int
	thinks bool
	// began is when the commander did, and elapsed the seconds between its last two thoughts.
	began, due, ended, looked, thought, elapsed float64
	rally                                       geom.Vec
}

// scratch is memory that is reused. Nothing in it outlives a step, but for the census, which can be taken again.
type scratch struct {
	census   census
	view     view
	called   []Unit
	group    []systems.Entity
	own      []strategy.Unit
	targets  []strategy.Unit
	orders   []strategy.Order
	workable []economy.Deposit
	taken    []bool
	raids    []raid
	foreman  economy.Foreman
	assigner strategy.Assigner
}

// New has an AI employ a commander, and keep it in snapshots. Call it between frames. The error names every option
// that is wrong.
//
// The commander takes the grid as it is now for the terrain, which every side knows. It learns of later changes by sight.
func New(ai *systems.AI, game Game, o Options) (*Commander, error) {
	if ai == nil {
		return nil, errors.New("commander: the AI is nil")
	}
	if err := o.check(ai, &game); err != nil {
		return nil, err
	}
	if o.Tree == nil {
		game = Game{Spawn: game.Spawn, Ordered: game.Ordered, Describe: func(e systems.Entity) (Status, bool) {
			return Status{Health: 1}, ai.Agents().Components(e).Squad == nil || ai.Radius(e) > 0 // a virtual leader is no unit
		}}
	}
	c := &Commander{ai: ai, game: game, options: o, tile: ai.Grid().TileSize()}
	c.options.complete(c.tile)
	c.kinds = compile(c.options.Tree, c.options.Start, &game)
	if err := c.assemble(); err != nil {
		return nil, fmt.Errorf("commander: %w", err)
	}
	now := ai.Now()
	c.round = round{began: now, ended: math.Inf(-1), thought: math.Inf(-1), rally: o.Home}
	c.side = side{
		deposits: make([]deposit, len(c.options.Deposits)), accounts: make([]account, len(c.options.Tree.Resources)),
		refusals: make([]int, len(c.kinds.all)), sitingFor: -1, scoutDue: now + firstTrip,
	}
	c.divide()
	ai.Keep(c.options.Name, c)
	ai.Employ(c)
	return c, nil
}

// assemble makes the packages that the commander is made of.
func (c *Commander) assemble() (err error) {
	o := &c.options
	c.known = c.ai.Grid().Clone()
	var faults [5]error
	c.intel, faults[0] = c.newIntel()
	c.limiter, faults[1] = strategy.NewLimiter(strategy.Pace{APM: o.APM, Burst: max(o.APM/15, 1)})
	c.director, faults[2] = waves.New(c.known, (*front)(c), o.Waves)
	c.finder, faults[3] = sites.New(c.known, c.siteRules())
	catalogue, err := c.kinds.catalogue()
	if catalogue != nil {
		c.manager, faults[4] = economy.NewManager(catalogue, c, o.Spending)
	}
	if o.Campaign != nil {
		c.runner = campaign.NewRunner(o.Campaign, c.director, (*front)(c))
	}
	own := partList{(*Commander).setGoals, (*Commander).explore, (*Commander).callMilitia, (*Commander).staff, (*Commander).focus, Idle, Idle}
	p := o.Parts
	for i, part := range (partList{p.Goals, p.Scouting, p.Militia, p.Gathering, p.Targeting, p.Spending, p.Army}) {
		c.parts[i] = own[i]
		if part != nil {
			c.parts[i] = part
		}
	}
	return errors.Join(append(faults[:], err)...)
}

// Work makes the commander a [systems.Job]. The AI calls it.
func (c *Commander) Work(grant int) (spent int) {
	now := c.ai.Now()
	for spent < grant {
		if c.step == resting && (now < c.due || now <= c.ended) {
			break
		}
		c.census.taken = false
		units, done := c.advance(now, grant-spent)
		spent += units
		if done {
			c.step = (c.step + 1) % (launching + 1)
		}
	}
	return spent
}

// advance works at the present step.
func (c *Commander) advance(now float64, grant int) (units int, done bool) {
	switch c.step {
	case resting:
		c.due, c.thinks = now+beat-1e-6, now >= c.thought+1-1e-6
	case calling:
		return c.callRoll(now), true
	case looking:
		return c.look(now), true
	case following:
		return c.followOrders(now), true
	case reckoning:
		if c.thinks {
			c.elapsed, c.thought = now-max(c.thought, c.began), now
			return c.collect() + c.reckon(now) + c.placeRally(), true
		}
	case planning:
		if c.manager != nil && c.options.Parts.Spending == nil {
			units = c.manager.Work(now, grant)
		}
	case siting:
		units = c.survey(now, grant)
	case directing:
		if c.options.Parts.Army == nil {
			units = c.director.Work(now, grant)
		}
	case issuing:
		return c.issue(now), true
	case launching: // last, so that the next roll call finds what it has spawned
		c.ended = now
		return c.launch(now), true
	default:
		if c.thinks {
			return max(c.parts[c.step-firstPart](c), 0), true
		}
	}
	return units, units < grant
}

// Intel returns what the side knows of the enemy.
func (c *Commander) Intel() *scouting.Intel { return c.intel }

// Director returns the director of its waves, with which a game may launch its own.
func (c *Commander) Director() *waves.Director { return c.director }

// Manager returns the planner of its spending, or nil if the side can make nothing.
func (c *Commander) Manager() *economy.Manager { return c.manager }

// Actions returns how many actions it has taken.
func (c *Commander) Actions() int { return c.limiter.Actions() }

// Done reports whether it has no agent left, and no wave of its campaign is still to come.
func (c *Commander) Done() bool {
	return len(c.units) == 0 && c.ended >= c.began && (c.runner == nil || c.runner.Done())
}
