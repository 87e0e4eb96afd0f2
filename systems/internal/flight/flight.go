// Package flight is the pilot of agents that fly with altitude.
package flight

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// usualAltitude is the tiles above the floor at which a flier cruises, unless its settings say.
const usualAltitude = 2

// Settings are those of a way of flying.
type Settings components.Flight

// Digest stands for the settings in a snapshot.
func (f *Settings) Digest() uint64 {
	return rng.Mix(rng.Mix(math.Float64bits(f.Altitude)) ^ math.Float64bits(f.Ceiling))
}

// Define adds a way of flying.
func Define(v *table.Vocabulary, name string, f components.Flight) (components.Movement, error) {
	var faults []error
	if !(f.Altitude >= 0 && f.Altitude <= math.MaxFloat32) {
		faults = append(faults, fmt.Errorf("movement %q: its Altitude is %v: it must be positive and finite, or 0 for two tiles", name, f.Altitude))
	}
	if !(f.Ceiling >= 0) {
		faults = append(faults, fmt.Errorf("movement %q: its Ceiling is %v: it must be positive, or 0 for none", name, f.Ceiling))
	}
	if faults != nil {
		return 0, errors.Join(faults...)
	}
	return v.DefineMovement(name, (*Settings)(&f))
}

// System finds and flies the routes of fliers.
type System struct {
	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Gamepads
	*table.Minds
	walkers *table.Walkers

	fliers paged.Column[flier]
	slots  int // that it has room for
	paths  slab.Pool[octree.Point]
	spaces []space // in order, so that an image does not depend on which was needed first
	// version is that of the grid when the paths were last checked.
	version uint64

	lane    *budget.Lane
	seats   [budget.Seats]octree.Search
	askers  []asker // by worker, after one for the game's questions
	goals   []octree.Point
	present bool    // there is a flier in this frame
	widest  float64 // the greatest radius among them, in tiles

	step            float64 // the seconds in a substep
	first           bool    // of the frame's substeps
	choose, advance func(worker, lo, hi int)
}

type space struct {
	*octree.Space
	width   int
	ceiling float64
	saved   int // the rows that the image at hand has built
}

// New returns the system, with the air mapped for each way of flying that is defined.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, gamepads *table.Gamepads, minds *table.Minds,
	walkers *table.Walkers,
) *System {
	s := &System{Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: gamepads, Minds: minds, walkers: walkers}
	s.lane = s.Scheduler.NewRareLane((*seats)(s))
	s.choose, s.advance = s.chooseSlots, s.advanceSlots
	for _, m := range s.Vocabulary.Movements {
		if settings, ok := m.Settings.(*Settings); ok {
			s.spaceFor(1, s.ceilingOf(settings)).Build(math.MaxInt)
		}
	}
	return s
}

// settingsOf returns nil for a movement that is no way of flying.
func (s *System) settingsOf(m components.Movement) *Settings {
	if int(m) > len(s.Vocabulary.Movements) {
		return nil
	}
	settings, _ := s.Vocabulary.Movement(m).Settings.(*Settings)
	return settings
}

// ceilingOf is in tiles.
func (s *System) ceilingOf(f *Settings) float64 {
	return min(cmp.Or(f.Ceiling/s.Tile, octree.Highest), octree.Highest)
}

// spaceFor returns the air for some bodies. One that is new has yet to be built. No worker may call it.
func (s *System) spaceFor(width int, ceiling float64) *octree.Space {
	i, known := slices.BinarySearchFunc(s.spaces, space{width: width, ceiling: ceiling}, func(a, b space) int {
		return cmp.Or(cmp.Compare(a.width, b.width), cmp.Compare(a.ceiling, b.ceiling))
	})
	if s.spaces == nil {
		s.reserve()
	}
	if !known {
		s.spaces = slices.Insert(s.spaces, i, space{Space: octree.New(s.Grid, width, ceiling), width: width, ceiling: ceiling})
	}
	return s.spaces[i].Space
}

// reserve takes the memory that a game without fliers does not need.
func (s *System) reserve() {
	s.askers = make([]asker, 1+s.Pool.Count())
	for i := range s.seats {
		s.seats[i].Reserve()
	}
	for n := 8; n <= 32; n *= 2 {
		slab.Reserve(&s.paths, n, 2048/n)
	}
}

// each visits the fliers in some slots, but for those whose components the game has just moved.
func (s *System) each(lo, hi int, visit func(slot int, f *flier)) {
	var room [table.Grain]int32
	for ; lo < hi; lo += table.Grain {
		for _, slot := range s.Pick(&room, lo, hi, table.Piloted|table.Rebound, table.Piloted) {
			if f := s.flier(int(slot)); f != nil && s.IDs[slot] != 0 {
				visit(int(slot), f)
			}
		}
	}
}

// Of returns the system among a table's pilots.
func Of(t *table.Table) *System {
	for _, pilot := range t.Pilots {
		if s, ok := pilot.(*System); ok {
			return s
		}
	}
	return nil
}
