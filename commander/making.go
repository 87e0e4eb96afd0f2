package commander

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/sites"
)

const (
	searching = sites.Searching
	// shunFor is the seconds for which a site or a deposit is left alone after a failure there.
	shunFor = 60
	// patience is how often in a row the game may refuse a kind before plans do without it.
	patience = 3
	// incomeOver is the seconds over which income is averaged.
	incomeOver = 4
)

// account is what the side has of one resource.
type account struct {
	// stock is as of the last reckoning, less what has been paid since.
	stock, income float64
}

// site is where a building has come to nothing.
type site struct {
	at    geom.Vec
	until float64
}

// Funds returns how much of a resource is not yet spoken for, and how much comes in each second.
func (c *Commander) Funds(resource int) (stock, income float64) {
	const trickle = 0.01
	income = c.accounts[resource].income
	if income < trickle {
		income = 0
		if c.count().workers > 0 && c.workSeats(resource) > 0 { // the gathering part will see to it
			income = trickle
		}
	}
	return c.stock(resource) - c.count().owed[resource], income
}

func (c *Commander) stock(resource int) float64 {
	if c.game.Stock == nil {
		return 0
	}
	if stock := c.game.Stock(resource); stock > 0 { // and not NaN
		return min(stock, 1e12)
	}
	return 0
}

// reckon measures the income, whatever it comes from, and blocks the kinds that the side cannot make.
func (c *Commander) reckon(now float64) (units int) {
	for r := range c.accounts {
		a, stock := &c.accounts[r], c.stock(r)
		if c.elapsed > 0 && c.reckoned {
			a.income += float64((max(stock-a.stock, 0)/c.elapsed - a.income) * min(c.elapsed/incomeOver, 1))
		}
		a.stock = stock
	}
	c.reckoned = true
	for k := range c.kinds.all {
		if c.manager != nil && !c.kinds.all[k].makeable {
			c.manager.Block(strategy.Kind(k), now)
		}
	}
	c.shunned = slices.DeleteFunc(c.shunned, func(s site) bool { return s.until <= now })
	return len(c.accounts) + len(c.kinds.all)
}

// Make starts a unit or a building, whether or not there is money for it. A building first needs a site: a depot goes
// by a deposit that nobody works, a tower by the rally point, and the rest by a base.
func (c *Commander) Make(of strategy.Kind) economy.Answer {
	k, n := &c.kinds.all[of], c.count()
	switch {
	case !k.makeable:
		return economy.Refused
	case slices.ContainsFunc(k.needs, func(need strategy.Kind) bool { return n.ready[need] == 0 }),
		k.Takes > 0 && n.used+k.Takes > min(n.standing, cmp.Or(c.options.Tree.Population, math.MaxInt)),
		c.makerFor(of, c.rally) == nil:
		return economy.Later
	case k.Size > 0:
		return c.seekSite(of)
	}
	u := c.makerFor(of, c.rally)
	c.offer(u, strategy.Order{Unit: u.ID, Verb: strategy.Train, Kind: of, Value: makeValue})
	return economy.Started
}

// makerFor returns the nearest free maker of a kind, one on no duty if there is any, or nil.
func (c *Commander) makerFor(of strategy.Kind, near geom.Vec) (best *Unit) {
	for i := range c.units {
		u := &c.units[i]
		if u.Kind == c.kinds.all[of].maker && c.available(u) &&
			(best == nil || cmp.Or(cmp.Compare(u.duty, best.duty), cmp.Compare(u.At.Dist(near), best.At.Dist(near))) < 0) {
			best = u
		}
	}
	return best
}

// begin has the game start what a unit was ordered to make, and reports whether it has.
func (c *Commander) begin(u *Unit, now float64) bool {
	o := u.Order
	for r := range c.accounts {
		c.accounts[r].stock -= c.stock(r)
	}
	if o.Verb == strategy.Train {
		u.begun = c.game.Train(u.agent(), o.Kind)
	} else {
		u.begun = c.game.Build(u.agent(), o.Kind, o.At)
	}
	for r := range c.accounts {
		c.accounts[r].stock += c.stock(r)
	}
	u.since, c.census.taken = now, false
	if u.begun {
		c.refusals[o.Kind] = 0
	} else {
		c.abandon(u, now)
	}
	return u.begun
}

// abandon drops an order to make something.
func (c *Commander) abandon(u *Unit, now float64) {
	o := u.Order
	c.release(u)
	if o.Verb == strategy.Build {
		c.shunned = append(c.shunned, site{o.At, now + shunFor})
	}
	c.refusals[o.Kind]++
	if c.refusals[o.Kind] >= patience {
		c.block(o.Kind, now)
	}
}

func (c *Commander) block(k strategy.Kind, now float64) {
	if c.manager != nil {
		c.manager.Block(k, now)
	}
}

func (c *Commander) followBuilder(u *Unit, r *components.Route, now float64) {
	switch {
	case r == nil || u.At.Dist(u.Order.At) <= c.buildsWithin(u.Order.Kind)+float64(c.tile/2):
		if r != nil {
			r.Stop()
		}
		c.begin(u, now)
	case !r.Progress().Active():
		c.abandon(u, now)
	}
}

