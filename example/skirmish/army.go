package skirmish

import (
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// Friends, Enemies, Hidden and Rate, with the camp's Rally and Order, make a commander a waves.Game.
func (c *commander) Friends(dst []strategy.Unit) []strategy.Unit {
	for i := range c.own.units {
		dst = append(dst, c.own.units[i].Unit)
	}
	return dst
}

// placed reports whether an enemy is probably still where it was seen.
func (c *commander) placed(s *scouting.Sighting) bool {
	return !s.Lost && (!isTroop(s.Kind) || c.game.now()-s.When < 20)
}

func (c *commander) Enemies(dst []strategy.Unit) []strategy.Unit {
	for _, s := range c.intel.Sightings() {
		if c.placed(&s) {
			dst = append(dst, s.Unit)
		}
	}
	return dst
}

func (c *commander) Hidden() (strength float64) {
	if c.count().used >= mostRoom-5 { // waiting can gain nothing more
		return 0
	}
	for _, s := range c.intel.Sightings() {
		if !c.placed(&s) {
			strength += c.Rate(&s.Unit).Strength
		}
	}
	return strength + c.unseen()
}

func (c *commander) Rate(u *strategy.Unit) (r waves.Rating) {
	t := &c.game.kinds[u.Kind]
	switch {
	case u.Kind == worker:
		return r
	case u.Kind == rider:
		r.Role = waves.Raider
	case isTroop(u.Kind):
		r.Role = waves.Troop
	case u.Kind == hall:
		r.Worth = 10
	default:
		r.Worth = 1
	}
	r.Strength = t.strength(u.Health)
	return r
}
