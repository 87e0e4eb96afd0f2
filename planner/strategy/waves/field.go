package waves

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/sensors/influence"
)

// muster takes a new view of the field, and ends the waves that have nobody left.
func (d *Director) muster() (units int) {
	d.units = d.game.Friends(d.units[:0])
	d.friends = d.rate(d.friends[:0])
	slices.SortFunc(d.friends, func(a, b piece) int { return cmp.Compare(a.ID, b.ID) })
	d.units = d.game.Enemies(d.units[:0])
	d.enemies = d.rate(d.sift())
	for i := len(d.waves) - 1; i >= 0; i-- {
		w := &d.waves[i]
		w.Units = slices.DeleteFunc(w.Units, func(id strategy.ID) bool { return d.friend(id) == nil })
		d.measure(w)
		if w.State != 0 && len(w.Units) == 0 {
			d.End(w.ID)
		}
	}
	return d.threat.Clear() + d.prizes.Clear() + d.assets.Clear() + 10*len(d.friends) + 3*len(d.enemies)
}

// sift drops the enemies in the fog from those that the game has listed, and returns the last round's that are still
// thought to be where they were.
func (d *Director) sift() (remembered []piece) {
	if d.fog == nil {
		return d.enemies[:0]
	}
	d.units = slices.DeleteFunc(d.units, func(u strategy.Unit) bool { return !u.At.IsFinite() || !d.fog.Sees(u.At) })
	slices.SortFunc(d.units, func(a, b strategy.Unit) int { return cmp.Compare(a.ID, b.ID) })
	remembered = slices.DeleteFunc(d.enemies, func(p piece) bool {
		_, seen := slices.BinarySearchFunc(d.units, p.ID, func(u strategy.Unit, id strategy.ID) int { return cmp.Compare(u.ID, id) })
		return seen || d.fog.Sees(p.At)
	})
	d.units = slices.DeleteFunc(d.units, func(u strategy.Unit) bool { return u.Health <= 0 })
	return remembered
}

func (d *Director) rate(pieces []piece) []piece {
	for i := range d.units {
		if u := &d.units[i]; u.At.IsFinite() {
			pieces = append(pieces, piece{Unit: *u, Rating: d.game.Rate(u)})
		}
	}
	return pieces
}

func (d *Director) friend(id strategy.ID) *piece {
	if i, ok := slices.BinarySearchFunc(d.friends, id, func(p piece, id strategy.ID) int { return cmp.Compare(p.ID, id) }); ok {
		return &d.friends[i]
	}
	return nil
}

// members yields the units of a wave, but for any that were launched since the round began.
func (d *Director) members(w *Wave, yield func(*piece)) {
	for _, id := range w.Units {
		if p := d.friend(id); p != nil {
			yield(p)
		}
	}
}

// measure marks a wave's units as busy, and finds its strength and its centre.
func (d *Director) measure(w *Wave) {
	sum, n := geom.Vec{}, 0.
	w.Strength = 0
	d.members(w, func(p *piece) { p.busy, w.Strength, sum, n = true, w.Strength+p.Strength, sum.Add(p.At), n+1 })
	w.Centre = sum.Scale(1 / max(n, 1))
	if !w.mustered && !w.Pinned && w.cursor.State() == 0 {
		w.Goal = w.Centre // until the director finds it one
	}
	w.mustered = n > 0
}

// stamp puts the nth piece on the maps, counting the friends first.
func (d *Director) stamp(n int) (units int) {
	put := func(m *influence.Map, at geom.Vec, amount float64) int {
		switch {
		case !(amount > 0):
			return 1
		case d.options.RoundWalls:
			return m.Spread(at, d.options.Radius, amount)
		}
		return m.Stamp(at, d.options.Radius, amount)
	}
	if n < len(d.friends) {
		return put(d.assets, d.friends[n].At, d.stake(&d.friends[n]))
	}
	p := &d.enemies[n-len(d.friends)]
	return put(d.threat, p.At, p.Strength) + put(d.prizes, p.At, p.Worth)
}

// stake is the worth that a friend has for defence. A troop that is out has none: its own wave fights or retreats.
func (d *Director) stake(p *piece) float64 {
	if p.Role != Stays && p.At.Dist(d.game.Rally()) > d.options.Radius {
		return 0
	}
	return p.Worth
}

// ours reports whether a place is the side's to defend. Away from the rally point, it must have more at stake there
// than the enemy has, or else it is the one that intrudes.
func (d *Director) ours(at geom.Vec) bool {
	own, theirs := 0., 0.
	for i := range d.friends {
		if p := &d.friends[i]; p.Worth > 0 && p.At.Dist(at) <= d.options.Radius {
			own += d.stake(p)
		}
	}
	for i := range d.enemies {
		if p := &d.enemies[i]; p.Role == Stays && p.Worth > 0 && p.At.Dist(at) <= 2*d.options.Radius {
			theirs += p.Worth
		}
	}
	return own > theirs || own > 0 && at.Dist(d.game.Rally()) <= 2*d.options.Radius
}

// strengthNear sums the strength within a radius: that of troops, and that which stays.
func strengthNear(side []piece, at geom.Vec, radius float64) (troops, fixed float64) {
	for i := range side {
		switch p := &side[i]; {
		case p.At.Sub(at).LenSq() > radius*radius:
		case p.Role == Stays:
			fixed += p.Strength
		default:
			troops += p.Strength
		}
	}
	return troops, fixed
}

// spot is a hot point, moved onto the enemy nearest to it, with the enemy's strength there.
type spot struct {
	influence.Point
	troops, fixed float64
}

const mostSpots = 6

// hotSpots finds the hot points of a map, which are of the enemies that count.
func (d *Director) hotSpots(m *influence.Map, counts func(*piece) bool) (spots []spot, units int) {
	d.points, units = m.HotPoints(d.points[:0], influence.Peaks{Count: mostSpots, Apart: d.options.Radius})
	d.spots = d.spots[:0]
	for _, point := range d.points {
		var nearest *piece
		for i := range d.enemies {
			if p := &d.enemies[i]; counts(p) && (nearest == nil || p.At.Sub(point.At).LenSq() < nearest.At.Sub(point.At).LenSq()) {
				nearest = p
			}
		}
		if nearest != nil {
			point.At = nearest.At
			troops, fixed := strengthNear(d.enemies, point.At, d.options.Radius)
			d.spots = append(d.spots, spot{point, troops, fixed})
		}
	}
	return d.spots, units + len(d.points)*len(d.enemies)
}
