package hunt

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// A goal's cost is the walk to it, in tiles, and these.
const (
	// backCost is for a place straight behind the way that the quarry was going.
	backCost = 8
	// crowdCost is for each tile by which a friend's goal is nearer to it than the spacing.
	crowdCost, spacing = 1.5, 8
)

const (
	lookUnits  = 8
	beginUnits = 40
)

// Eyes are a searcher's.
type Eyes interface {
	// WouldSee reports whether it would see the quarry at a place.
	WouldSee(at geom.Vec) bool
}

// Searcher is one who takes part in a hunt, in the game's units.
type Searcher struct {
	Eyes  Eyes
	Range float64 // beyond which it sees nothing
	At    geom.Vec
	Mover nav.Mover
	// Goal is where it is going, if it is Heading anywhere. Taken has the goals of its friends.
	Goal    geom.Vec
	Heading bool
	Taken   []geom.Vec
}

// Verdict is how far a survey has come.
type Verdict uint8

// The verdicts.
const (
	spreading Verdict = iota
	looking
	choosing

	// Go has a goal for the searcher.
	Go
	// Wait has none yet, but the quarry may still come to more places.
	Wait
	// Exhausted has none, since all that the searcher can get to has been seen in both sweeps.
	Exhausted
)

// Survey is a job that brings a hunt up to date with the time and with what one searcher sees, and gives that a goal.
// The hunt may change between its steps.
type Survey struct {
	Verdict Verdict
	Goal    geom.Vec

	next  int     // the cell to look at
	found bool    // there is a Goal
	cost  float64 // of the Goal
	walks flood   // from the searcher
}

// Begin starts the job.
func (s *Survey) Begin() { *s = Survey{cost: math.Inf(1), walks: s.walks} }

// Done reports whether there is a verdict.
func (s *Survey) Done() bool { return s.Verdict >= Go }

// Work spends about so many units.
func (s *Survey) Work(g *nav.Grid, h *Hunt, who *Searcher, now float64, units int) (spent int) {
	quarry, own, reach := g.Layer(h.mover), g.Layer(who.Mover), h.reach(g, now)
	standing, _ := own.Nearest(who.At, 2)
	for spent < units && !s.Done() {
		switch {
		case s.Verdict == spreading && h.area.within(reach):
			_, used := h.area.settle(quarry)
			spent += used
		case s.Verdict == spreading:
			s.Verdict = looking
		case s.Verdict == looking && s.next < len(h.area.cells):
			c := &h.area.cells[s.next]
			s.next++
			spent += who.look(quarry, c)
			if !s.found && c.suspect() { // in case all are too far for the searcher's flood
				s.Goal, s.found = quarry.Center(c.tile()), own.Connected(standing, c.tile())
				spent += 2
			}
		case s.Verdict == looking:
			s.conclude(g, h, who)
			spent += beginUnits
		case s.walks.within(s.cost):
			spent += s.consider(quarry, own, h, who)
		default:
			s.Verdict = Go
		}
	}
	return spent
}

// look marks a cell if the searcher sees it or stands on it, and returns the units that this took.
func (who *Searcher) look(quarry *nav.Layer, c *cell) (units int) {
	if !c.suspect() {
		return 1
	}
	at, tile := quarry.Center(c.tile()), quarry.Grid().TileSize()
	distanceSq := at.Sub(who.At).LenSq()
	underfoot := 2*distanceSq <= tile*tile
	if !underfoot && !(distanceSq <= who.Range*who.Range) {
		return 1
	}
	c.empty = underfoot || who.Eyes.WouldSee(at)
	return lookUnits
}

// conclude follows the look. A searcher keeps its goal until someone has seen that, so that it does not dither.
func (s *Survey) conclude(g *nav.Grid, h *Hunt, who *Searcher) {
	switch {
	case who.Heading && h.Suspects(g, who.Goal):
		s.Verdict, s.Goal = Go, who.Goal
	case s.found:
		s.Verdict = choosing
		s.walks.begin(g.Layer(who.Mover), who.At)
	case h.growing(g):
		s.Verdict = Wait
	case h.sweepAgain():
		s.next = 0
	default:
		s.Verdict = Exhausted
	}
}

// consider weighs the next nearest tile to the searcher as its goal, and returns the units that this took.
func (s *Survey) consider(quarry, own *nav.Layer, h *Hunt, who *Searcher) (units int) {
	step, units := s.walks.settle(own)
	if step == nil {
		return units
	}
	t := step.tile()
	c := h.area.find(t)
	if c == nil || !c.suspect() {
		return units
	}
	at, cost := quarry.Center(t), float64(step.walk)/straight
	cost += float64(backCost / 2 * (1 - at.Sub(h.At).Unit().Dot(h.Velocity.Unit())))
	for _, taken := range who.Taken {
		cost += float64(crowdCost * max(spacing-at.Dist(taken)/own.Grid().TileSize(), 0))
	}
	if cost < s.cost {
		s.Goal, s.cost = at, cost
	}
	return units + lookUnits + len(who.Taken)
}

// Code saves or restores the job.
func (s *Survey) Code(c *wire.Coder) {
	wire.Int(c, &s.Verdict)
	wire.Floats(c, &s.Goal.X, &s.Goal.Y, &s.cost)
	wire.Int(c, &s.next)
	c.Bool(&s.found)
	if s.Verdict == choosing {
		s.walks.code(c)
	}
}
