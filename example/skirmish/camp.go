package skirmish

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/planner/strategy/sites"
)

// The values of orders. Those of waves are 1 to 4.
const (
	focusValue = 2.5 + iota
	gatherValue
	makeValue
)

// camp is what every player has, whatever its mind: its own side, what it knows of the other, and its hands.
type camp struct {
	*level
	game *game
	own  *side
	home base

	intel   *scouting.Intel
	limiter *strategy.Limiter
	known   *nav.Grid // the terrain with the buildings that it knows of
	finder  *sites.Finder
	siting  strategy.Kind // what the finder is at work for

	census   census
	foreman  economy.Foreman
	units    []strategy.Unit
	orders   []strategy.Order
	deposits []economy.Deposit
}

// fogged shows the enemy to a camp's scouting, which is the only way in which a player learns of it.
type fogged struct{ own, enemy *side }

func (f *fogged) Sees(at geom.Vec) bool { return f.own.fog.sees(at) }

func (f *fogged) Enemies(dst []strategy.Unit) []strategy.Unit {
	for _, list := range [...][]unit{f.enemy.units, f.enemy.fallen} {
		for i := range list {
			dst = append(dst, list[i].Unit)
		}
	}
	return dst
}

func newCamp(g *game, who, corner int, mode scouting.Mode) (*camp, error) {
	c := &camp{level: &g.level, game: g, own: &g.sides[who], home: g.bases[corner]}
	var corners []geom.Vec
	rules := sites.Rules{Reach: 22, Edge: 1, Corridor: 4, Clear: []sites.Clearing{{From: c.home.hall, To: middle(), Radius: 1.5}}}
	for i, b := range g.bases {
		rules.Clear = append(rules.Clear, sites.Clearing{From: b.mine, To: b.hall, Radius: 2.9})
		if i < 4 && i != corner {
			corners = append(corners, b.hall)
		}
	}
	regions, err := scouting.Survey(g.terrain, c.home.hall, corners, 13)
	if err != nil {
		return nil, err
	}
	var faults [4]error
	c.intel, faults[0] = scouting.New(scouting.Options{Mode: mode, Regions: regions, Memory: TimeLimit, Fixed: isBuilding})
	c.limiter, faults[1] = strategy.NewLimiter(strategy.Pace{APM: APM, Burst: APM / 15})
	c.known, faults[2] = nav.NewGrid(span, span, nav.Layout{})
	c.finder, faults[3] = sites.New(c.known, rules)
	return c, errors.Join(faults[:]...)
}

// intent returns the order that a unit has, or is about to be given.
func (c *camp) intent(u *unit) strategy.Order {
	if o, ok := c.limiter.Waiting(u.ID); ok && o.Verb != strategy.Attack {
		return o
	}
	if isBuilding(u.Kind) && u.training == 0 {
		return strategy.Order{}
	}
	return u.order
}

// Order spends no action on an order that would change nothing.
func (c *camp) Order(o strategy.Order) {
	if u := c.own.find(o.Unit); u != nil {
		if was := c.intent(u); was.Verb != o.Verb || was.Target != o.Target || was.At.Dist(o.At) > 3 {
			c.limiter.Offer(o, c.game.now())
		}
	}
}

// Rally lies between the halls, a little towards the middle of the map.
func (c *camp) Rally() geom.Vec {
	sum, halls := geom.Vec{}, 0.
	for i := range c.own.units {
		if u := &c.own.units[i]; u.Kind == hall {
			sum, halls = sum.Add(u.At), halls+1
		}
	}
	return toward(sum.Scale(1/max(halls, 1)), middle(), 6)
}

// staff sends the workers that have nothing else to do to the mines.
func (c *camp) staff(busy func(*unit) bool) (units int) {
	c.deposits, c.units = c.deposits[:0], c.units[:0]
	for i, b := range c.bases {
		if c.own.stands(hall, b.mine, haul) {
			c.deposits = append(c.deposits, economy.Deposit{ID: mineID(i), At: b.mine, Seats: seats})
		}
	}
	for i := range c.own.units {
		if u := &c.own.units[i]; u.Kind == worker && !busy(u) {
			if o := c.intent(u); o.Verb != strategy.Build {
				c.units = append(c.units, strategy.Unit{ID: u.ID, At: u.At, Target: o.Target})
			}
		}
	}
	c.orders, units = c.foreman.Staff(c.orders[:0], c.units, c.deposits, -1)
	for _, o := range c.orders {
		o.Value = gatherValue
		c.Order(o)
	}
	return units + len(c.own.units)
}

// freeBase returns the base nearest to home that nobody is known to hold.
func (c *camp) freeBase() (best base, ok bool) {
	for _, b := range c.bases {
		held := slices.ContainsFunc(c.intel.Sightings(), func(s scouting.Sighting) bool { return isBuilding(s.Kind) && s.At.Dist(b.hall) < 12 })
		for i := range c.own.units {
			u := &c.own.units[i]
			held = held || u.At == b.hall && u.Kind == hall || c.intent(u).Verb == strategy.Build && c.intent(u).At == b.hall
		}
		if !held && (!ok || b.hall.Dist(c.home.hall) < best.hall.Dist(c.home.hall)) {
			best, ok = b, true
		}
	}
	return best, ok
}

func (c *camp) codeCamp(coder *noumiso.Coder) {
	c.intel.Code(coder)
	c.limiter.Code(coder)
	c.known.Code(coder)
	c.finder.Code(coder)
	kind := int(c.siting)
	coder.Int(&kind)
	c.siting = strategy.Kind(uint(kind) % uint(kindCount))
}
