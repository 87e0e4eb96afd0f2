package march

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// Distances are in tiles.
const (
	widest     = 512 // the most room that is measured to a side, which is more than the longest line of the usual bodies
	longest    = 96  // the most of a formation's depth that the track is kept for, and the longest stride of a leader
	trackSlack = 16  // how far behind its slot a member can still find its way by the track
	restWithin = 0.1
)

// Marcher is the holder of a slot.
type Marcher struct {
	group.Body
	// Away says that it is about its own business, so that nobody waits for it or follows it.
	Away bool

	// Place is where [March.Steer] wants it, and Move is how to get there, as a share of its top speed.
	Place, Move geom.Vec
	// Lost says that it can see neither its place nor the way, and needs a path of its own.
	Lost bool

	offset geom.Vec // its slot's, once fitted to the room
	along  float64
}

// March leads a formation along a path or behind a leader. The formation bends with the way, shifts aside from a
// wall, draws together where there is too little room, and opens out again.
//
// Call [March.Form] and [March.Begin], and then in each step [March.Advance] or [March.Trail], and [March.Steer].
type March struct {
	track   track
	corners []geom.Vec // of the path that is still to be laid
	along   float64    // the leader's
	speed   float64
	lag     float64 // of the member that is farthest behind its place, or in a narrow place the least far
	lead    float64 // how far along the holder of the first slot is

	// Set by Form.
	ground terrain.Ground
	slots  []group.Slot
	order  []int     // front to back
	box    geom.Rect // round the slots
}

// Form sets the ground and the slots, which it keeps. Call it again if they change, and after restoring.
func (m *March) Form(g *nav.Grid, mover nav.Mover, slots []group.Slot) {
	m.ground, m.slots, m.order, m.box = terrain.Ground{Grid: g, Mover: mover}, slots, m.order[:0], geom.Rect{}
	for i, s := range slots {
		m.order = append(m.order, i)
		m.box.Min = geom.Vec{X: min(m.box.Min.X, s.At.X), Y: min(m.box.Min.Y, s.At.Y)}
		m.box.Max = geom.Vec{X: max(m.box.Max.X, s.At.X), Y: max(m.box.Max.Y, s.At.Y)}
	}
	slices.SortFunc(m.order, func(i, j int) int { return cmp.Or(cmp.Compare(slots[j].At.X, slots[i].At.X), i-j) })
}

// Width returns the distance between the centres of the outermost slots.
func (m *March) Width() float64 { return m.box.Max.Y - m.box.Min.Y }

// Extent returns a distance from the leader within which all slots lie.
func (m *March) Extent() float64 {
	return geom.Vec{X: max(m.box.Max.X, -m.box.Min.X), Y: max(m.box.Max.Y, -m.box.Min.Y)}.Len()
}

func (m *March) tiles(n float64) float64 { return float64(n * m.ground.Grid.TileSize()) }
func (m *March) span() float64           { return min(m.Width(), m.tiles(widest)) }

// warning is how far ahead a member looks for a narrow place, and the stretch over which its rank wheels.
func (m *March) warning() float64 { return m.tiles(1.5) + float64(m.span()/2) }

// depth is how far back the formation reaches when it is drawn into one file.
func (m *March) depth() float64 {
	return min(max(-m.box.Min.X, float64(len(m.slots))*m.gap()), m.tiles(longest))
}

func (m *March) gap() float64 { return float64(2.25 * m.ground.Mover.Radius) }

// Begin puts the leader at a point, with a unit vector for its heading and the corners of its path, if it has one.
func (m *March) Begin(at, heading geom.Vec, path []geom.Vec) {
	behind := m.ground.Slide(at, heading.Scale(-m.depth()))
	m.track.begin(m.ground, behind, heading, m.span())
	m.track.extend(m.ground, at, math.Inf(1), m.span())
	m.along, m.speed, m.lag = behind.Dist(at), 0, 0
	m.lead, m.corners = m.along, append(m.corners[:0], path...)
	m.layAhead()
}

