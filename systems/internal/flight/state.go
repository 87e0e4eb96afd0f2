package flight

import (
	"errors"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

var errDamaged = errors.New("a saved flier is damaged")

// Renumber maps the air again, and moves the paths with the tiles. Searches begin afresh.
func (s *System) Renumber(by nav.Tile) {
	s.Refresh()
	for _, space := range s.spaces {
		ready := space.Ready()
		space.Reset()
		if ready {
			space.Build(math.MaxInt)
		}
	}
	shift := octree.Point{X: float64(by.X), Y: float64(by.Y)}
	s.each(0, len(s.IDs), func(_ int, f *flier) {
		for i := range f.path {
			f.path[i] = f.path[i].Add(shift)
		}
		f.aim, f.planned, f.mark, f.search = f.aim.Add(shift), f.planned.Add(shift), f.mark.Add(shift), searchNone
	})
	s.version = 0
}

// CodeAgents saves or restores the fliers.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	if len(s.Vocabulary.Movements) == 0 {
		return
	}
	for _, slot := range b.Slots {
		s.codeAgent(c, int(slot))
	}
}

func (s *System) codeAgent(c *wire.Coder, slot int) {
	if s.settings(slot) == nil {
		if f := s.flier(slot); f != nil && c.Reading() {
			s.dropCourse(f)
			*f = flier{}
			s.Lift(slot, 0)
		}
		return
	}
	f := paged.Open(&s.fliers, slot)
	wire.Floats(c, &f.z, &f.altitude, &f.cruise, &f.hover, &f.height, &f.goal.X, &f.goal.Y, &f.stalled, &f.jammed, &f.radius, &f.reach, &f.nearest, &f.blocker.at.X, &f.blocker.at.Y)
	for i := range f.answers {
		p := &f.answers[i]
		wire.Floats(c, &p.at.X, &p.at.Y, &p.height)
	}
	wire.Flags(c, &f.overruled, &f.blocker.firm)
	wire.Int(c, &f.blocker.who)
	wire.Int(c, &f.press.rank)
	wire.Bytes(c, (*uint8)(&f.outcome), (*uint8)(&f.search))
	for _, p := range [...]*octree.Point{&f.velocity, &f.press.along, &f.aim, &f.planned, &f.mark} {
		p.Code(c)
	}
	if n := c.Len(len(f.path)); c.Reading() {
		s.resizePath(f, n)
	}
	for i := range f.path {
		f.path[i].Code(c)
	}
	for _, n := range [...]*int{&f.known, &f.width, &f.next, &f.seat, &f.strikes} {
		wire.Int(c, n)
	}
	if c.Reading() {
		f.flies = true
		if !f.sound() || len(f.path) > 0 && s.walkers.Route(slot) == nil {
			c.Fail(errDamaged)
			s.dropCourse(f)
			*f = flier{flies: true, width: 1}
		}
	}
}

func (f *flier) sound() bool {
	broken := func(p octree.Point) bool { return !p.IsFinite() }
	return uint(f.known) <= uint(len(f.answers)) && soundWidth(f.width) && uint(f.seat) < budget.Seats && f.search <= searchBegun &&
		(len(f.path) == 0 && f.next == 0 || f.next > 0 && f.next < len(f.path)) && !slices.ContainsFunc(f.path, broken) &&
		!broken(f.velocity) && !broken(f.press.along) && !math.IsInf(f.z, 0) && f.hover >= 0 && f.altitude >= 0
}

func soundWidth(width int) bool { return width >= 1 && width <= octree.Width(nav.MaxRadius) }

// Code follows the restoring of the agents, and does what the workers could not.
func (s *System) Code(c *wire.Coder) {
	if !c.Reading() {
		return
	}
	s.present, s.version = false, 0
	s.each(0, len(s.IDs), func(slot int, f *flier) {
		f.space, s.present = s.spaceFor(f.width, s.ceilingOf(s.settings(slot))), true
		s.ProvideForAltitude()
		s.Lift(slot, f.altitude)
	})
}

// CodeJobs saves or restores how far the air has been mapped, and the searches.
func (s *System) CodeJobs(c *wire.Coder) {
	if c.Reading() {
		s.readSpaces(c)
	} else {
		s.writeSpaces(c)
	}
	for i := range s.seats {
		if s.lane.Taken(i) {
			s.seats[i].Code(c)
		}
	}
}

// writeSpaces lists those that have been begun. A width of 0 ends the list.
func (s *System) writeSpaces(c *wire.Coder) {
	for i := range s.spaces {
		if space := &s.spaces[i]; space.Built() > 0 {
			built := space.Built()
			wire.Int(c, &space.width)
			c.Float(&space.ceiling)
			wire.Int(c, &built)
		}
	}
	wire.Int(c, new(int))
}

func (s *System) readSpaces(c *wire.Coder) {
	for i := range s.spaces {
		s.spaces[i].saved = 0
	}
	for {
		var read space
		if wire.Int(c, &read.width); read.width == 0 {
			break
		}
		c.Float(&read.ceiling)
		wire.Int(c, &read.saved)
		if !soundWidth(read.width) || !slices.ContainsFunc(s.Vocabulary.Movements, func(m table.Movement) bool {
			settings, ok := m.Settings.(*Settings)
			return ok && s.ceilingOf(settings) == read.ceiling
		}) {
			c.Fail(errDamaged)
			break
		}
		read.Space = s.spaceFor(read.width, read.ceiling)
		s.spaces[slices.IndexFunc(s.spaces, func(known space) bool { return known.Space == read.Space })] = read
	}
	for _, space := range s.spaces {
		space.SetBuilt(space.saved)
	}
}

// Export adds the fliers' heights.
func (s *System) Export(out *table.Export) {
	for i, e := range s.Order {
		f := s.flier(e.Slot())
		if f == nil {
			continue
		}
		to := &saved.Flight{
			Z: f.z, Climb: f.velocity.Z * s.Tile, Cruise: f.cruise, Hover: f.hover, Goal: f.goal, GoalHeight: f.height,
			Known: f.known, Overruled: f.overruled,
		}
		for _, p := range f.answers {
			to.Answers = append(to.Answers, saved.Item{At: p.at, Height: p.height})
		}
		out.Agents[i].Flight = to
	}
}

// Import puts the fliers back in the air. One that was saved as a walker starts at the altitude at which it cruises.
func (s *System) Import(in *table.Import) error {
	return in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) error {
		f, from := s.flier(slot), a.Flight
		if f == nil {
			return nil
		}
		if from != nil {
			f.z, f.cruise, f.hover, f.goal, f.height = from.Z, from.Cruise, from.Hover, from.Goal, from.GoalHeight
			f.known, f.overruled = from.Known, from.Overruled
			for i, it := range from.Answers[:min(len(from.Answers), len(f.answers))] {
				f.answers[i] = raisedPoint{it.At, it.Height}
			}
			if v := octree.Above(a.Velocity, from.Climb).Scale(s.PerUnit); v.IsFinite() {
				f.velocity = v
			}
		}
		s.fit(slot, f)
		if !math.IsNaN(f.z) {
			s.showAltitude(slot, f)
		}
		if !f.sound() {
			return errDamaged
		}
		return nil
	})
}
