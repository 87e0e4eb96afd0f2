package commander

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/planner/strategy/waves"
	"github.com/noumiso/noumiso/systems"
)

const (
	// staysFor is the seconds for which a troop is taken to be where it was last seen.
	staysFor = 20
	// rallyAhead is how many tiles the rally point is from the bases.
	rallyAhead = 6
	// mostShooters is how many are given targets at a time, which bounds the cost.
	mostShooters = 48
)

// Rally returns where the troops wait: between the bases, a little towards the middle of the map.
func (c *Commander) Rally() geom.Vec { return c.rally }

func (c *Commander) placeRally() (units int) {
	sum, bases := geom.Vec{}, 0.
	for i := range c.units {
		if u := &c.units[i]; c.kindOf(u).base {
			sum, bases = sum.Add(u.At), bases+1
		}
	}
	if bases == 0 {
		return len(c.units)
	}
	wish := c.toward(sum.Scale(1/bases), c.middle(), rallyAhead)
	at, ok := c.ground(wish)
	if from, found := c.ground(c.anchor()); !ok || !found || !c.known.Connected(c.known.TileAt(from), c.known.TileAt(at)) {
		at = from
	}
	c.rally = at
	return 30 + len(c.units)
}

// front is a commander as a waves.Game, a campaign.Spawner and a strategy.Combat.
type front Commander

func (f *front) Rally() geom.Vec { return f.rally }

func (f *front) Order(o strategy.Order) {
	if u := (*Commander)(f).find(o.Unit); u != nil && u.duty == 0 {
		(*Commander)(f).Order(o)
	}
}

func (f *front) Friends(dst []strategy.Unit) []strategy.Unit {
	for i := range f.units {
		if u := &f.units[i]; u.duty != scout {
			dst = append(dst, u.Unit)
		}
	}
	return dst
}

// placed reports whether an enemy is probably still where it was seen.
func (f *front) placed(s *scouting.Sighting) bool {
	return !s.Lost && (!f.kinds.all[s.Kind].troop || f.looked-s.When < staysFor)
}

// Enemies lists what the side believes. A front has no Sees, so the director takes them all.
func (f *front) Enemies(dst []strategy.Unit) []strategy.Unit {
	f.knowsBuilding = false
	for _, s := range f.intel.Sightings() {
		if f.placed(&s) {
			dst, f.knowsBuilding = append(dst, s.Unit), f.knowsBuilding || f.kinds.all[s.Kind].Size > 0
		}
	}
	f.foundBase = f.foundBase || f.knowsBuilding
	return dst
}

func (f *front) Hidden() (strength float64) {
	c := (*Commander)(f)
	if c.atPeak() {
		return 0
	}
	for _, s := range f.intel.Sightings() {
		if !f.placed(&s) && f.kinds.all[s.Kind].troop {
			strength += f.kinds.strength(s.Kind, s.Health)
		}
	}
	return strength + c.unseen()
}

func (f *front) Rate(u *strategy.Unit) (r waves.Rating) {
	k := &f.kinds.all[u.Kind]
	switch {
	case k.raider:
		r.Role = waves.Raider
	case k.troop:
		r.Role = waves.Troop
	case k.base:
		r.Worth = 10
	case k.Size > 0:
		r.Worth = 1
	}
	if !k.Gathers {
		r.Strength = f.kinds.strength(u.Kind, u.Health)
	}
	// The enemy's units are targets only when it has no building to be one.
	if !f.knowsBuilding && (f.foundBase || !f.kinds.hasBuildings || f.runner != nil) && (*Commander)(f).find(u.ID) == nil {
		r.Worth = 1
	}
	return r
}

func (f *front) Spawn(k strategy.Kind, at geom.Vec) strategy.ID {
	if f.rally == (geom.Vec{}) { // it was given no Home
		f.rally = at
	}
	return strategy.ID(f.game.Spawn(k, at))
}

// launch sends the campaign's waves that are due.
func (c *Commander) launch(now float64) (units int) {
	if c.runner == nil {
		return 0
	}
	board := c.options.Board
	if board == nil {
		board = c.ai.WorldBoard()
	}
	units, err := c.runner.Update(now-c.began, board)
	if err != nil {
		c.ai.Warn(err)
	}
	return units
}

// relieve returns a unit to its usual work.
func (c *Commander) relieve(u *Unit) {
	u.duty = 0
	c.Order(strategy.Order{Unit: u.ID})
}

// findTargets lists the armed enemies that were sensed at the last look.
func (c *Commander) findTargets() {
	c.targets = c.targets[:0]
	for _, s := range c.intel.Sightings() {
		if s.When == c.looked && c.kinds.all[s.Kind].Damage > 0 {
			c.targets = append(c.targets, s.Unit)
		}
	}
}

// focus spreads the fire of the ranged units that are in a fight.
func (c *Commander) focus() (units int) {
	c.findTargets()
	c.own = c.own[:0]
	for i := range c.units {
		if u := &c.units[i]; u.Target != 0 && c.kindOf(u).Range > 1 && len(c.own) < mostShooters {
			c.own = append(c.own, u.Unit)
		}
	}
	chosen, units := c.assigner.Assign(c.own, c.targets, (*front)(c))
	for i, t := range chosen {
		if t >= 0 {
			c.Order(strategy.Order{Unit: c.own[i].ID, Verb: strategy.Attack, Target: c.targets[t].ID, Value: focusValue})
		}
	}
	return units + len(c.units)
}

func (f *front) Damage(shooter, target *strategy.Unit) float64 {
	k := &f.kinds.all[shooter.Kind]
	if shooter.At.Dist(target.At) > float64(k.Range*f.tile)+f.ai.Radius(systems.Entity(shooter.ID))+f.ai.Radius(systems.Entity(target.ID)) {
		return 0
	}
	return k.Damage * max(1/k.Reload, 1)
}

func (f *front) Priority(target *strategy.Unit) float64 {
	k := &f.kinds.all[target.Kind]
	return k.Damage / k.Reload / target.Health
}
