package sensors

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

// Bodies lists everyone who can be sensed. The slices are parallel, and an agent's index is its Entity's Slot.
// An element whose Who is zero, or whose Position is on a closed outside, is left out.
type Bodies struct {
	Who      []Entity
	Position []geom.Vec
	Velocity []geom.Vec
	Team     []uint8
	// Profile may be nil if all are zero.
	Profile []Profile
	// Middle, unless nil, is where bodies sense from and are sensed, for a game whose positions are at their feet, say.
	// Records still hold their Position.
	Middle []geom.Vec
}

// Profile is how a body shows.
type Profile struct {
	// Height is that of its eyes above the floor. It sees from there, and is seen there.
	Height float64
	// Stealth is how hard it is to see, from 0 for plainly to 1 for not at all.
	Stealth float64
	// Radius, if it is above half a tile, lets the body be seen by its edges as well as by its centre.
	// A body whose centre is in a wall sees out of, and is seen in, the tiles that it covers.
	Radius float64
	// Altitude is how far it flies above the floor. That raises its eyes, and counts towards the ranges of sight, hearing and touch.
	Altitude float64
}

// Scene is the bodies on a grid, indexed by place. Between changes it is safe for concurrent use.
type Scene struct {
	sceneView //lint:ignore U1000 hidden.Of reaches it
	Relations Relations

	grid    *nav.Grid
	bodies  Bodies     // with any Middle as its Position
	places  []geom.Vec // the Position as it was given
	index   *spatial.Index
	shared  *spatial.Index // nil for a scene that is used alone
	now     float64
	widest  float64 // the greatest radius of those that have edges, or 0
	records recordPool

	minority minority

	// audience is the index in which stimuli spread, if that is not of everyone.
	audience *spatial.Index
	narrowed spatial.Index
	members  []spatial.Size

	// For a scene that is used alone.
	own   spatial.Index
	sizes []spatial.Size
}

// Update indexes the bodies as of a time. They must not change until the next Update.
func (s *Scene) Update(grid *nav.Grid, bodies Bodies, now float64) {
	s.places, s.minority.listed = bodies.Position, false
	if bodies.Middle != nil {
		bodies.Position = bodies.Middle
	}
	s.grid, s.bodies, s.now, s.index = grid, bodies, now, s.shared
	if s.index != nil {
		return
	}
	s.index, s.sizes = &s.own, reuse.Zeroed(s.sizes, len(bodies.Who))
	for i, who := range bodies.Who {
		if who == 0 {
			s.sizes[i] = spatial.Absent
		}
	}
	hidden.Of(s).Measure()
	s.own.Build(spatial.On(grid, bodies.Position, s.sizes, bodies.Team), spatial.Alone{})
	hidden.Of(s).Prepare(len(bodies.Who))
}

func (s *Scene) has(e Entity) bool {
	return e != 0 && e.Slot() < len(s.bodies.Who) && s.bodies.Who[e.Slot()] == e
}

// relation returns how one agent regards another, or 0 if either is nobody or gone.
func (s *Scene) relation(who, other Entity) Relation {
	if !s.has(other) || !s.has(who) {
		return 0
	}
	return s.Relations.Of(s.bodies.Team[who.Slot()], s.bodies.Team[other.Slot()])
}

func (s *Scene) profile(e Entity) Profile {
	if e.Slot() < len(s.bodies.Profile) {
		return s.bodies.Profile[e.Slot()]
	}
	return Profile{}
}

// visible reports whether nothing hides a target from a viewer's eyes.
func (s *Scene) visible(viewer Entity, eye geom.Vec, target tilemath.Eye) bool {
	var seen bool
	if s.grid.HasHeights() {
		seen = s.visibleOver(viewer, eye, target.Height, target.At)
	} else {
		seen = s.grid.Visible(eye, target.At)
	}
	return seen || tilemath.VisibleFromWalls(s.grid, s.profile(viewer).eyeAt(eye), target)
}

func (p Profile) eyeAt(at geom.Vec) tilemath.Eye {
	eye := tilemath.Eye{At: at, Height: p.eyes()}
	if p.Radius > 0 {
		eye.Radius = p.Radius
	}
	return eye
}

