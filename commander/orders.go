package commander

import (
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/systems"
)

// The values of orders. Those of waves are 1 to 4.
const (
	focusValue = 2.5 + iota
	workValue
	makeValue
)

// Distances in tiles.
const (
	// sameGoal is how far a goal may move before that is worth an action.
	sameGoal = 3
	// A worker walks to within nearDeposit of its deposit, and works within atDeposit, which leaves room for a crowd.
	nearDeposit, atDeposit = 1.5, 3
	// A group marches as a squad only while it is this far from its goal.
	marchBeyond = 16
)

// Order puts an order in line for an action, unless the unit has it already or is making something. It takes Move,
// Advance, Attack, and Gather, whose Target is a deposit's index plus 1; a game's own verb only reaches [Game.Ordered].
// With no verb it frees the unit for other work at once.
func (c *Commander) Order(o strategy.Order) {
	u := c.find(o.Unit)
	switch {
	case u == nil || u.making() || o.Verb == strategy.Train || o.Verb == strategy.Build || !o.At.IsFinite():
	case o.Verb == strategy.Gather && uint64(o.Target-1) >= uint64(len(c.deposits)):
	case o.Verb == 0:
		if u.leader != 0 {
			c.breakRanks(u.leader)
		}
		c.limiter.Cancel(u.ID)
		c.release(u)
	case o.Verb == strategy.Attack:
		if !u.waiting && u.Target != o.Target {
			c.limiter.Offer(o, c.ai.Now())
		}
	case u.Order.Verb != o.Verb || u.Order.Target != o.Target || u.Order.At.Dist(o.At) > sameGoal*c.tile:
		c.offer(u, o)
	}
}

func (c *Commander) offer(u *Unit, o strategy.Order) {
	u.Order, u.waiting, u.begun, c.census.taken = o, true, false, false
	c.limiter.Offer(o, c.ai.Now())
}

// release leaves a unit with no order.
func (c *Commander) release(u *Unit) {
	u.Order, u.standing, u.waiting, u.begun, c.census.taken = strategy.Order{}, strategy.Order{}, false, false, false
}

// issue gives as many of the waiting orders as the APM allows.
func (c *Commander) issue(now float64) (units int) {
	units = c.limiter.Issue(now, func(o strategy.Order) bool { return c.obey(o, now) })
	for i := range c.units {
		u := &c.units[i]
		if _, inLine := c.limiter.Waiting(u.ID); u.waiting && !inLine { // it has gone stale
			u.Order, u.waiting = u.standing, false
		} else if inLine && u.since == now && !u.waiting { // it went with its group
			c.limiter.Cancel(u.ID)
		}
		if u.since == now {
			units += 20
		}
	}
	return units + len(c.units)
}

// obey gives an order to its agent. It returns false if that takes no action.
func (c *Commander) obey(o strategy.Order, now float64) bool {
	u := c.find(o.Unit)
	switch {
	case u == nil || !c.ai.Agents().Alive(u.agent()):
		return false
	case o.Verb == strategy.Attack:
		c.ai.SetFoe(u.agent(), systems.Entity(o.Target))
		c.announce(o)
		return true
	case !u.waiting:
		return false
	case o.Verb == strategy.Move || o.Verb == strategy.Advance:
		c.sendGroup(o, now)
		return true
	}
	c.take(u, now)
	if o.Verb == strategy.Train {
		return c.begin(u, now)
	}
	c.walkToWork(u)
	return true
}

// take makes a unit's waiting order its standing one.
func (c *Commander) take(u *Unit, now float64) {
	if u.leader != 0 {
		c.breakRanks(u.leader)
	}
	u.standing, u.since, u.waiting, u.wasBusy = u.Order, now, false, false
	c.announce(u.Order)
}

func (c *Commander) announce(o strategy.Order) {
	if c.game.Ordered != nil {
		c.game.Ordered(o)
	}
}

func (c *Commander) route(u *Unit) *components.Route {
	return c.ai.Agents().Components(u.agent()).Route
}

// buildsWithin returns how near a builder must be to the middle of a site, which is clear of its corners.
func (c *Commander) buildsWithin(k strategy.Kind) float64 {
	return float64((float64(toCorner*float64(c.kinds.all[k].Size)) + 1) * c.tile)
}

// walkToWork sends a unit to its deposit or its site.
func (c *Commander) walkToWork(u *Unit) {
	switch r, o := c.route(u), &u.standing; {
	case r == nil:
	case o.Verb == strategy.Gather:
		r.Go(nav.Order{Goal: c.options.Deposits[o.Target-1].At, Within: nearDeposit * c.tile})
	case o.Verb == strategy.Build:
		r.Go(nav.Order{Goal: o.At, Within: c.buildsWithin(o.Kind)})
	}
}

