package skirmish

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// commander joins the parts of package strategy into a player.
type commander struct {
	*camp
	manager  *economy.Manager
	director *waves.Director
	scout    strategy.ID
	// scoutDue is when the next scout may set out.
	scoutDue float64

	assigner strategy.Assigner
	targets  []strategy.Unit
}

// Scouting, in seconds: when it begins, the rest between trips, and how long a sight of a hall is good for.
const firstTrip, scoutRest, fresh = 3, 24, 45

func newCommander(c *camp) (*commander, error) {
	items, err := catalogue(c.game.kinds)
	if err != nil {
		return nil, err
	}
	cmd := &commander{camp: c, scoutDue: firstTrip}
	var faults [2]error
	cmd.manager, faults[0] = economy.NewManager(items, cmd, economy.Policy{Calm: 0.1, Slack: 2})
	cmd.director, faults[1] = waves.New(c.terrain, cmd, waves.Options{Radius: 9, Rout: 1.3})
	return cmd, errors.Join(faults[:]...)
}

func (c *commander) think() (units int) {
	c.budget()
	return c.explore() + c.staff(func(u *unit) bool { return u.ID == c.scout || c.militia(u) }) + c.focus()
}

func (c *commander) work(grant int) (spent int) {
	spent = c.manager.Work(c.game.now(), grant)
	more, failed := c.survey(grant - spent)
	spent += more
	if failed {
		c.manager.Block(c.siting, c.game.now())
	}
	return spent + c.director.Work(c.game.now(), grant-spent)
}

// explore keeps one worker scouting.
func (c *commander) explore() (units int) {
	now := c.game.now()
	c.units = c.units[:0]
	if u := c.own.find(c.scout); u != nil && !c.watched() {
		c.units = append(c.units, u.Unit)
	} else if c.scout != 0 {
		c.scout, c.scoutDue = 0, now+scoutRest
	} else if i := slices.IndexFunc(c.own.units, func(u unit) bool { return u.order.Verb == strategy.Gather }); i >= 0 && now >= c.scoutDue {
		c.scout, c.units = c.own.units[i].ID, append(c.units, c.own.units[i].Unit)
	}
	c.orders, units = c.intel.Send(c.orders[:0], c.units, now)
	for _, o := range c.orders {
		o.Value = gatherValue
		c.Order(o)
	}
	return units
}

// watched reports whether every hall that the enemy is known to have has been seen lately.
func (c *commander) watched() (all bool) {
	for _, s := range c.intel.Sightings() {
		if s.Kind == hall {
			all = c.game.now()-s.When < fresh
			if !all {
				break
			}
		}
	}
	return all
}

// militia has a worker fight, if an enemy troop is upon it.
func (c *commander) militia(u *unit) bool {
	for _, s := range c.intel.Sightings() {
		if isTroop(s.Kind) && !s.Lost && s.When == c.game.now() && s.At.Dist(u.At) < 5 && u.order.Verb != strategy.Build {
			c.Order(strategy.Order{Unit: u.ID, Verb: strategy.Advance, At: u.At, Value: gatherValue})
			return true
		}
	}
	return false
}

// focus spreads the fire of those who are in a fight.
func (c *commander) focus() (units int) {
	c.units, c.targets = c.units[:0], c.targets[:0]
	for _, s := range c.intel.Sightings() {
		if s.When == c.game.now() && c.game.kinds[s.Kind].blow > 0 {
			c.targets = append(c.targets, s.Unit)
		}
	}
	for i := range c.own.units {
		if u := &c.own.units[i]; c.game.kinds[u.Kind].reach > 1 && c.intent(u).Verb != strategy.Move {
			c.units = append(c.units, u.Unit)
		}
	}
	chosen, units := c.assigner.Assign(c.units, c.targets, c)
	for i, t := range chosen {
		if u := c.units[i]; t >= 0 && u.Target != c.targets[t].ID {
			c.limiter.Offer(strategy.Order{Unit: u.ID, Verb: strategy.Attack, Target: c.targets[t].ID, Value: focusValue}, c.game.now())
		}
	}
	return units
}

// Damage and Priority make a commander a strategy.Combat.
func (c *commander) Damage(shooter, target *strategy.Unit) float64 {
	if shooter.At.Dist(target.At) > c.game.reach(shooter.Kind, target.Kind) {
		return 0
	}
	return c.game.kinds[shooter.Kind].blow
}

func (c *commander) Priority(target *strategy.Unit) float64 {
	return c.game.kinds[target.Kind].blow / target.Health
}

func (c *commander) code(coder *noumiso.Coder) {
	c.manager.Code(coder)
	c.director.Code(coder)
	noumiso.CodeInt(coder, &c.scout)
	coder.Float(&c.scoutDue)
}
