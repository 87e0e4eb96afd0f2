package commander

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/systems"
)

// Unit is one of the side's units or buildings, as of the last round. Its ID is its agent's Entity.
type Unit struct {
	strategy.Unit
	// Order is the one that it has, or is about to be given. It is zero if there is none.
	Order strategy.Order
	// Busy is as the game has said, and Rising means that it is a building that is not finished.
	Busy, Rising bool

	// standing is the last order that it was given, at the time since. If waiting, Order is in line for an action.
	standing strategy.Order
	since    float64
	waiting  bool
	// begun means that the game has started what it was ordered to make, and wasBusy that it has said so since.
	begun, wasBusy bool
	duty           duty
	leader         systems.Entity // of the squad that it marches in
}

// duty is what a unit has been taken from its usual work for.
type duty uint8

const (
	scout duty = iota + 1
	militia
)

func (u *Unit) agent() systems.Entity { return systems.Entity(u.ID) }

func (u *Unit) making() bool { return u.Order.Verb == strategy.Train || u.Order.Verb == strategy.Build }

// Units returns the side's units and buildings, by ID. It is good until the next frame, and must not be changed.
func (c *Commander) Units() []Unit { return c.units }

func (c *Commander) find(id strategy.ID) *Unit {
	low, high := 0, len(c.units)
	for low < high { // slices.BinarySearchFunc would copy each that it tries
		if middle := (low + high) / 2; c.units[middle].ID < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(c.units) && c.units[low].ID == id {
		return &c.units[low]
	}
	return nil
}

func (c *Commander) kindOf(u *Unit) *kind { return &c.kinds.all[u.Kind] }

// describe asks the game about an agent.
func (c *Commander) describe(e systems.Entity) (Status, bool) {
	s, ok := c.game.Describe(e)
	if ok && uint(s.Kind) >= uint(len(c.kinds.all)) {
		c.ai.Warn(fmt.Errorf("%s: Describe has given the kind %d, but the tree has 0 to %d", c.options.Name, s.Kind, len(c.kinds.all)-1))
		return s, false
	}
	return s, ok
}

// callRoll lists the team's agents, and carries over the orders of those that it had.
func (c *Commander) callRoll(now float64) (units int) {
	agents, called := c.ai.Agents(), c.called[:0]
	for e := range agents.Team(c.options.Team) {
		s, ok := c.describe(e)
		at := agents.Position(e)
		if !ok || !(s.Health > 0) || !at.IsFinite() {
			continue
		}
		var u Unit
		if known := c.find(strategy.ID(e)); known != nil && known.Kind == s.Kind {
			u = *known
		} else {
			u = c.enrol(e, s, now)
		}
		foe, _ := c.ai.Foe(e)
		u.At, u.Health, u.Target, u.Busy = at, s.Health, strategy.ID(foe), s.Busy
		u.Rising = u.Rising && c.lasts(&u, u.Kind, now)
		called = append(called, u)
	}
	c.units, c.called = called, c.units
	return 1 + 12*len(called)
}

// enrol takes on a new agent, and arms it unless the game has.
func (c *Commander) enrol(e systems.Entity, s Status, now float64) Unit {
	u, k := Unit{Unit: strategy.Unit{ID: strategy.ID(e), Kind: s.Kind}, since: now}, &c.kinds.all[s.Kind]
	u.Rising = k.Size > 0 && (s.Busy || slices.ContainsFunc(c.units, func(builder Unit) bool {
		return builder.begun && !builder.wasBusy && builder.Order.Verb == strategy.Build && builder.Order.Kind == s.Kind
	}))
	if _, armed := c.ai.Weapon(e); !armed && k.Damage > 0 {
		c.ai.Arm(e, components.Weapon{Reach: k.Range * c.tile, Reload: k.Reload, Chase: max(float64(0.75*k.Sight)-k.Range, 1) * c.tile})
	}
	set := c.ai.Agents().Components(e)
	if set.Route == nil && (k.troop || k.Gathers) && c.options.Tree.Start != nil {
		c.ai.Warn(fmt.Errorf("%s: one %s has no Route, so it cannot be given orders", c.options.Name, k.Name))
	}
	if (set.Sensors == nil || set.Sensors.Sight.Range == 0) && (k.troop || k.Gathers) && c.options.Campaign == nil {
		c.ai.Warn(fmt.Errorf("%s: one %s has no Sight, so it can find no enemy", c.options.Name, k.Name))
	}
	return u
}

// lasts reports whether the making of a kind, by a unit or of it, goes on: by the game's word if it has given any, and
// otherwise by the clock.
func (c *Commander) lasts(u *Unit, of strategy.Kind, now float64) bool {
	u.wasBusy = u.wasBusy || u.Busy
	return u.Busy || !u.wasBusy && now < u.since+c.kinds.all[of].Seconds
}

// census counts what the side has or has started. It is taken again after any change.
type census struct {
	taken bool
	// ready are those that are finished.
	have, free, ready []int
	owed              []float64
	// housing includes what has been started, and standing does not.
	housing, standing, used int
	workers, troops         int
}

func zeroed[T any](list []T, n int) []T {
	list = slices.Grow(list[:0], n)[:n]
	clear(list)
	return list
}

func (c *Commander) count() *census {
	n, kinds := &c.census, len(c.kinds.all)
	if n.taken {
		return n
	}
	*n = census{
		taken: true, have: zeroed(n.have, kinds), free: zeroed(n.free, kinds), ready: zeroed(n.ready, kinds), owed: zeroed(n.owed, len(c.accounts)),
	}
	for i := range c.units {
		u := &c.units[i]
		k := c.kindOf(u)
		c.tally(u.Kind, true, false)
		if u.making() && (!u.begun || !c.founded(u)) {
			c.tally(u.Order.Kind, u.begun, true)
		}
		if !u.Rising {
			n.ready[u.Kind]++
			n.standing += k.Houses
		}
		// A barracks that is rising counts as free, or the manager would build another meanwhile.
		if c.available(u) || u.Rising && k.barracks {
			n.free[u.Kind]++
		}
	}
	if c.finder.Status() == searching {
		c.tally(c.siting, false, true)
	}
	return n
}

func (c *Commander) tally(of strategy.Kind, paid, coming bool) {
	n, k := &c.census, &c.kinds.all[of]
	n.have[of]++
	n.housing, n.used = n.housing+k.Houses, n.used+k.Takes
	switch {
	case k.Gathers:
		n.workers++
	case k.troop:
		n.troops++
	case k.barracks && coming:
		n.free[of]++
	}
	for r := 0; !paid && r < len(k.cost); r++ {
		n.owed[r] += k.cost[r]
	}
}

// available reports whether a unit could start to make something now.
func (c *Commander) available(u *Unit) bool {
	return !u.making() && !u.Rising && (!u.Busy || u.Order.Verb == strategy.Gather)
}

// founded reports whether the building that a unit was ordered to make is there.
func (c *Commander) founded(builder *Unit) bool {
	o := &builder.Order
	for i := 0; o.Verb == strategy.Build && i < len(c.units); i++ {
		if u := &c.units[i]; u.Kind == o.Kind && u.At.Dist(o.At) < c.tile {
			return true
		}
	}
	return false
}

// Count returns how many the side has of a kind, and how many of those could make something or soon will. Both include
// what has been started.
func (c *Commander) Count(k strategy.Kind) (have, free int) {
	return c.count().have[k], c.count().free[k]
}

// Room returns the housing that will be free once all that has been started is done. It is large if more would not count.
func (c *Commander) Room() int {
	const ample = 1 << 20
	if n := c.count(); c.kinds.hasHousing && !c.saving && n.housing < cmp.Or(c.options.Tree.Population, ample) {
		return n.housing - n.used
	}
	return ample
}
