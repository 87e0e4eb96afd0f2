package commander

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/systems"
)

const (
	// alarmWithin is how many tiles from an enemy a worker fights, whatever the odds.
	alarmWithin = 5
	// raidLasts is the seconds for which a raider that has gone from sight still counts.
	raidLasts = 3
	// Workers go out against a raid only if the troops at hand have poorOdds and they themselves have goodOdds, since a
	// close fight ruins the economy. No more go than make ampleOdds.
	poorOdds, goodOdds, ampleOdds = 0.5, 1.75, 2
	// callWithin is how far they go, in radii of a fight.
	callWithin = 2.5
)

// raid is a group of enemies on the side's ground.
type raid struct {
	at       geom.Vec
	strength float64
}

// menaces reports whether an enemy is an armed troop that was sensed just now, or a worker that is attacking the side.
func (c *Commander) menaces(s *scouting.Sighting) bool {
	k := &c.kinds.all[s.Kind]
	if k.Gathers && s.When == c.looked {
		foe, _ := c.ai.Foe(systems.Entity(s.ID))
		return c.find(strategy.ID(foe)) != nil
	}
	return k.troop && k.Damage > 0 && !s.Lost && c.looked-s.When < raidLasts
}

// intrudes reports whether a place is by one of the side's buildings, or by a deposit that it works.
func (c *Commander) intrudes(at geom.Vec) bool {
	within := c.options.Waves.Radius
	for i := range c.units {
		if u := &c.units[i]; u.At.Dist(at) <= within && (c.kindOf(u).Size > 0 || c.atWork(u)) {
			return true
		}
	}
	return false
}

// findRaids lists the raids in c.raids, and all the enemies that menace in c.targets.
func (c *Commander) findRaids() (units int) {
	c.raids, c.targets = c.raids[:0], c.targets[:0]
	for _, s := range c.intel.Sightings() {
		if c.menaces(&s) {
			c.targets = append(c.targets, s.Unit)
		}
	}
	within := c.options.Waves.Radius
	for _, e := range c.targets {
		if slices.ContainsFunc(c.raids, func(r raid) bool { return r.at.Dist(e.At) <= within }) || !c.intrudes(e.At) {
			continue
		}
		r := raid{at: e.At}
		for _, other := range c.targets {
			if other.At.Dist(e.At) <= within {
				r.strength += c.kinds.strength(other.Kind, other.Health)
			}
		}
		c.raids = append(c.raids, r)
	}
	return len(c.intel.Sightings()) + len(c.targets)*(1+len(c.units)/4)
}

func (c *Commander) canBeCalled(u *Unit) bool {
	return c.kindOf(u).Gathers && c.kindOf(u).Damage > 0 && u.duty != scout && !u.making()
}

// callMilitia has workers drive off the raids that they can, and fight any enemy that is upon them.
func (c *Commander) callMilitia() (units int) {
	units, c.taken = c.findRaids(), zeroed(c.taken, len(c.units))
	for _, r := range c.raids {
		units += c.repel(r)
	}
	for i := range c.units {
		u := &c.units[i]
		if c.taken[i] || !c.canBeCalled(u) {
			continue
		}
		units += 1 + len(c.targets)/2
		if slices.ContainsFunc(c.targets, func(e strategy.Unit) bool { return e.At.Dist(u.At) < alarmWithin*c.tile }) {
			c.draft(u, u.At)
		} else if u.duty == militia {
			c.relieve(u)
		}
	}
	return units + len(c.units)
}

// repel sends the nearest workers against a raid, if they are needed and can win. It marks them in c.taken.
func (c *Commander) repel(r raid) (units int) {
	radius := c.options.Waves.Radius
	free := func(i int) bool {
		return !c.taken[i] && c.canBeCalled(&c.units[i]) && c.units[i].At.Dist(r.at) <= callWithin*radius
	}
	guard, levy := 0., 0.
	for i := range c.units {
		u := &c.units[i]
		if k := c.kindOf(u); free(i) {
			levy += c.kinds.strength(u.Kind, u.Health)
		} else if away := u.At.Dist(r.at); k.troop && away <= 2*radius || k.Size > 0 && !u.Rising && away <= k.Range*c.tile {
			guard += c.kinds.strength(u.Kind, u.Health)
		}
	}
	units = 2 * len(c.units)
	if guard >= poorOdds*r.strength || levy < goodOdds*r.strength {
		return units
	}
	for guard < ampleOdds*r.strength {
		nearest := -1
		for i := range c.units {
			if free(i) && (nearest < 0 || c.units[i].At.Dist(r.at) < c.units[nearest].At.Dist(r.at)) {
				nearest = i
			}
		}
		if nearest < 0 {
			break
		}
		u := &c.units[nearest]
		c.draft(u, r.at)
		c.taken[nearest], guard, units = true, guard+c.kinds.strength(u.Kind, u.Health), units+len(c.units)/2
	}
	return units
}

func (c *Commander) draft(u *Unit, to geom.Vec) {
	u.duty = militia
	c.Order(strategy.Order{Unit: u.ID, Verb: strategy.Advance, At: to, Value: workValue})
}
