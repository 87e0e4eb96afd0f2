package sensors

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/wire"
)

// Relation is how one team regards another. As a filter it may be several, combined with |.
type Relation uint8

// The relations.
const (
	Hostile Relation = 1 << iota
	Neutral
	Friendly

	Anyone = Hostile | Neutral | Friendly
)

// String returns the names of the relations, as in "Hostile|Neutral", or "Any".
func (r Relation) String() string {
	if r == Anyone {
		return "Any"
	}
	return bitset.Names(uint64(r), "Hostile", "Neutral", "Friendly")
}

// Relations is how each team regards each other. In the zero value a team is friendly to itself and hostile
// to the rest. Any number of goroutines may read it, provided that none changes it meanwhile.
type Relations struct {
	relationsView          //lint:ignore U1000 hidden.Of reaches it
	exceptions    []regard // sorted by pair
}

type regard struct {
	pair     uint16
	relation Relation
}

func usualRelation(team, other uint8) Relation {
	if team == other {
		return Friendly
	}
	return Hostile
}

// Of returns how team regards other.
func (r *Relations) Of(team, other uint8) Relation {
	if len(r.exceptions) > 0 {
		if i, _, found := r.search(team, other); found {
			return r.exceptions[i].relation
		}
	}
	return usualRelation(team, other)
}

// Set makes two teams regard each other alike. It panics unless the relation is Hostile, Neutral or Friendly.
func (r *Relations) Set(a, b uint8, relation Relation) {
	r.SetOneWay(a, b, relation)
	r.SetOneWay(b, a, relation)
}

// SetOneWay is like [Relations.Set], but changes only how team regards other.
func (r *Relations) SetOneWay(team, other uint8, relation Relation) {
	if relation != Hostile && relation != Neutral && relation != Friendly {
		panic(fmt.Sprintf("noumiso: a team is either Hostile, Neutral or Friendly to another, not %d", relation))
	}
	i, pair, found := r.search(team, other)
	if found {
		r.exceptions = slices.Delete(r.exceptions, i, i+1)
	}
	if relation != usualRelation(team, other) {
		r.exceptions = slices.Insert(r.exceptions, i, regard{pair, relation})
	}
}

func (r *Relations) search(team, other uint8) (i int, pair uint16, found bool) {
	pair = uint16(team)<<8 | uint16(other)
	i, found = slices.BinarySearchFunc(r.exceptions, pair, func(e regard, pair uint16) int { return cmp.Compare(e.pair, pair) })
	return i, pair, found
}

// Code saves or restores the table. It is for snapshots.
func (r *relationsMachinery) Code(c *wire.Coder) {
	wire.Resize(c, &r.exceptions)
	for i := range r.exceptions {
		wire.Int(c, &r.exceptions[i].pair)
		wire.Int(c, &r.exceptions[i].relation)
	}
}