// Redirect gives a march a new path from where its leader is. It keeps its pace.
func (m *March) Redirect(heading geom.Vec, path []geom.Vec) {
	speed, lag, lead := m.speed, m.lag, m.lead-m.along
	m.Begin(m.track.point(m.along), heading, path)
	m.speed, m.lag, m.lead = speed, lag, m.along+lead
}

func (m *March) layAhead() {
	until := m.along + min(m.box.Max.X, m.tiles(longest)) + m.warning() + m.tiles(1)
	for len(m.corners) > 0 && m.track.extend(m.ground, m.corners[0], until, m.span()) {
		if len(m.corners) > 1 {
			m.track.round(m.ground, m.corners[0], m.corners[1], m.span())
		}
		m.corners = slices.Delete(m.corners, 0, 1)
	}
}

// Advance moves the leader along the path at up to a speed, slower while members lag, and reports whether it is at the
// end. If the group is led, it also waits for the holder of the first slot.
func (m *March) Advance(speed, seconds float64, led bool) (ended bool) {
	speed *= clamp(1.3-float64(m.lag/m.tiles(3)), 0.15, 1)
	if led {
		speed *= clamp(2-(m.along-m.lead)/m.tiles(0.5), 0, 1)
	}
	m.speed = speed
	m.along += float64(speed * seconds)
	m.layAhead()
	m.along = min(m.along, m.track.end())
	return len(m.corners) == 0 && m.along == m.track.end()
}

// Trail puts the leader where a body is, for a march with no path. It returns false if that has jumped: Begin again.
func (m *March) Trail(leader group.Body) bool {
	from := m.track.last().at
	if d := from.Dist(leader.Position); !(d <= m.tiles(longest)) || d > m.tiles(2) && !m.ground.Slim().Clear(from, leader.Position) {
		return false
	}
	m.track.extend(m.ground, leader.Position, math.Inf(1), m.span())
	last := m.track.last()
	m.along, m.speed = m.track.end()+leader.Position.Sub(last.at).Dot(last.ahead), max(leader.Velocity.Dot(last.ahead), 0)
	return true
}

// Leader returns where the leader is, its heading, and its speed.
func (m *March) Leader() (at, heading geom.Vec, speed float64) {
	return m.track.point(m.along), m.track.heading(m.along, m.warning()), m.speed
}

// Blocked reports whether a wall now lies across the way that is left.
func (m *March) Blocked() bool {
	point, from := terrain.Ground{Grid: m.ground.Grid, Mover: nav.Mover{Class: m.ground.Mover.Class}}, m.track.last().at
	for _, s := range m.track.stations[min(m.track.index(m.along)+1, len(m.track.stations)):] {
		if !point.Clear(s.at, s.at) {
			return true
		}
	}
	for _, corner := range m.corners {
		if !point.Clear(from, corner) {
			return true
		}
		from = corner
	}
	return false
}