func (s *Scene) visibleOver(viewer Entity, eye geom.Vec, height float64, at geom.Vec) bool {
	return s.grid.VisibleOver(eye, s.eyeLevel(s.profile(viewer).eyes(), eye), at, s.eyeLevel(height, at))
}

func (s *Scene) eyeLevel(height float64, at geom.Vec) float64 {
	floor, _ := s.grid.Heights(s.grid.TileAt(at))
	if height > 0 {
		return floor + height
	}
	return floor
}

// Scanner senses a scene. It holds scratch memory, so use one per goroutine.
type Scanner struct {
	scannerView      //lint:ignore U1000 hidden.Of reaches it
	scene            *Scene
	view             view
	sector           sector
	teams            spatial.Teams
	inside           [minorityMembers]int32
	slots            []uint32
	near             []Body
	candidates, seen []candidate
	dealt            []candidate
	buckets          []int32
	shadows          spatial.Shadows
	met              int // bodies, by the last search of this look
	spent            int // work units of this look
	news             Record
	changes          []Change
}

// NewScanner returns a scanner for s.
func (s *Scene) NewScanner() *Scanner {
	const many, few = 1024, 64
	scanner := &Scanner{
		scene: s, slots: make([]uint32, 0, 2*many), near: make([]Body, 0, many), candidates: make([]candidate, 0, many),
		dealt: make([]candidate, 0, many), buckets: make([]int32, 0, many),
		seen: make([]candidate, 0, few), changes: make([]Change, 0, few),
	}
	scanner.shadows.Reserve()
	scanner.view.main.open(0)
	return scanner
}

// Changes returns what has happened to memories since it was last called. The result is valid until one next changes.
func (s *Scanner) Changes() []Change {
	changes := s.changes
	s.changes = changes[:0]
	return changes
}

// note fills a change in place. Copying one that has just been put together would stall the processor.
func (s *Scanner) note(r *Record, kind ChangeKind) {
	n := len(s.changes)
	s.changes = slices.Grow(s.changes, 1)[:n+1]
	s.changes[n].Record, s.changes[n].Kind = *r, kind
}

// AppendNear appends those within radius of center whom team regards in one of some ways, in agent order.
func (s *scannerMachinery) AppendNear(dst []Entity, center geom.Vec, radius float64, team uint8, filter Relation) []Entity {
	start, search := len(dst), s.scene.index.Circle(center, radius)
	(*Scanner)(s).find(&search, team, filter)
	for _, e := range s.near {
		dst = append(dst, e.Who)
	}
	slices.Sort(dst[start:])
	return dst
}

// find fills s.near with those that a search finds, and whom team regards in one of some ways.
func (s *Scanner) find(search *spatial.Search, team uint8, filter Relation) {
	s.findIn(s.scene.index, search, team, filter)
}

func (s *Scanner) findIn(index *spatial.Index, search *spatial.Search, team uint8, filter Relation) {
	s.slots = index.Append(s.slots[:0], search, s.regarded(team, filter))
	s.fetch(search)
}

// fetch fills s.near with those of s.slots who are in a search's circle.
func (s *Scanner) fetch(search *spatial.Search) {
	bodies := &s.scene.bodies
	s.near = reuse.Resized(s.near, len(s.slots))
	for i, slot := range s.slots { // a short loop, so that its cache misses overlap
		s.near[i] = Body{bodies.Who[slot], bodies.Position[slot]}
	}
	s.near = slices.DeleteFunc(s.near, func(b Body) bool { return b.Who == 0 || !search.Holds(b.At) })
}

// regarded returns the teams that one regards in one of some ways. It is valid until the next call.
func (s *Scanner) regarded(team uint8, filter Relation) *spatial.Teams {
	teams, relations := &s.teams, &s.scene.Relations
	*teams = spatial.Teams{}
	if filter&Hostile != 0 {
		teams.Invert()
	}
	teams.Set(team, filter&Friendly != 0)
	first, _, _ := relations.search(team, 0)
	for _, e := range relations.exceptions[first:] {
		if uint8(e.pair>>8) != team {
			break
		}
		teams.Set(uint8(e.pair), e.relation&filter != 0)
	}
	teams.Own = team
	return teams
}
