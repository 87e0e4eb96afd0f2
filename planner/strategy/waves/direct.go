package waves

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/fsm"
)

const (
	// ample is how many times the enemy's strength a defence takes from the reserve.
	ample = 3
	// trifle is the share of a wave's strength for which it is not recalled.
	trifle = 0.25
	// weak is the most that may guard a raid's target, as a share of the raid's strength.
	weak = 0.5
)

// direct is the meta-AI: it meets threats to the side's own, and then looks for something to strike.
func (d *Director) direct(now float64) (units int) {
	units = d.assets.Multiply(d.threat)
	alarms, cost := d.hotSpots(d.assets, func(p *piece) bool { return p.Strength > 0 })
	alarms = slices.DeleteFunc(alarms, func(s spot) bool { return !d.ours(s.At) })
	calm := len(alarms) == 0
	d.defend(alarms, now)

	targets, more := d.hotSpots(d.prizes, func(p *piece) bool { return p.Worth > 0 })
	d.merge()
	if calm && !d.options.Scripted {
		d.attack(targets, now)
		d.raid(targets, now)
	}
	for i := range d.waves {
		d.aim(&d.waves[i], targets, now)
	}
	return units + cost + more + len(d.friends)*(2+len(d.waves))
}

// directed reports whether the director may give a wave its goals.
func (w *Wave) directed() bool { return w.mustered && w.State != Uncontrolled && !w.Pinned }

func (w *Wave) attacking() bool { return w.directed() && (w.State == Attack || w.State == Regroup) }

func (d *Director) send(w *Wave, s State, goal geom.Vec, now float64) {
	w.Goal = goal
	if w.State != s {
		d.turn = turn{Director: d, wave: w}
		d.machine.Go(&w.cursor, &d.turn, fsm.ID(s), now)
		w.State = s
	}
}

// reserve counts the troops, of a role or above, that are in no wave.
func (d *Director) reserve(least Role) (count int, strength float64) {
	for i := range d.friends {
		if p := &d.friends[i]; !p.busy && p.Role >= least {
			count, strength = count+1, strength+p.Strength
		}
	}
	return count, strength
}

// form starts an empty wave, or returns nil if there is no token.
func (d *Director) form(s State, goal geom.Vec, now float64) *Wave {
	if d.Tokens() == 0 {
		return nil
	}
	d.Ask()
	w := &d.waves[len(d.waves)-1]
	d.send(w, s, goal, now)
	return w
}

// enlist moves troops from the reserve to a wave, until it is strong enough.
func (d *Director) enlist(w *Wave, least Role, enough float64) {
	for i := range d.friends {
		if p := &d.friends[i]; !p.busy && p.Role >= least && w.Strength < enough {
			w.Units, w.Strength = append(w.Units, p.ID), w.Strength+p.Strength
		}
	}
	d.measure(w)
}

func (d *Director) defend(alarms []spot, now float64) {
	var few [16]ID
	tasked := few[:0]
	isTasked := func(w *Wave) bool { return slices.Contains(tasked, w.ID) }
	for _, alarm := range alarms {
		enemy := alarm.troops + alarm.fixed
		_, held := strengthNear(d.friends, alarm.At, d.options.Radius)
		w := d.nearest(alarm.At, func(w *Wave) bool { return w.State == Defend && !isTasked(w) })
		if spare, _ := d.reserve(Troop); spare > 0 && !d.options.Scripted {
			if w == nil {
				w = d.form(Defend, alarm.At, now)
			}
			if w != nil {
				d.enlist(w, Troop, ample*enemy)
			}
		}
		sent := len(tasked)
		for first := true; first || held < enemy*d.options.Odds; first = false {
			if w == nil {
				w = d.nearest(alarm.At, func(w *Wave) bool { return !isTasked(w) && (w.State == Defend || enemy > trifle*w.Strength) })
			}
			if w == nil {
				break
			}
			d.send(w, Defend, alarm.At, now)
			tasked, held, w = append(tasked, w.ID), held+w.Strength, nil
		}
		// A defence that would be routed waits at the rally point, for help or for the enemy.
		if rally := d.game.Rally(); enemy > d.options.Rout*held && alarm.At.Dist(rally) > 0.75*d.options.Radius {
			for _, id := range tasked[sent:] {
				d.waves[d.index(id)].Goal = rally
			}
		}
	}
	for i := len(d.waves) - 1; i >= 0; i-- {
		switch w := &d.waves[i]; {
		case w.State != Defend || !w.directed() || isTasked(w):
		case w.launched == Defend:
			w.Goal = d.game.Rally()
		case w.launched != 0: // it was recalled
			d.send(w, w.launched, w.Goal, now)
		default:
			d.members(w, func(p *piece) { p.busy = false })
			d.End(w.ID)
		}
	}
}

