package flight

import (
	"cmp"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// flier is the state of one. Its position over the map is in the table.
type flier struct {
	flies bool

	// These are in the game's units.
	z        float64 // of its underside, from zero; NaN until it has been placed
	altitude float64 // z above the floor, as the table shows it
	cruise   float64 // the altitude of its goals; NaN leaves that to its settings
	hover    float64 // the altitude that it keeps without an order
	raised

	// The rest is in tiles, and its points are those of its space.
	velocity octree.Point
	press    press
	space    *octree.Space
	radius   float64 // in the game's units, when its path was last checked
	width    int
	course
	// What it has chosen in this substep.
	chosen   octree.Point
	buried   bool // it is in something solid, and on its way out
	pressing press
	dodging  bool
	// touching is the nearest who is in its way, if any.
	touching table.Entity
}

// course is a flier's progress towards one goal.
type course struct {
	path    []octree.Point // it is on the leg that ends at next
	next    int
	outcome octree.Status // of the search that found the path
	search  search
	seat    int // of a search that has begun

	aim     octree.Point // the goal, as it is now
	planned octree.Point // and as it was when the path was sought
	reach   float64      // how near to that is near enough

	mark            octree.Point // where it was when it last made headway
	stalled, jammed float64      // the seconds since then, and those for which others have kept it from its goal
	strikes         int
	nearest         float64 // that it has come to the end of its path
	blocker         blocker // the last since then
}

// blocker is an agent that has been in a flier's way.
type blocker struct {
	who  table.Entity
	at   geom.Vec
	firm bool
}

// search is where a flier stands with the budget.
type search uint8

const (
	searchNone search = iota
	searchAsked
	searchBegun
)

// flier returns nil for an agent that is none.
func (s *System) flier(slot int) *flier {
	if slot >= s.slots {
		return nil
	}
	if f := paged.Peek(&s.fliers, slot); f != nil && f.flies {
		return f
	}
	return nil
}

// Relink gives wings to an agent whose Movement flies, and takes them from any other.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	s.cover()
	settings := s.settingsOf(s.walkers.MovementOf(slot))
	if settings == nil {
		s.Release(slot)
		return
	}
	f := s.open(slot, settings)
	s.fit(slot, f)
	s.Lift(slot, f.altitude)
	if !s.Alive(e) && !f.space.Ready() { // a question of the game's, for which no job would map the air
		f.space.Build(math.MaxInt)
	}
	if s.Agent(slot).Turning != (components.Turning{}) {
		s.Warn(fmt.Errorf("an agent with the movement %q has a Turning, which fliers ignore: give it an Acceleration for wide turns",
			s.Vocabulary.Movement(s.walkers.MovementOf(slot)).Name))
	}
}

// cover makes room for all who have joined.
func (s *System) cover() {
	s.slots = max(s.slots, len(s.IDs))
	paged.Fit(&s.fliers, s.slots)
}

// open makes a flier of an agent, unless it is one. A new agent is in the air, and one that has walked takes off.
func (s *System) open(slot int, settings *Settings) *flier {
	s.cover()
	s.ProvideForAltitude()
	f := paged.Open(&s.fliers, slot)
	if !f.flies {
		*f = flier{flies: true, z: math.NaN(), cruise: math.NaN()}
		f.height, f.hover = math.NaN(), s.cruiseOf(f, settings)
		if s.Flags[slot]&table.Rebound == 0 && s.Position[slot].IsFinite() {
			f.z = s.floor(s.Position[slot])
		}
	}
	return f
}

func (s *System) cruiseOf(f *flier, settings *Settings) float64 {
	if math.IsNaN(f.cruise) {
		return cmp.Or(settings.Altitude, usualAltitude*s.Tile)
	}
	return f.cruise
}