// siteRules keep the deposits clear, and the ways from home to the near ones and to the middle of the map.
func (c *Commander) siteRules() sites.Rules {
	const near = 12
	rules, home := c.options.Sites, c.options.Home
	rules.Clear = append(slices.Clone(rules.Clear), sites.Clearing{From: c.toward(home, c.middle(), 4), To: c.middle(), Radius: 1.5 * c.tile})
	for _, d := range c.options.Deposits {
		rules.Clear = append(rules.Clear, sites.Clearing{From: d.At, To: d.At, Radius: (atDeposit + 0.5) * c.tile})
		if d.At.Dist(home) < near*c.tile {
			rules.Clear = append(rules.Clear, sites.Clearing{From: d.At, To: d.At.Add(home).Scale(0.5), Radius: 2 * c.tile})
		}
	}
	return rules
}

func (c *Commander) middle() geom.Vec {
	return c.known.Bounds().Min.Add(c.known.Bounds().Max).Scale(0.5)
}

// toward returns the point so many tiles from one place on the line to another.
func (c *Commander) toward(from, to geom.Vec, tiles float64) geom.Vec {
	return from.Add(to.Sub(from).Unit().Scale(tiles * c.tile))
}

// seekSite begins the search for a building's site.
func (c *Commander) seekSite(of strategy.Kind) economy.Answer {
	if c.finder.Status() == searching {
		return economy.Later
	}
	k, near := &c.kinds.all[of], c.anchor()
	c.sitingFor = -1
	switch {
	case k.Depot > 0 && len(c.deposits) > 0:
		c.sitingFor = c.nextDeposit()
		if c.sitingFor < 0 {
			return economy.Refused
		}
		near = c.depotPlace(c.sitingFor, k)
	case of == c.kinds.tower:
		near = c.toward(c.rally, c.middle(), -2)
	}
	c.siting, c.sitingNear, c.charted, c.census.taken = of, near, false, false
	c.finder.Begin(sites.Request{Near: near, From: c.makerFor(of, near).At, Width: k.Size, Height: k.Size})
	if c.finder.Status() != searching {
		return economy.Refused
	}
	return economy.Started
}

// anchor returns the base to build round. Each search that fails moves it on to the next.
func (c *Commander) anchor() geom.Vec {
	c.own = c.own[:0]
	for i := range c.units {
		if u := &c.units[i]; c.kindOf(u).base {
			c.own = append(c.own, u.Unit)
		}
	}
	if len(c.own) == 0 {
		return c.options.Home
	}
	return c.own[c.crowded%len(c.own)].At
}

// survey goes on with the search for a site, and sends a builder once there is one.
func (c *Commander) survey(now float64, grant int) (spent int) {
	if c.finder.Status() != searching {
		return 0
	}
	if !c.charted {
		c.charted, spent = true, c.chart(c.sitingNear)
	}
	spent += c.finder.Work(grant - spent)
	if c.finder.Status() == searching {
		return spent
	}
	_, at := c.finder.Site()
	found := c.finder.Status() == sites.Found
	if d := c.sitingFor; d >= 0 {
		// If the builder is killed on its way, the next goes elsewhere.
		c.deposits[d].shunned = now + shunFor
		found = found && at.Dist(c.options.Deposits[d].At) <= c.kinds.all[c.siting].Depot*c.tile
	}
	if u := c.makerFor(c.siting, at); found && u != nil {
		u.duty = 0
		c.offer(u, strategy.Order{Unit: u.ID, Verb: strategy.Build, Kind: c.siting, At: at, Value: makeValue})
	} else if !found && c.sitingFor < 0 {
		c.crowded++
		c.block(c.siting, now)
	}
	return spent
}

// chart brings the side's own map up to date round a place, with what is in sight and the buildings that it knows of.
func (c *Commander) chart(near geom.Vec) (units int) {
	reach := c.options.Sites.Reach + c.kinds.all[c.siting].Size + c.options.Sites.Corridor
	side, centre := 2*reach+1, c.known.TileAt(near)
	corner := nav.Tile{X: centre.X - reach, Y: centre.Y - reach}
	c.taken = zeroed(c.taken, side*side)
	mark := func(at geom.Vec, size int) {
		for t := range Footprint(c.known, at, size) {
			if x, y := t.X-corner.X, t.Y-corner.Y; uint(x) < uint(side) && uint(y) < uint(side) {
				c.taken[y*side+x] = true
			}
		}
	}
	for i := range c.units {
		u := &c.units[i]
		mark(u.At, c.kindOf(u).Size)
		if u.Order.Verb == strategy.Build {
			mark(u.Order.At, c.kinds.all[u.Order.Kind].Size)
		}
	}
	for _, s := range c.intel.Sightings() {
		mark(s.At, c.kinds.all[s.Kind].Size)
	}
	for _, s := range c.shunned {
		mark(s.at, 2)
	}
	v, grid := c.openEyes(), c.ai.Grid()
	for i, taken := range c.taken {
		t := nav.Tile{X: corner.X + i%side, Y: corner.Y + i/side}
		at, open := c.known.Center(t), c.known.Walkable(t)
		if c.known.Contains(t) && (open && taken || !taken && open != grid.Walkable(grid.TileAt(at)) && v.Sees(at)) {
			c.known.SetWalkable(t, !open)
		}
	}
	return side*side + 10*len(c.units) // not what Sees has spent, which depends on the fog
}