// Steer works out the place and the move of each slot's holder.
func (m *March) Steer(holders []Marcher) {
	m.track.trim(m.along - m.depth() - m.tiles(trackSlack))
	narrow, least, most := m.squeeze(holders), math.Inf(1), 0.
	for i := range holders {
		h, t := &holders[i], &m.track
		along := m.along + h.offset.X
		heading, base := t.heading(along, m.warning()), t.point(clamp(along, t.first, t.end()))
		h.Place = m.ground.Returning().Slide(base, t.point(along).Add(heading.Perp().Scale(h.offset.Y)).Sub(base))
		speed, goal := m.speed, h.Place
		if j := m.slots[i].Follows; j >= 0 && !holders[j].Away && !holders[j].Lost {
			goal = m.ground.Returning().Slide(goal, holders[j].Position.Sub(holders[j].Place))
			speed = clamp(holders[j].Velocity.Dot(heading), 0, speed)
		}
		h.Move, h.Lost = (geom.Vec{}), false
		if h.Away {
			continue
		}
		inSight := m.head(h, goal, heading, speed, along)
		if !h.Lost {
			lag := max(goal.Sub(h.Position).Dot(heading), along-h.along)
			if inSight { // far out on a flank, the nearest station of a bend is not the one abreast
				lag = min(lag, goal.Dist(h.Position))
			}
			least, most = min(least, lag), max(most, lag)
		} else if d := goal.Dist(h.Position); d < m.tiles(longest) {
			most = max(most, min(d, m.tiles(2.5)))
		}
	}
	// To wait in a narrow place, or just beyond it, would block it for the very members who lag, and for other squads.
	m.lag = most
	if narrow {
		m.lag = clamp(least, 0, most)
	}
	m.lead = m.along
	if len(holders) > 0 && !holders[0].Away {
		m.lead = holders[0].along - holders[0].offset.X
	}
}

// head sends a member to its goal, or if a wall is in the way, along the track. It reports whether the goal is in sight.
func (m *March) head(h *Marcher, goal, heading geom.Vec, speed, along float64) (inSight bool) {
	sight := m.ground.Slim()
	if sight.Clear(h.Position, goal) {
		if speed > 0 || goal.Dist(h.Position) > m.tiles(restWithin) {
			h.Move = group.Match(h.Body, goal, heading.Scale(speed))
		}
		// One that is early waits for its place to come up.
		if back := h.Move.Dot(heading); back < 0 && m.speed > 0 && h.along-along < m.depth() {
			h.Move = h.Move.Sub(heading.Scale(back))
		}
		return true
	}
	for ahead := 3.; ahead >= 0.5; ahead -= 0.5 {
		if to := m.track.point(min(h.along+m.tiles(ahead), m.track.end())); sight.Clear(h.Position, to) {
			if h.along+m.tiles(0.5) < along {
				h.Move = group.Seek(h.Body, to)
			}
			h.Lost = h.Move == geom.Vec{} && m.speed == 0
			return false
		}
	}
	h.Lost = true
	return false
}

// squeeze fits each slot into the room between its holder and a little way ahead of it, and reports whether any
// holder has less than the formation's width.
func (m *March) squeeze(holders []Marcher) (narrow bool) {
	tight := false
	for i, s := range m.slots {
		h, along := &holders[i], m.along+s.At.X
		h.offset, h.along = s.At, m.track.nearest(h.Position, along-m.depth()-m.tiles(trackSlack), along+m.warning())
		from := along
		if !h.Away && h.along < along {
			from = h.along
		}
		left, right := m.track.room(from-m.tiles(0.5), along+m.warning())
		if room := left + right; room < m.span() {
			h.offset.Y = float64((s.At.Y-m.box.Min.Y)/m.Width()*room) - left
			narrow = narrow || !h.Away
		} else if m.span() == m.Width() {
			h.offset.Y += clamp(0, -left-m.box.Min.Y, right-m.box.Max.Y)
		}
		tight = tight || h.offset != s.At
	}
	if !tight {
		return false
	}
	gap := m.gap()
	for n, i := range m.order {
		at := &holders[i].offset
		for _, j := range m.order[:n] {
			if other := holders[j].offset; math.Abs(other.Y-at.Y) < gap {
				at.X = min(at.X, other.X-math.Sqrt(float64(gap*gap)-float64((other.Y-at.Y)*(other.Y-at.Y))))
			}
		}
	}
	return narrow
}

// Code saves or restores a march that has begun, but for what [March.Form] sets. It is for snapshots.
func (m *March) Code(c *wire.Coder) {
	m.track.code(c)
	wire.Vecs(c, &m.corners)
	for _, f := range [...]*float64{&m.along, &m.speed, &m.lag, &m.lead} {
		c.Float(f)
	}
}
