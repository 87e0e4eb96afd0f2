package sensors

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/spatial"
	"github.com/noumiso/noumiso/nav"
)

// Bodies lists everyone who can be sensed. The slices are parallel, and an agent's index is its Entity's Slot.
// An element whose Who is zero, or whose Position is off the grid, is left out.
type Bodies struct {
	Who      []Entity
	Position []geom.Vec
	Velocity []geom.Vec
	Team     []uint8
}

// Scene is the bodies on a grid, indexed by place. Between updates it is safe for concurrent use.
type Scene struct {
	Relations Relations

	grid   *nav.Grid
	bodies Bodies
	index  spatial.Index
	now    float64
}

// Update indexes the bodies as of a time. They must not change until the next Update.
func (s *Scene) Update(grid *nav.Grid, bodies Bodies, now float64) {
	s.grid, s.bodies, s.now = grid, bodies, now
	s.index.Build(grid.Bounds(), bodies.Who, bodies.Position, bodies.Team)
}

// AppendNear appends those within radius of center whom team regards in one of some ways, in agent order.
func (s *Scanner) AppendNear(dst []Entity, center geom.Vec, radius float64, team uint8, filter Relation) []Entity {
	start := len(dst)
	s.near = s.scene.index.AppendNear(s.near[:0], center, radius, spatial.NoTeam)
	for _, e := range s.near {
		if s.scene.Relations.Of(team, s.scene.bodies.Team[e.Who.Slot()])&filter != 0 {
			dst = append(dst, e.Who)
		}
	}
	slices.Sort(dst[start:])
	return dst
}

// Scanner senses a scene. It holds scratch memory, so use one per goroutine.
type Scanner struct {
	scene      *Scene
	near       []spatial.Entry
	candidates []candidate
	changes    []Change
}

// NewScanner returns a scanner for s.
func (s *Scene) NewScanner() *Scanner {
	const usual = 1024
	return &Scanner{s, make([]spatial.Entry, 0, usual), make([]candidate, 0, usual), make([]Change, 0, 64)}
}
