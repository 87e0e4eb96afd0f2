// Package scouting keeps what a commander knows of the enemy, and sends scouts to learn more.
//
//   - Divide a map into regions with [Survey], or list them yourself.
//   - Call [Intel.Observe] often, and read [Intel.Sightings].
//   - Ask [Intel.Send] where each scout should go.
//
// Each call takes time in proportion to the enemies and the regions, and allocates nothing once warm.
package scouting

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
)

// World is what scouting needs of a game.
type World interface {
	// Sees reports whether a point is clear of this side's fog of war.
	Sees(at geom.Vec) bool
	// Enemies appends the enemy's units and buildings. It may leave out those in the fog, unless the mode is
	// Informed. One that has died since the last call should be listed, with no Health.
	Enemies(dst []strategy.Unit) []strategy.Unit
}

// Mode says how much a commander may know.
type Mode uint8

// The modes.
const (
	// Honest knows only what has been seen.
	Honest Mode = iota
	// Informed knows where every enemy is. Its scouts are for show, and are quick to chance on the enemy.
	Informed
)

// String returns its name in lower case.
func (m Mode) String() string {
	return [...]string{"honest", "informed", "invalid"}[min(m, Informed+1)]
}

// Options set up an [Intel].
type Options struct {
	Mode    Mode
	Regions []Region
	// Memory is how many seconds a unit is remembered after it was last seen. Zero means 120.
	Memory float64
	// Fixed reports whether a kind cannot move. One of those is remembered until its place is seen empty.
	// Nil means that all can.
	Fixed func(strategy.Kind) bool
}

// Sighting is an enemy as it was last known.
type Sighting struct {
	strategy.Unit
	// When is the time of that knowledge.
	When float64
	// Lost means that it is no longer at that place.
	Lost bool
	// Seen means that it has been in sight. In Informed mode, act only on such enemies to appear fair.
	Seen bool
}

// Intel is one side's knowledge of the enemy.
type Intel struct {
	options   Options
	sightings []Sighting // by ID
	regions   []region

	enemies []strategy.Unit
}

// New returns an Intel that knows nothing yet.
func New(o Options) (*Intel, error) {
	if o.Mode > Informed || !(o.Memory >= 0) {
		return nil, fmt.Errorf("scouting: Mode %d with Memory %v: the mode must be Honest or Informed, and the memory 0 or more", o.Mode, o.Memory)
	}
	o.Memory = cmp.Or(o.Memory, 120)
	in := &Intel{options: o}
	for i, r := range o.Regions {
		if !r.At.IsFinite() || r.Class > SearchFirst {
			return nil, fmt.Errorf("scouting: region %d is %+v, but needs a finite place and a known class", i, r)
		}
		in.regions = append(in.regions, region{Region: r, visited: unvisited})
	}
	return in, nil
}

// Sightings returns the known enemies, by ID. The slice is good until the next Observe, and must not be changed.
func (in *Intel) Sightings() []Sighting { return in.sightings }

func (in *Intel) fixed(k strategy.Kind) bool { return in.options.Fixed != nil && in.options.Fixed(k) }

// Observe takes in what is in sight, and returns its cost in work units. In Honest mode neither depends on
// anything in the fog.
func (in *Intel) Observe(w World, now float64) (units int) {
	informed := in.options.Mode == Informed
	in.enemies = w.Enemies(in.enemies[:0])
	for _, u := range in.enemies {
		seen := u.At.IsFinite() && w.Sees(u.At)
		if !seen && (!informed || !u.At.IsFinite()) {
			continue
		}
		i, known := slices.BinarySearchFunc(in.sightings, u.ID, func(s Sighting, id strategy.ID) int { return cmp.Compare(s.ID, id) })
		if !known {
			in.sightings = slices.Insert(in.sightings, i, Sighting{})
		}
		if !informed {
			u.Target = 0 // it may be something in the fog
		}
		in.sightings[i] = Sighting{Unit: u, When: now, Seen: seen || in.sightings[i].Seen}
		units += 2 + bits.Len(uint(len(in.sightings)))
	}
	kept := in.sightings[:0]
	for _, s := range in.sightings {
		s.Lost = s.Lost || s.When < now && (informed || w.Sees(s.At))
		if fixed := in.fixed(s.Kind); s.Health > 0 && (!s.Lost || !fixed && !informed) && (fixed || now-s.When <= in.options.Memory) {
			kept = append(kept, s)
		}
	}
	in.sightings = kept
	return units + 1 + len(kept) + in.visit(w, now)
}

// Code saves or restores the sightings and the state of each region.
func (in *Intel) Code(c *wire.Coder) {
	wire.Resize(c, &in.sightings)
	for i := range in.sightings {
		s := &in.sightings[i]
		s.Code(c)
		c.Float(&s.When)
		c.Bool(&s.Lost)
		c.Bool(&s.Seen)
	}
	if c.Len(len(in.regions)) != len(in.regions) {
		c.Fail(errors.New("the saved scouting has another number of regions"))
		return
	}
	for i := range in.regions {
		c.Float(&in.regions[i].visited)
		wire.Int(c, &in.regions[i].scout)
	}
}
