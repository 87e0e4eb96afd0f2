package commander

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

const (
	// Scouting, in seconds: when it begins, the rest between trips, and how long a sight of a base is good for.
	firstTrip, scoutRest, fresh = 3, 24, 45
	// Each setback in a row doubles the rest, up to mostDoublings times.
	mostDoublings = 3
	// A scout circles a base for at most longestCircle seconds, and keeps wary tiles beyond the range of what is armed.
	longestCircle, wary = 60, 3
	// memory is the seconds for which an enemy's unit is remembered.
	memory = 600
	// While no target is known, one in troopsAScout goes to look for one, up to mostScouts.
	troopsAScout, mostScouts = 4, 4
	// mostRegions is how many regions a side of the map is divided into, at most.
	mostRegions = 32
)

// newIntel divides the map into regions that an agent can nearly see across.
func (c *Commander) newIntel() (*scouting.Intel, error) {
	o := scouting.Options{Memory: memory, Fixed: func(k strategy.Kind) bool { return c.kinds.all[k].Size > 0 }}
	if c.options.Informed {
		o.Mode = scouting.Informed
	}
	if !c.options.Waves.Scripted {
		width, height := c.known.Size()
		sight := c.kinds.all[max(c.kinds.worker, 0)].Sight
		side := max(int(min(float64(1.45*sight), 1e3)), (max(width, height)+mostRegions-1)/mostRegions)
		regions, err := scouting.Survey(c.known, c.options.Home, c.likely(float64(side)*c.tile), side)
		if err != nil {
			return nil, err
		}
		o.Regions, c.regions = regions, len(regions)
	}
	return scouting.New(o)
}

// likely returns where the enemy may start: as given, or else the deposits beyond half the way to the farthest.
func (c *Commander) likely(apart float64) (places []geom.Vec) {
	const most = 16
	home, farthest := c.options.Home, 0.
	for _, at := range c.options.Starts {
		if at.Dist(home) > apart/2 {
			places = append(places, at)
		}
	}
	if len(c.options.Starts) > 0 {
		return places
	}
	for _, d := range c.options.Deposits {
		farthest = max(farthest, d.At.Dist(home))
	}
	from, _ := c.ground(home)
	for _, d := range c.options.Deposits {
		at, ok := c.ground(d.At)
		if ok && len(places) < most && at.Dist(home) > max(farthest/2, apart) && c.known.Connected(c.known.TileAt(from), c.known.TileAt(at)) &&
			!slices.ContainsFunc(places, func(p geom.Vec) bool { return p.Dist(at) < apart }) {
			places = append(places, at)
		}
	}
	return places
}

// watched reports whether the enemy is known to have a base, and each has been seen lately.
func (c *Commander) watched() (all bool) {
	for _, s := range c.intel.Sightings() {
		if c.kinds.all[s.Kind].base {
			if c.looked-s.When >= fresh {
				return false
			}
			all = true
		}
	}
	return all
}

// explore keeps a scout out until the enemy's bases have been seen, and more while the army has no target.
func (c *Commander) explore() (units int) {
	if c.regions == 0 {
		return 0
	}
	wanted, out, missing := 1, 0, c.scouts
	if c.watched() {
		wanted = 0
	} else if !c.knowsBuilding {
		wanted = min(1+c.count().troops/troopsAScout, mostScouts)
	}
	c.own = c.own[:0]
	for i := range c.units {
		u := &c.units[i]
		if u.duty != scout {
			continue
		}
		missing--
		danger := c.endangered(u)
		if !danger && c.circle(u) {
			out++
			continue
		}
		if out >= wanted || danger && c.knowsBuilding {
			if u.Health < c.kindOf(u).Health || danger && wanted > 0 {
				c.setbacks++
			} else if wanted == 0 {
				c.setbacks = 0
			}
			c.relieve(u)
			continue
		}
		out++
		// A scout goes all the way to its region, or as near as it can, since a glimpse of the middle leaves most of it
		// unseen.
		if r := c.route(u); !u.waiting && (r == nil || !r.Progress().Active() || u.At.Dist(u.Order.At) < sameGoal*c.tile) {
			c.own = append(c.own, u.Unit)
		}
	}
	c.setbacks += max(missing, 0)
	if out < c.scouts {
		rest := scoutRest
		if c.knowsBuilding {
			rest <<= min(c.setbacks, mostDoublings)
		}
		c.scoutDue = c.thought + float64(rest)
	}
	if out < wanted && c.thought >= c.scoutDue {
		if u := c.nextScout(out); u != nil {
			u.duty, c.own, out = scout, append(c.own, u.Unit), out+1
		}
	}
	c.scouts = out
	_, units = c.intel.Send(nil, nil, c.thought) // so that the regions which were given out count as visited
	var more int
	c.orders, more = c.intel.Send(c.orders[:0], c.own, c.thought)
	for _, o := range c.orders {
		o.Value = workValue
		c.Order(o)
	}
	return units + more + len(c.units)
}