// sendGroup moves all the units that wait for the same order.
func (c *Commander) sendGroup(o strategy.Order, now float64) {
	with := func(u *Unit) bool { return u.waiting && u.Order.Verb == o.Verb && u.Order.At == o.At }
	for i := range c.units {
		if u := &c.units[i]; with(u) && u.leader != 0 {
			c.breakRanks(u.leader)
		}
	}
	c.group = c.group[:0]
	for i := range c.units {
		if u := &c.units[i]; with(u) {
			c.take(u, now)
			c.group = append(c.group, u.agent())
		}
	}
	if !c.march(o) {
		c.send(o)
	}
}

func (c *Commander) send(o strategy.Order) {
	order := nav.Order{Goal: o.At, Partial: true}
	if o.Verb == strategy.Advance && slices.ContainsFunc(c.group, func(e systems.Entity) bool { _, armed := c.ai.Weapon(e); return armed }) {
		order.Fight = nav.Attack
	}
	c.ai.Send(c.group, order)
}

// march sends the group as a squad, if it is an advance from afar with no enemy at hand.
func (c *Commander) march(o strategy.Order) bool {
	if c.options.Formation == nil || o.Verb != strategy.Advance || len(c.group) < 2 || len(c.group) > group.MaxMembers {
		return false
	}
	agents := c.ai.Agents()
	first := slices.IndexFunc(c.group, func(e systems.Entity) bool { return agents.Components(e).Squad != nil })
	if first < 0 || slices.ContainsFunc(c.group, func(e systems.Entity) bool { return !c.marches(c.find(strategy.ID(e))) }) {
		return false
	}
	goal, ok := c.ground(o.At)
	if !ok {
		return false
	}
	c.group[0], c.group[first] = c.group[first], c.group[0]
	for _, e := range c.group {
		u := c.find(strategy.ID(e))
		u.leader = c.group[0]
		if r := c.route(u); r != nil {
			r.Stop()
		}
	}
	squad := agents.Components(c.group[0]).Squad
	squad.Formation = *c.options.Formation
	_ = squad.Enlist(c.group[1:]...) // there are not too many
	squad.Go(goal)
	return true
}

// marches reports whether a unit is far from its goal, and senses no enemy.
func (c *Commander) marches(u *Unit) bool {
	if u.At.Dist(u.standing.At) < marchBeyond*c.tile {
		return false
	}
	for _, s := range c.intel.Sightings() {
		if s.When == c.looked && s.At.Dist(u.At) <= c.options.Waves.Radius {
			return false
		}
	}
	return true
}

// breakRanks ends a march. Its units go on with their order as a group, which turns aside to fight.
func (c *Commander) breakRanks(leader systems.Entity) {
	if squad := c.ai.Agents().Components(leader).Squad; squad != nil {
		*squad = components.Squad{}
	}
	var o strategy.Order
	c.group = c.group[:0]
	for i := range c.units {
		if u := &c.units[i]; u.leader == leader {
			o, u.leader, c.group = u.standing, 0, append(c.group, u.agent())
		}
	}
	c.send(o)
}

// ground returns the middle of the open tile that is nearest to a point.
func (c *Commander) ground(at geom.Vec) (geom.Vec, bool) {
	t, ok := c.known.NearestWalkable(at, 8)
	return c.known.Center(t), ok
}

// followOrders takes each unit on to the next stage of its order.
func (c *Commander) followOrders(now float64) (units int) {
	for i := range c.units {
		u := &c.units[i]
		switch r := c.route(u); {
		case u.leader != 0:
			units += len(c.intel.Sightings()) / 4
			if squad := c.ai.Agents().Components(u.leader).Squad; squad == nil || !squad.Progress().Active() || !c.marches(u) {
				c.breakRanks(u.leader)
			}
		case u.waiting || !c.ai.Agents().Alive(u.agent()): // a round may span frames
		case u.begun:
			if !c.lasts(u, u.Order.Kind, now) || !u.Busy && c.founded(u) {
				c.release(u)
			}
		case u.Order.Verb == strategy.Build:
			c.followBuilder(u, r, now)
		case r == nil || r.Progress().Active():
		case u.Order.Verb == strategy.Gather:
			c.followGatherer(u, r, now)
		case r.Progress() != nav.Arrived && u.duty == 0 && u.Order.Verb != 0 && u.Order.Verb <= strategy.Advance:
			c.release(u) // so that the order is given again
		}
	}
	return units + 3*len(c.units)
}
