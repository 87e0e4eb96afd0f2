package arena

import (
	"slices"

	"github.com/noumiso/noumiso/planner/portfolio"
)

// partials has a player for each kind, which offers only the scripts that could matter soon.
func partials() []portfolio.Partial[Battle] {
	of := func(k kind) func(*Battle, int) bool {
		return func(b *Battle, i int) bool { return b.units[i].kind == k }
	}
	return []portfolio.Partial[Battle]{
		{Takes: of(knight), Offer: offerKnights},
		{Takes: of(archer), Offer: offerArchers},
		{Takes: of(rider), Offer: offerRiders},
	}
}

// nearing reports whether any of some units is within a gap of an enemy.
func (b *Battle) nearing(units []int, gap int32) bool {
	return slices.ContainsFunc(units, func(i int) bool { return b.units[i].gap <= gap })
}

// contact is the gap at which a melee is about to start.
const contact = 150

func offerKnights(offers []int, b *Battle, units []int) []int {
	if b.nearing(units, contact) {
		return append(offers, focus, kite)
	}
	return append(offers, focus, hold)
}

func offerArchers(offers []int, b *Battle, units []int) []int {
	if b.nearing(units, traitsOf[archer].reach) {
		return append(offers, kite, focus)
	}
	return append(offers, focus)
}

func offerRiders(offers []int, b *Battle, units []int) []int {
	offers = append(offers, focus)
	if b.census(1-units[0]/Army, archer).count > 0 {
		offers = append(offers, hunt)
	}
	if b.nearing(units, contact) {
		return append(offers, kite)
	}
	return append(offers, hold)
}
