package sideview

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Store lends followers the memory for their paths.
type Store = slab.Pool[Leg]

// Follower works a body's gamepad along a path. The zero value has none.
type Follower struct {
	// Misses are the leaps that it has lately missed.
	Misses Misses

	// The path has no Walk but its last leg, since every other begins by going to its own start.
	path    []Leg
	next    int32
	end     float32 // the X at which it ends, from the middle of its last node
	nearest float32 // that it has come to its present mark
	stalled float32 // seconds since then
	flight  flight
	checked bool // that the body is on the span or the ladder of the leg
	started bool // it has been to the leg's start
	whole   bool // the path has not been abandoned
}

// Follow takes on a path that ends at an X at a node. If a leap is under way, the path must begin where that lands.
func (f *Follower) Follow(t *Terrain, legs []Leg, end nav.Tile, x float64, store *Store) {
	var leap Leg
	leaping, flight := f.Leaping(), f.flight
	if leaping {
		leap = f.path[f.next]
	}
	f.Stop()
	if cap(f.path) < len(legs)+2 {
		slab.Put(store, f.path)
		f.path = slab.Get(store, len(legs)+2)
	}
	if leaping {
		f.path, f.flight, f.checked, f.started = append(f.path, leap), flight, true, true
	}
	for _, l := range legs {
		if l.Move != Walk {
			f.path = append(f.path, l)
		}
	}
	last := Leg{from: pack(end), to: pack(end)}
	if t.dangles(end) {
		last.Move = Climb
	}
	f.path, f.whole = append(f.path, last), true
	f.end = float32(x - t.middle(end.X))
}

// Redirect moves the end of the path to an X at a node, if that is on the same span.
func (f *Follower) Redirect(t *Terrain, end nav.Tile, x float64) bool {
	if !f.whole || !t.SameSpan(f.path[len(f.path)-1].To(), end) {
		return false
	}
	f.path[len(f.path)-1], f.end = Leg{from: pack(end), to: pack(end)}, float32(x-t.middle(end.X))
	if int(f.next) == len(f.path)-1 {
		f.nearest = math.MaxFloat32
	}
	return true
}

// Stop drops the path.
func (f *Follower) Stop() {
	*f = Follower{Misses: f.Misses, path: f.path[:0], nearest: math.MaxFloat32}
}

// Abandon drops the path, but for a leap that is under way.
func (f *Follower) Abandon() {
	if f.Leaping() {
		f.path, f.whole = f.path[:f.next+1], false
	} else if len(f.path) > 0 {
		f.Stop()
	}
}

// Release returns what the follower has borrowed.
func (f *Follower) Release(store *Store) {
	slab.Put(store, f.path)
	*f = Follower{}
}

// HasPath reports whether the follower has one to its end.
func (f *Follower) HasPath() bool { return f.whole }

// Leaping reports whether a leap is under way.
func (f *Follower) Leaping() bool { return f.flight.begun }

// Ahead returns the legs that are left, but for walks between them.
func (f *Follower) Ahead() []Leg { return f.path[f.next:] }

// Corners returns how many first and last nodes of legs the body has passed.
func (f *Follower) Corners() int {
	if f.started {
		return 2*int(f.next) + 1
	}
	return 2 * int(f.next)
}

// Origin returns the node from which a new path must begin, or false if the body is falling freely.
func (f *Follower) Origin(t *Terrain, b *Body) (nav.Tile, bool) {
	if f.Leaping() {
		return f.path[f.next].To(), true
	}
	return t.Locate(b)
}

// Renumber follows a move of the grid.
func (f *Follower) Renumber(by nav.Tile) {
	f.Abandon()
	f.Misses = Misses{}
	for i := range f.path {
		l := &f.path[i]
		l.from, l.to = node{l.from.x + int16(by.X), l.from.y + int16(by.Y)}, node{l.to.x + int16(by.X), l.to.y + int16(by.Y)}
	}
}

// Holds reports whether the rest of the path can still be taken, after edits within some areas.
func (f *Follower) Holds(t *Terrain, b *Body, areas []nav.Area) bool {
	at, located := f.Origin(t, b)
	for i := range f.Ahead() {
		l := &f.Ahead()[i]
		if i == 0 && f.Leaping() {
			continue
		}
		scope := t.scope(l.From(), max(int(l.to.y-l.from.y), 0))
		touched := l.Move < Jump || slices.ContainsFunc(areas, func(a nav.Area) bool { return overlap(a, scope) })
		if located && !t.joins(at, l.From()) || touched && !t.holds(l) {
			return false
		}
		at, located = l.To(), true
	}
	return true
}

// Leads reports whether a body at a node can take a path that ends at another. If in doubt, it tries every leg.
func (t *Terrain) Leads(at nav.Tile, legs []Leg, end nav.Tile, doubt bool) bool {
	if len(legs) == 0 {
		return t.joins(at, end)
	}
	for i := 0; doubt && i < len(legs); i++ {
		if !t.holds(&legs[i]) {
			return false
		}
	}
	return t.joins(at, legs[0].From())
}

// End returns where the middle of the body will be at the end of its path.
func (f *Follower) End(t *Terrain) geom.Vec {
	n := f.path[len(f.path)-1].To()
	return geom.Vec{X: t.middle(n.X) + float64(f.end), Y: t.Centre(n).Y}
}

// AppendWay appends the places that the middle of the body has yet to pass through.
func (f *Follower) AppendWay(dst []geom.Vec, t *Terrain, b Body) []geom.Vec {
	if !f.whole {
		return dst
	}
	legs := f.Ahead()
	if f.Leaping() {
		const most = 1000 // steps
		c, flight := t.courseOf(&legs[0]), f.flight
		b.held, b.rising, b.climbing = flight.holding, flight.holding, false
		for range most {
			in, s := t.fly(&legs[0], &c, &flight, &b, t.Step)
			if s != going {
				break
			}
			b.Step(t, &t.Physics, in, t.Step)
			dst = append(dst, b.Centre(t))
		}
		legs = legs[1:]
	} else if f.started && len(legs) > 1 && legs[0].Move == Climb {
		dst, legs = append(dst, t.Centre(legs[0].To())), legs[1:]
	}
	for i := range legs[:len(legs)-1] {
		dst = t.AppendTrace(dst, &legs[i])
	}
	return append(dst, f.End(t))
}

// joins reports whether two nodes are on one span or one ladder.
func (t *Terrain) joins(a, b nav.Tile) bool {
	return t.SameSpan(a, b) || a.X == b.X && t.climbs(a.X, a.Y, b.Y)
}

// Code saves or restores the follower.
func (f *Follower) Code(c *wire.Coder, store *Store) {
	f.Misses.code(c)
	n := c.Len(len(f.path))
	if n > cap(f.path) {
		slab.Put(store, f.path)
		f.path = slab.Get(store, n)
	}
	f.path = f.path[:n]
	if n == 0 {
		f.Stop()
		return
	}
	for i := range f.path {
		f.path[i].code(c)
	}
	wire.Int(c, &f.next)
	wire.Singles(c, &f.end, &f.nearest, &f.stalled, &f.flight.seconds)
	wire.Flags(c, &f.checked, &f.started, &f.whole, &f.flight.begun, &f.flight.holding, &f.flight.airborne, &f.flight.homing, &f.flight.grabbing)
	if uint(f.next) >= uint(n) {
		f.Stop()
		c.Fail(errDamaged)
	}
}