// nearest returns the nearest directed wave that suits, or nil.
func (d *Director) nearest(to geom.Vec, suits func(*Wave) bool) (best *Wave) {
	for i := range d.waves {
		if w := &d.waves[i]; w.directed() && suits(w) && (best == nil || w.Centre.Dist(to) < best.Centre.Dist(to)) {
			best = w
		}
	}
	return best
}

// merge joins its own attacks that have met, which frees a token.
func (d *Director) merge() {
	for i := len(d.waves) - 1; i > 0; i-- {
		w := &d.waves[i]
		older := d.nearest(w.Centre, func(o *Wave) bool { return o.ID < w.ID && o.attacking() && o.launched == 0 })
		if w.attacking() && w.launched == 0 && older != nil && older.Centre.Dist(w.Centre) < d.options.Radius/2 {
			older.Units = append(older.Units, w.Units...)
			d.measure(older)
			d.End(w.ID)
		}
	}
}

// best returns the target that offers most for its guard and its distance, of those that suit.
func (d *Director) best(targets []spot, from geom.Vec, force float64, suits func(spot) bool) (at geom.Vec, ok bool) {
	most := 0.
	for _, t := range targets {
		away := 1 + t.At.Dist(from)/d.options.Radius
		if worth := t.Value / (away * away) / (1 + (t.troops+t.fixed)/max(force, 1e-9)); suits(t) && worth > most {
			at, most = t.At, worth
		}
	}
	return at, most > 0
}

// balance counts the reserve, and returns its strength with that of the attacks under way, and that of all the enemy's troops.
func (d *Director) balance() (count int, force, field float64) {
	count, force = d.reserve(Troop)
	for i := range d.waves {
		if d.waves[i].attacking() {
			force += d.waves[i].Strength
		}
	}
	field, _ = strengthNear(d.enemies, geom.Vec{}, math.Inf(1))
	return count, force, field + d.game.Hidden()
}

// attack sends out the reserve, if with the attacks under way it outmatches all the enemy's troops and a target's defences.
func (d *Director) attack(targets []spot, now float64) {
	count, force, field := d.balance()
	goal, ok := d.best(targets, d.game.Rally(), force, func(t spot) bool { return force >= d.options.Odds*(field+t.fixed) })
	if ok && count >= d.options.Smallest {
		if w := d.form(Attack, goal, now); w != nil {
			d.enlist(w, Troop, math.Inf(1))
		}
	}
}

// raid sends the raiders in the reserve to a weak spot. It leaves a token for defence, if there are several.
func (d *Director) raid(targets []spot, now float64) {
	count, force := d.reserve(Raider)
	goal, ok := d.best(targets, d.game.Rally(), force, func(t spot) bool { return t.troops+t.fixed <= weak*force })
	if ok && count > 0 && 2*count >= d.options.Smallest && d.Tokens() >= min(2, d.options.Tokens) {
		d.enlist(d.form(Harass, goal, now), Raider, math.Inf(1))
	}
}

// aim keeps a wave that is out to strike on the best target that is left, or has it search for one.
func (d *Director) aim(w *Wave, targets []spot, now float64) {
	if !w.attacking() && (!w.directed() || w.State != Harass) {
		return
	}
	goal, ok := d.best(targets, w.Centre, w.Strength, func(t spot) bool { return w.State != Harass || t.troops+t.fixed <= weak*w.Strength })
	switch {
	case ok:
		w.Goal = goal
	case w.seeks && len(targets) == 0:
		if !d.search(w) {
			d.send(w, Retreat, w.Goal, now)
		}
	case !d.options.Scripted:
		d.send(w, Retreat, w.Goal, now)
	}
}
