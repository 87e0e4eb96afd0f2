package commander

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
)

// deposit is what the side has learnt of one of the Deposits.
type deposit struct {
	spent bool
	// No depot is built for it until the time shunned, and nobody is sent to it until the time cutOff.
	shunned, cutOff float64
	// It is served if a depot that stands or has been started is near enough.
	served bool
	// yield is the share of a worker's time there that counts: 1 by a depot, less far from any, and 0 if it is not worked.
	yield float64
}

// theirs is how many tiles round an enemy's building are left to the enemy.
const theirs = 14

// collect tells the game who is at work, and finds which deposits can be worked.
func (c *Commander) collect() (units int) {
	for i := range c.deposits {
		d := &c.deposits[i]
		d.served = !c.kinds.hasDepots && !c.contested(c.options.Deposits[i].At)
		d.yield = 0
		if d.served {
			d.yield = 1
		}
	}
	serve := func(at geom.Vec, k *kind, stands bool) {
		for i := 0; k.Depot > 0 && i < len(c.deposits); i++ {
			if d := &c.deposits[i]; c.options.Deposits[i].At.Dist(at) <= k.Depot*c.tile {
				d.served = true
				if stands {
					d.yield = 1
				}
			}
			units++
		}
	}
	for i := range c.units {
		u := &c.units[i]
		serve(u.At, c.kindOf(u), !u.Rising)
		if u.Order.Verb == strategy.Build {
			serve(u.Order.At, &c.kinds.all[u.Order.Kind], false)
		}
	}
	for r := range c.accounts {
		units += c.reachOut(r)
	}
	for i := range c.units {
		if u := &c.units[i]; c.atWork(u) && c.ai.Agents().Alive(u.agent()) {
			d := int(u.standing.Target - 1)
			c.deposits[d].spent = !c.game.Gather(u.agent(), d, c.elapsed*c.deposits[d].yield)
		}
	}
	for i := range c.units {
		if u := &c.units[i]; u.Order.Verb == strategy.Gather {
			if d := &c.deposits[u.Order.Target-1]; d.spent || d.yield == 0 && !d.served {
				c.Order(strategy.Order{Unit: u.ID})
			}
		}
	}
	return units + 4*len(c.units) + len(c.deposits)*(1+len(c.intel.Sightings())/8)
}

// reachOut opens the deposit that is nearest to a depot, if none is open of a resource that the side could otherwise
// never get again. It yields as much less as it is farther than the depot serves.
func (c *Commander) reachOut(resource int) (units int) {
	if !c.kinds.hasDepots || c.kinds.depot != none && !c.costsDepot(resource) {
		return 0
	}
	for i, d := range c.options.Deposits {
		if d.Resource == resource && c.deposits[i].yield > 0 && c.usable(i) {
			return i / 4
		}
	}
	best, most := -1, 0.
	for i := range c.units {
		u := &c.units[i]
		for j, reach := 0, c.kindOf(u).Depot*c.tile; reach > 0 && !u.Rising && j < len(c.deposits); j++ {
			d := &c.options.Deposits[j]
			if yield := reach / d.At.Dist(u.At); d.Resource == resource && yield > most && c.usable(j) && !c.contested(d.At) {
				best, most = j, yield
			}
			units++
		}
	}
	if best >= 0 {
		c.deposits[best].yield = most
	}
	return units + len(c.units)
}

func (c *Commander) atWork(u *Unit) bool {
	o := &u.standing
	return o.Verb == strategy.Gather && c.deposits[o.Target-1].yield > 0 && !c.deposits[o.Target-1].spent &&
		u.At.Dist(c.options.Deposits[o.Target-1].At) <= atDeposit*c.tile
}

// followGatherer sends back a worker that stands idle away from its deposit.
func (c *Commander) followGatherer(u *Unit, r *components.Route, now float64) {
	switch d := u.Order.Target - 1; {
	case u.Busy || u.At.Dist(c.options.Deposits[d].At) <= atDeposit*c.tile:
	case r.Progress() == nav.NoPath:
		c.deposits[d].cutOff = now + shunFor
		c.release(u)
	default:
		c.walkToWork(u)
	}
}

// contested reports whether an enemy's building is nearer to a place than home is, and close to it.
func (c *Commander) contested(at geom.Vec) bool {
	within := min(theirs*c.tile, at.Dist(c.options.Home))
	return slices.ContainsFunc(c.intel.Sightings(), func(s scouting.Sighting) bool { return c.kinds.all[s.Kind].Size > 0 && s.At.Dist(at) < within })
}

func (c *Commander) usable(d int) bool {
	return !c.deposits[d].spent && c.deposits[d].cutOff <= c.thought
}

// seats counts those of a resource, or with -1 of all, that the side's depots serve.
func (c *Commander) seats(resource int) int { return c.countSeats(resource, false) }

// workSeats also counts those of a deposit that is worked from afar.
func (c *Commander) workSeats(resource int) int { return c.countSeats(resource, true) }

func (c *Commander) countSeats(resource int, afar bool) (seats int) {
	for i, d := range c.options.Deposits {
		if state := &c.deposits[i]; (state.served || afar && state.yield > 0) && c.usable(i) && (resource < 0 || d.Resource == resource) {
			seats += d.Seats
		}
	}
	return seats
}

