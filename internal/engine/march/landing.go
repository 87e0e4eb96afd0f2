package march

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// SurveyReach is how many tiles from the riders a landing may be.
const SurveyReach = 256

// Landing is where a vehicle meets its riders: it stops on the berth, and they get on or off at the quay.
type Landing struct{ Berth, Quay geom.Vec }

// Party is a mover and a point that it must be able to get to and from.
type Party struct {
	Mover nav.Mover
	At    geom.Vec
}

// Survey looks for the landing nearest to the riders, a little at a time. The zero value is at its start.
type Survey struct {
	// Best is the answer, once [Survey.Work] has returned Found.
	Best  Landing
	ring  int
	found bool
}

// Work looks at about so many tiles, and returns how many that was, and Searching, Found or Unreachable.
// No landing is nearer than wary to one of the dangers.
func (s *Survey) Work(g *nav.Grid, riders, vehicle Party, dangers []geom.Vec, wary float64, tiles int) (spent int, _ nav.Status) {
	shun := func(p geom.Vec) bool {
		return slices.ContainsFunc(dangers, func(danger geom.Vec) bool { return danger.Dist(p) < wary })
	}
	afoot, afloat := g.Layer(riders.Mover), g.Layer(vehicle.Mover)
	reach := int(min((vehicle.Mover.Radius+riders.Mover.Radius)/g.TileSize(), 2*nav.MaxRadius)) + 1 + int(2*max(afoot.Offset(), afloat.Offset()))
	home, okHome := afoot.Nearest(riders.At, reach)
	moored, okMoored := afloat.Nearest(vehicle.At, reach)
	if !okHome || !okMoored {
		return spent, nav.Unreachable
	}
	consider := func(berth nav.Tile) {
		at := afloat.Center(berth)
		if !afloat.Open(berth) || s.found && at.Dist(riders.At) >= s.Best.Berth.Dist(riders.At) || !afloat.Connected(moored, berth) {
			return
		}
		for d := range reach + 1 {
			for _, step := range sides(nav.Tile{}) {
				quay := nav.Tile{X: berth.X + d*step.X, Y: berth.Y + d*step.Y}
				if afoot.Open(quay) && afoot.Connected(home, quay) && g.Visible(at, afoot.Center(quay)) && !shun(at) && !shun(afoot.Center(quay)) {
					s.Best, s.found = Landing{at, afoot.Center(quay)}, true
					return
				}
			}
		}
	}
	width, height := g.Size()
	for ; spent < tiles; s.ring++ {
		beyond := s.ring > min(SurveyReach, max(width, height))
		if s.found && (beyond || float64(s.ring-1)*g.TileSize() > math.Ceil(s.Best.Berth.Dist(riders.At))) {
			return spent, nav.Found
		} else if beyond {
			return spent, nav.Unreachable
		}
		for i, r := -s.ring, s.ring; i < max(r, 1); i++ {
			consider(nav.Tile{X: home.X + i, Y: home.Y - r})
			consider(nav.Tile{X: home.X + r, Y: home.Y + i})
			consider(nav.Tile{X: home.X - i, Y: home.Y + r})
			consider(nav.Tile{X: home.X - r, Y: home.Y - i})
		}
		spent += 8*s.ring + 1
	}
	return spent, nav.Searching
}

// Inland returns a point up to a distance from the quay, away from the berth, and that direction.
func (l Landing) Inland(g *nav.Grid, m nav.Mover, distance float64) (at, heading geom.Vec) {
	heading = l.Quay.Sub(l.Berth).Unit()
	if heading == (geom.Vec{}) {
		heading.X = 1
	}
	return terrain.Ground{Grid: g, Mover: m}.Slide(l.Quay, heading.Scale(distance)), heading
}

// Code saves or restores the landing. It is for snapshots.
func (l *Landing) Code(c *wire.Coder) {
	c.Vec(&l.Berth)
	c.Vec(&l.Quay)
}

// Code saves or restores the survey. It is for snapshots.
func (s *Survey) Code(c *wire.Coder) {
	s.Best.Code(c)
	c.Int(&s.ring)
	c.Bool(&s.found)
}
