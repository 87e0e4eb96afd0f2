// Package arena is a small game of 8 against 8, fast enough to be the forward model of a portfolio search.
// It uses whole numbers, and both sides act at once, so neither has an edge.
//
// It serves the train command, the tests and the benchmarks, and is no part of the library's API.
package arena

import (
	"math"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	// Army is the number of units on a side. Side 0 has the first of the battle's units.
	Army          = 8
	width, height = 1600, 1000

	lastStep = 120 // then the stronger side wins
)

type kind uint8

const (
	knight kind = iota
	archer
	rider
	kinds
)

type traits struct{ hp, damage, reload, reach, speed int32 }

var traitsOf = [kinds]traits{
	knight: {hp: 150, damage: 30, reload: 2, reach: 50, speed: 30},
	archer: {hp: 60, damage: 18, reload: 3, reach: 320, speed: 34},
	rider:  {hp: 90, damage: 18, reload: 2, reach: 60, speed: 70},
}

type unit struct {
	x, y, hp int32
	wait     int32 // steps until it can strike
	kind     kind
	// These follow from the rest.
	nearest uint8 // enemy
	gap     int32 // to it
}

func (u *unit) traits() *traits { return &traitsOf[u.kind] }

func (u *unit) squaredGap(to *unit) int32 { return (u.x-to.x)*(u.x-to.x) + (u.y-to.y)*(u.y-to.y) }

func (u *unit) within(reach int32, of *unit) bool { return u.squaredGap(of) <= reach*reach }

func root(square int32) int32 { return int32(math.Sqrt(float64(square))) }

// Battle is the whole state of a game, and a portfolio.Model. A copy is a snapshot.
type Battle struct {
	units [2 * Army]unit
	step  int
	alive [2]int
}

// New returns battle number n of a seed: two armies of the same random make-up, each scattered on its own half.
func New(seed uint64, n int) *Battle {
	b, random := new(Battle), bt.NewRand(seed, uint64(n))
	for i := range Army {
		k := kind(i / 2)
		if k == kinds {
			k = kind(random.IntN(int(kinds)))
		}
		for side, left := range [2]int{250, width - 550} {
			x, y := left+random.IntN(301), 200+random.IntN(height-399)
			b.units[side*Army+i] = unit{x: int32(x), y: int32(y), hp: traitsOf[k].hp, kind: k}
		}
	}
	b.survey()
	return b
}

// Order is what a unit does in one step. The zero value stands still.
type Order struct {
	verb   verb
	target uint8
}

type verb uint8

const (
	stand  verb = iota
	attack      // strike the target, or walk towards it if it is out of reach
	avoid       // walk away from it
)

// Step carries out an order for each unit, and returns its cost in work units.
func (b *Battle) Step(orders []Order) (work int) {
	before := b.units
	for i, order := range orders {
		if before[i].hp <= 0 {
			continue
		}
		u, target := &b.units[i], &before[order.target]
		u.wait = max(u.wait-1, 0)
		switch t := u.traits(); {
		case order.verb == avoid:
			u.walk(target, -t.speed)
		case order.verb == stand:
		case !u.within(t.reach, target):
			u.walk(target, t.speed)
		case before[i].wait == 0:
			b.units[order.target].hp -= t.damage
			u.wait = t.reload
		}
	}
	b.step++
	b.survey()
	return 8 + 3*(b.alive[0]+b.alive[1])
}

func (u *unit) walk(to *unit, by int32) {
	const body = 30
	gap := max(root(u.squaredGap(to)), 1)
	by = min(by, gap-body)
	u.x, u.y = min(max(u.x+(to.x-u.x)*by/gap, 0), width), min(max(u.y+(to.y-u.y)*by/gap, 0), height)
}

// survey counts the living, and finds each one's nearest enemy.
func (b *Battle) survey() {
	// A squared gap with an index in its low bits, so that one min finds both.
	var least [2 * Army]int32
	for i := range least {
		least[i] = math.MaxInt32
	}
	for i := range int32(Army) {
		for j := int32(Army); j < 2*Army && b.units[i].hp > 0; j++ {
			if b.units[j].hp > 0 {
				square := b.units[i].squaredGap(&b.units[j]) << 4
				least[i], least[j] = min(least[i], square|j), min(least[j], square|i)
			}
		}
	}
	b.alive = [2]int{}
	for i := range b.units {
		u := &b.units[i]
		u.nearest, u.gap = uint8(least[i]&15), root(least[i]>>4)
		if u.hp > 0 {
			b.alive[i/Army]++
		}
	}
}

// CopyFrom overwrites the battle.
func (b *Battle) CopyFrom(other *Battle) { *b = *other }

// Units counts the dead too.
func (b *Battle) Units() int { return len(b.units) }

// Side returns -1 for a dead unit.
func (b *Battle) Side(unit int) int {
	if b.units[unit].hp <= 0 {
		return -1
	}
	return unit / Army
}

// Over reports whether a side is wiped out, or time is up.
func (b *Battle) Over() bool { return b.alive[0] == 0 || b.alive[1] == 0 || b.step >= lastStep }

// Value compares the sides' strengths. When the battle is over, it is positive for the winner.
func (b *Battle) Value(side int) float64 { return (b.strength(side) - b.strength(1-side)) / Army }

// strength sums the square roots of health, since a wounded unit strikes as hard as a fresh one.
func (b *Battle) strength(side int) (sum float64) {
	for _, u := range b.army(side) {
		sum += math.Sqrt(float64(max(u.hp, 0)) / float64(u.traits().hp))
	}
	return sum
}

func (b *Battle) army(side int) []unit { return b.units[side*Army:][:Army] }

// Code saves or restores the battle.
func (b *Battle) Code(c *noumiso.Coder) {
	field := func(value, lowest, highest int32) int32 {
		n := int(value)
		c.Int(&n)
		return min(max(int32(n), lowest), highest)
	}
	c.Int(&b.step)
	for i := range b.units {
		u := &b.units[i]
		u.kind = kind(field(int32(u.kind), 0, int32(kinds-1)))
		u.x, u.y = field(u.x, 0, width), field(u.y, 0, height)
		u.hp, u.wait = field(u.hp, math.MinInt16, u.traits().hp), field(u.wait, 0, u.traits().reload)
	}
	b.survey()
}