// fit gives a flier the space for its size and its ceiling, and a height once it has a place.
func (s *System) fit(slot int, f *flier) {
	radius, _ := s.Bulk(slot)
	width, ceiling := octree.Width(radius/s.Tile), s.ceilingOf(s.settings(slot))
	if f.space == nil || !f.space.Is(width, ceiling) {
		f.space, f.width = s.spaceFor(width, ceiling), width
		s.dropCourse(f)
	}
	if at := s.Position[slot]; math.IsNaN(f.z) && at.IsFinite() {
		floor, obstacle := s.Grid.Heights(s.Grid.TileAt(at))
		f.z = min(floor+max(f.hover, obstacle), max(floor, ceiling*s.Tile))
		s.showAltitude(slot, f)
	}
}

func (s *System) settings(slot int) *Settings { return s.settingsOf(s.walkers.MovementOf(slot)) }

// Release grounds an agent.
func (s *System) Release(slot int) {
	if f := s.flier(slot); f != nil {
		s.dropCourse(f)
		*f = flier{}
		s.Lift(slot, 0)
	}
}

func (s *System) dropPath(f *flier) {
	slab.Put(&s.paths, f.path)
	f.path, f.next = nil, 0
}

func (s *System) dropCourse(f *flier) {
	s.dropPath(f)
	f.course = course{}
}

func (s *System) resizePath(f *flier, n int) {
	if n == 0 || n > cap(f.path) {
		s.dropPath(f)
	}
	if n > cap(f.path) {
		f.path = slab.Get(&s.paths, n)
	}
	f.path = f.path[:n]
}

func (s *System) floor(at geom.Vec) float64 {
	floor, _ := s.Grid.Heights(s.Grid.TileAt(at))
	return floor
}

func (s *System) showAltitude(slot int, f *flier) {
	f.altitude = max(f.z-s.floor(s.Position[slot]), 0)
	s.Lift(slot, f.altitude)
}

func (s *System) place(slot int, f *flier) octree.Point { return f.space.Place(s.Position[slot], f.z) }

func (s *System) body(slot int, f *flier) octree.Body {
	radius, _ := s.Bulk(slot)
	return f.space.Body(radius / s.Tile)
}

// underside returns the height of any agent's, from zero.
func (s *System) underside(slot int) float64 {
	if f := s.flier(slot); f != nil && !math.IsNaN(f.z) {
		return f.z
	}
	return s.floor(s.Position[slot])
}

// Altitude returns how far an agent is above the floor.
func (s *System) Altitude(e table.Entity) float64 {
	if !s.Alive(e) {
		return 0
	}
	if f := s.flier(e.Slot()); f != nil {
		return f.altitude
	}
	return 0
}

// winged returns the flier of an agent whose settings say that it is one, even if no sync has seen those. Otherwise it is nil.
func (s *System) winged(e table.Entity, altitude float64) *flier {
	if !s.Alive(e) || !(math.Abs(altitude) <= math.MaxFloat32) {
		return nil
	}
	if settings := s.settingsOf(s.Agent(e.Slot()).Movement); settings != nil {
		return s.open(e.Slot(), settings)
	}
	return nil
}

// SetAltitude puts a flier at a height above the floor, and reports whether it is one.
func (s *System) SetAltitude(e table.Entity, altitude float64) bool {
	f, slot := s.winged(e, altitude), e.Slot()
	if f == nil {
		return false
	}
	f.hover, f.z = min(max(altitude, 0), octree.Highest*s.Tile), math.NaN()
	if at := s.Position[slot]; at.IsFinite() {
		f.z = s.floor(at) + f.hover
		s.showAltitude(slot, f)
	}
	if len(f.path) > 0 && f.space.Ready() {
		f.space.Refresh()
		s.keepPathIfClear(slot, f)
	}
	return true
}

// FlyAt sets the altitude at which a flier cruises, and reports whether it is one.
func (s *System) FlyAt(e table.Entity, altitude float64) bool {
	f := s.winged(e, altitude)
	if f != nil {
		s.flyAt(e.Slot(), f, altitude)
	}
	return f != nil
}

func (s *System) flyAt(slot int, f *flier, altitude float64) {
	f.cruise, f.hover = max(altitude, 0), max(altitude, 0)
	f.overrule(s.Buffer(slot))
}