// endangered reports whether a scout is nearly in the range of a troop or a tower.
func (c *Commander) endangered(u *Unit) bool {
	return slices.ContainsFunc(c.intel.Sightings(), func(s scouting.Sighting) bool {
		k := &c.kinds.all[s.Kind]
		return (s.When == c.looked || k.Size > 0) && k.Damage > 0 && !k.Gathers && s.At.Dist(u.At)/c.tile < k.Range+wary
	})
}

// guarded reports whether a troop or a tower of the enemy's was last seen by one of its buildings.
func (c *Commander) guarded() bool {
	all := c.intel.Sightings()
	return slices.ContainsFunc(all, func(guard scouting.Sighting) bool {
		k := &c.kinds.all[guard.Kind]
		return k.Damage > 0 && !k.Gathers && slices.ContainsFunc(all, func(s scouting.Sighting) bool {
			return c.kinds.all[s.Kind].Size > 0 && s.At.Dist(guard.At) < theirs*c.tile
		})
	})
}

// nextScout returns who is to join so many that are out, or nil. Once the way has proved dangerous it is no worker,
// unless nobody else could find the enemy.
func (c *Commander) nextScout(out int) *Unit {
	switch troops := c.count().troops; {
	case out > 0, troops >= troopsAScout && (c.setbacks > 0 || c.guarded()):
		return c.spare(true)
	case c.setbacks == 0, !c.knowsBuilding:
		return c.spare(c.setbacks > 0 && troops > 0)
	}
	return nil
}

// circle takes a scout round a base that it has come to, and reports whether it goes on with that. It stays to see what
// the enemy builds, until it is hurt or its time is up.
func (c *Commander) circle(u *Unit) bool {
	k, base := c.kindOf(u), geom.Vec{X: math.NaN()}
	for _, s := range c.intel.Sightings() {
		if c.kinds.all[s.Kind].base && s.At.Dist(u.At)/c.tile < 1.5*k.Sight {
			base = s.At
		}
	}
	if !base.IsFinite() {
		c.circled = c.thought
	}
	if !base.IsFinite() || u.Health < k.Health/2 || c.thought > c.circled+longestCircle {
		return false
	}
	ahead := geom.Direction(u.At.Sub(base).Angle() + 1)
	c.Order(strategy.Order{Unit: u.ID, Verb: strategy.Move, At: base.Add(ahead.Scale(0.65 * k.Sight * c.tile)), Value: workValue})
	return true
}

// spare returns a worker that can scout, unless there are few or a troop is asked for; or else a troop of the reserve.
func (c *Commander) spare(troop bool) *Unit {
	const few = 3
	var best *Unit
	for i := range c.units {
		u := &c.units[i]
		switch k := c.kindOf(u); {
		case u.duty != 0:
		case !troop && u.Order.Verb == strategy.Gather && c.count().workers > few:
			return u
		case k.troop && !u.making() && u.At.Dist(c.rally) < c.options.Waves.Radius && (best == nil || k.Speed > c.kindOf(best).Speed) && !c.inWave(u):
			best = u
		}
	}
	return best
}

func (c *Commander) inWave(u *Unit) bool {
	return slices.ContainsFunc(c.director.Waves(), func(w waves.Wave) bool { return slices.Contains(w.Units, u.ID) })
}
