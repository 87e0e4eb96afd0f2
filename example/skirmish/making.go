package skirmish

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/sites"
)

// census counts what a side has or has started. It is taken again after any change.
type census struct {
	taken         bool
	have, free    [kindCount]int
	owed          float64
	housing, used int
}

func (c *camp) count() *census {
	const soon = 2 * turnsPerSecond
	n := &c.census
	if n.taken {
		return n
	}
	*n = census{taken: true}
	add := func(k strategy.Kind, paid bool) {
		t := &c.game.kinds[k]
		n.have[k]++
		if !paid {
			n.owed += t.cost
		}
		n.housing, n.used = n.housing+max(t.room, 0), n.used+max(-t.room, 0)
	}
	for i := range c.own.units {
		u := &c.own.units[i]
		add(u.Kind, true)
		if o := c.intent(u); o.Verb == strategy.Train || o.Verb == strategy.Build {
			add(o.Kind, u.training > 0)
		} else if u.unbuilt <= soon {
			n.free[u.Kind]++
		}
	}
	if c.finder.Status() == sites.Searching {
		add(c.siting, false)
	}
	return n
}

// Funds, Room, Count and Make make a camp an economy.Game.
func (c *camp) Funds(int) (stock, income float64) { return c.own.gold - c.count().owed, c.own.income }

func (c *camp) Room() int {
	if n := c.count(); n.housing < mostRoom {
		return n.housing - n.used
	}
	return mostRoom // so that no more houses are built; Make keeps to the limit
}

func (c *camp) Count(k strategy.Kind) (have, free int) { return c.count().have[k], c.count().free[k] }

func (c *camp) Make(k strategy.Kind) economy.Answer {
	if !c.game.allowed(c.own, k) {
		return economy.Later
	}
	c.census.taken = false
	switch {
	case k == hall:
		if b, ok := c.freeBase(); ok {
			return c.build(k, b.hall)
		}
		return economy.Refused
	case isBuilding(k):
		return c.site(k)
	}
	for i := range c.own.units {
		if u := &c.own.units[i]; u.Kind == c.game.kinds[k].maker && u.unbuilt == 0 && c.intent(u).Verb == 0 && c.game.room(c.own) > 0 {
			c.limiter.Offer(strategy.Order{Unit: u.ID, Verb: strategy.Train, Kind: k, Value: makeValue}, c.game.now())
			return economy.Started
		}
	}
	return economy.Later
}

// site starts the search for a site: by the rally point for a tower, and at home for the rest.
func (c *camp) site(k strategy.Kind) economy.Answer {
	if c.finder.Status() == sites.Searching {
		return economy.Later
	}
	var built fog
	mark := func(k strategy.Kind, at geom.Vec) {
		footprint(at, c.game.kinds[k].size, func(t nav.Tile) { built[t.Y] |= 1 << t.X })
	}
	for i := range c.own.units {
		u := &c.own.units[i]
		mark(u.Kind, u.At)
		if c.intent(u).Verb == strategy.Build {
			mark(c.intent(u).Kind, c.intent(u).At)
		}
	}
	for _, s := range c.intel.Sightings() {
		mark(s.Kind, s.At)
	}
	for y, row := range built {
		want := c.terrain.Layer(nav.Mover{}).Run(nav.Tile{Y: y}) &^ row
		for x, wrong := 0, want^c.known.Layer(nav.Mover{}).Run(nav.Tile{Y: y}); wrong != 0; x, wrong = x+1, wrong>>1 {
			c.known.SetWalkable(nav.Tile{X: x, Y: y}, want>>x&1 != 0)
		}
	}
	size := c.game.kinds[k].size
	request := sites.Request{Near: c.home.hall, From: c.home.mine, Width: size, Height: size}
	c.siting = k
	if k == tower {
		request.Near = toward(c.Rally(), middle(), -2)
	}
	c.finder.Begin(request)
	return economy.Started
}

// survey goes on with the search for a site, and reports if it has just failed.
func (c *camp) survey(grant int) (spent int, failed bool) {
	if c.finder.Status() != sites.Searching {
		return 0, false
	}
	spent = c.finder.Work(grant)
	if c.finder.Status() == sites.Found {
		_, at := c.finder.Site()
		c.build(c.siting, at)
	}
	return spent, c.finder.Status() == sites.NoSite
}

// build sends the nearest worker that is at the mines or idle.
func (c *camp) build(k strategy.Kind, at geom.Vec) economy.Answer {
	var nearest *unit
	for i := range c.own.units {
		u := &c.own.units[i]
		if verb := c.intent(u).Verb; u.Kind == worker && (verb == strategy.Gather || verb == 0) && (nearest == nil || u.At.Dist(at) < nearest.At.Dist(at)) {
			nearest = u
		}
	}
	if nearest == nil {
		return economy.Later
	}
	c.limiter.Offer(strategy.Order{Unit: nearest.ID, Verb: strategy.Build, Kind: k, At: at, Value: makeValue}, c.game.now())
	return economy.Started
}