// bottleneck returns the resource that the next purchases lack most, of those with every seat taken and a deposit to
// spare; or -1.
func (c *Commander) bottleneck() int {
	var seated [8]int
	for i := range c.units {
		if o := &c.units[i].Order; o.Verb == strategy.Gather {
			seated[c.options.Deposits[o.Target-1].Resource]++
		}
	}
	best, most := -1, 0.
	for r := range c.accounts {
		// One may be away, to build or to scout.
		if demand := c.demand(r); demand > most && seated[r] > 0 && seated[r] >= c.seats(r)-1 && c.freeDeposit(r) >= 0 {
			best, most = r, demand
		}
	}
	return best
}

// lacked returns a resource that a depot or something wanted costs and that no depot serves, though one could, or -1.
func (c *Commander) lacked() int {
	for r := range c.accounts {
		if c.seats(r) == 0 && (c.costsDepot(r) || c.demand(r) > 0) && c.freeDeposit(r) >= 0 {
			return r
		}
	}
	return -1
}

func (c *Commander) costsDepot(resource int) bool {
	return c.kinds.depot != none && c.kinds.all[c.kinds.depot].cost[resource] > 0
}

// nextDeposit returns the deposit to build a depot for, or -1.
func (c *Commander) nextDeposit() int {
	if r := c.lacked(); r >= 0 {
		return c.freeDeposit(r)
	}
	return c.freeDeposit(c.bottleneck())
}

// freeDeposit returns the nearest to home, of a resource or with -1 of any, that nobody is known to hold; or -1.
func (c *Commander) freeDeposit(resource int) int {
	best, least := -1, math.Inf(1)
	for i, d := range c.options.Deposits {
		if state := &c.deposits[i]; !state.served && c.usable(i) && state.shunned <= c.thought && (resource < 0 || d.Resource == resource) {
			if distance := d.At.Dist(c.options.Home); distance < least && !c.contested(d.At) {
				best, least = i, distance
			}
		}
	}
	return best
}

// depotPlace returns where a depot would best serve a deposit and its neighbours.
func (c *Commander) depotPlace(deposit int, k *kind) geom.Vec {
	at, sum, n := c.options.Deposits[deposit].At, geom.Vec{}, 0.
	for i, d := range c.options.Deposits {
		if d.At.Dist(at) <= 1.5*k.Depot*c.tile && (i == deposit || !c.deposits[i].served && c.usable(i)) {
			sum, n = sum.Add(d.At), n+1
		}
	}
	return c.toward(sum.Scale(1/n), c.middle(), 1)
}

// demand returns how much more of a resource it takes to make the next few of each kind that is wanted.
func (c *Commander) demand(resource int) float64 {
	const few = 3
	if c.manager == nil {
		return 0
	}
	n, sum := c.count(), 0.
	for i := range c.kinds.all {
		k := &c.kinds.all[i]
		if missing := min(c.manager.Wanted(strategy.Kind(i))-n.have[i], few); missing > 0 {
			sum += float64(float64(missing) * k.cost[resource])
			if k.maker != none && n.have[k.maker] == 0 {
				sum += c.kinds.all[k.maker].cost[resource]
			}
		}
	}
	if short, ok := c.manager.Short(); ok && short == resource {
		return max(sum-c.stock(resource), 1)
	}
	return max(sum-c.stock(resource), 0)
}

// scarcest returns the resource that is furthest below its share of the workers, or -1 if none is worth a worker's walk.
func (c *Commander) scarcest(workers []strategy.Unit) int {
	var seated, demand [8]float64
	total := 0.
	for _, u := range workers {
		if u.Target != 0 {
			seated[c.options.Deposits[u.Target-1].Resource]++
		}
	}
	for r := range c.accounts {
		if c.workSeats(r) > 0 {
			demand[r] = c.demand(r)
		}
		total += demand[r]
	}
	best, most := -1, 1.
	for r := range c.accounts {
		if demand[r] == 0 || seated[r] >= float64(c.workSeats(r)) {
			continue
		}
		lack := float64(demand[r]/total*float64(len(workers))) - seated[r]
		if short, ok := c.manager.Short(); ok && short == r && seated[r] == 0 {
			return r
		} else if lack > most {
			best, most = r, lack
		}
	}
	return best
}

// staff sends the workers that have nothing else to do to the deposits.
func (c *Commander) staff() (units int) {
	c.workable, c.own = c.workable[:0], c.own[:0]
	for i, d := range c.options.Deposits {
		if c.deposits[i].yield > 0 && c.usable(i) {
			c.workable = append(c.workable, economy.Deposit{ID: strategy.ID(i + 1), At: d.At, Resource: d.Resource, Seats: d.Seats})
		}
	}
	for i := range c.units {
		if u := &c.units[i]; c.kindOf(u).Gathers && u.duty == 0 && (u.Order.Verb == strategy.Gather || u.Order.Verb == 0 && !u.Busy) {
			c.own = append(c.own, strategy.Unit{ID: u.ID, At: u.At, Target: u.Order.Target})
		}
	}
	c.orders, units = c.foreman.Staff(c.orders[:0], c.own, c.workable, c.scarcest(c.own))
	for _, o := range c.orders {
		o.Value = workValue
		c.Order(o)
	}
	return units + len(c.units) + len(c.accounts)*(len(c.kinds.all)+len(c.deposits))
}
