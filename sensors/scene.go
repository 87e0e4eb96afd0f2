package sensors

import (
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
