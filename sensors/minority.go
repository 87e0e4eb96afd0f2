package sensors

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/reuse"
)

const (
	// A minority is at most one body in so many. It is worth listing if it has at most membersPerLook for each look.
	minorityShare, membersPerLook = 4, 4
	// A look that would go through more of its rows or members than this is better served by the scene's index.
	minorityRows, minorityMembers = 8, 64
)

// minority is a coarse grid of the bodies that are not of the largest team, if they are few. Most looks are then for them
// alone. Unlike the scene's index and columns, it is small enough to stay in the processor's cache.
type minority struct {
	listed   bool
	majority uint8

	// By cell. A look goes through several positions for each member that it reads.
	positions []geom.Vec
	members   []member
	starts    []int32 // the first member of each cell, row by row

	origin, perUnit geom.Vec // of cells
	across, down    int

	slots    []int32
	unsorted []placed
}

type member struct {
	who      Entity
	velocity geom.Vec
	team     uint8
}

type placed struct {
	at         geom.Vec
	slot, cell int32
}

// Prepare speeds up about so many looks, until the next update. [Scene.Update] does so for a scene that is used alone.
func (s *sceneMachinery) Prepare(looks int) {
	m, bodies := &s.minority, &s.bodies
	m.listed = m.findSlots(bodies.Team, membersPerLook*looks)
	if !m.listed {
		return
	}
	if len(m.slots) >= len(m.members) {
		most := min(len(m.slots)+len(m.slots)/4+64, cap(m.slots)) + 1
		m.positions, m.members = make([]geom.Vec, most), make([]member, most)
		m.unsorted, m.starts = make([]placed, most), make([]int32, mostCells(most)+2)
	}
	m.unsorted = m.unsorted[:0]
	for _, slot := range m.slots {
		if bodies.Who[slot] != 0 && s.index.Has(int(slot)) && bodies.Position[slot].IsFinite() {
			m.unsorted = append(m.unsorted, placed{at: bodies.Position[slot], slot: slot})
		}
	}
	m.layOut()
	m.sort(bodies)
}

// findSlots lists those of the minority, or returns false if there is none or they are more than most.
func (m *minority) findSlots(teams []uint8, most int) bool {
	const word, ones, highs = 8, 0x0101010101010101, 0x8080808080808080
	most = min(most, len(teams)/minorityShare)
	m.majority, m.slots = commonest(teams), reuse.Resized(m.slots, len(teams)/minorityShare+2*word)[:0]
	slot := 0
	for ; slot+word <= len(teams) && len(m.slots) <= most; slot += word {
		differ := binary.LittleEndian.Uint64(teams[slot:]) ^ uint64(m.majority)*ones
		for others := ((differ&^highs + (highs - ones)) | differ) & highs; others != 0; others &= others - 1 {
			m.slots = append(m.slots, int32(slot+bits.TrailingZeros64(others)/word))
		}
	}
	for ; slot < len(teams) && len(m.slots) <= most; slot++ {
		if teams[slot] != m.majority {
			m.slots = append(m.slots, int32(slot))
		}
	}
	return len(m.slots) <= most
}

// commonest returns the team of most of a sample, if there is such a team. Any choice gives the same sightings.
func commonest(teams []uint8) (team uint8) {
	const samples, stride = 63, 1_000_003 // a prime, so that teams which take turns are sampled fairly
	lead := 0
	for i := range min(samples, len(teams)) {
		switch next := teams[i*stride%len(teams)]; {
		case lead == 0:
			team, lead = next, 1
		case next == team:
			lead++
		default:
			lead--
		}
	}
	return team
}

func mostCells(members int) int { return 2*members + 1 }

// layOut spreads the cells over the members. A cell is four times as tall as it is wide, since a look pays for each row.
func (m *minority) layOut() {
	var box geom.Rect
	for i, e := range m.unsorted {
		if i == 0 {
			box = geom.Rect{Min: e.at, Max: e.at}
		}
		box.Min = geom.Vec{X: min(box.Min.X, e.at.X), Y: min(box.Min.Y, e.at.Y)}
		box.Max = geom.Vec{X: max(box.Max.X, e.at.X), Y: max(box.Max.Y, e.at.Y)}
	}
	size, cells := box.Max.Sub(box.Min), mostCells(len(m.unsorted))
	m.down = 1 + cellAt(math.Sqrt(float64(cells)*size.Y/size.X)/2, cells)
	m.across = cells / m.down
	m.origin, m.perUnit = box.Min, geom.Vec{X: float64(m.across) / size.X, Y: float64(m.down) / size.Y}
}

// cellAt returns the one of so many that holds a coordinate, or is nearest to it. That of a NaN is the first.
func cellAt(v float64, cells int) int {
	switch {
	case v >= float64(cells):
		return cells - 1
	case v > 0:
		return int(v)
	}
	return 0
}

func (m *minority) column(x float64) int { return cellAt((x-m.origin.X)*m.perUnit.X, m.across) }
func (m *minority) row(y float64) int    { return cellAt((y-m.origin.Y)*m.perUnit.Y, m.down) }

func (m *minority) sort(bodies *Bodies) {
	m.starts = reuse.Zeroed(m.starts, m.across*m.down+2)
	for i := range m.unsorted {
		e := &m.unsorted[i]
		e.cell = int32(m.row(e.at.Y)*m.across + m.column(e.at.X))
		m.starts[e.cell+2]++
	}
	for i := 2; i < len(m.starts); i++ {
		m.starts[i] += m.starts[i-1]
	}
	for _, e := range m.unsorted {
		next := &m.starts[e.cell+1]
		m.positions[*next], m.members[*next] = e.at, member{bodies.Who[e.slot], bodies.Velocity[e.slot], bodies.Team[e.slot]}
		*next++
	}
}

// findInMinority is findInSector, but returns false for teams that are not all of the minority, or if too many are near.
func (s *Scanner) findInMinority(team uint8, filter Relation) bool {
	m, c, relations := &s.scene.minority, &s.sector, &s.scene.Relations
	if !m.listed || relations.Of(team, m.majority)&filter != 0 || !c.eye.IsFinite() {
		return false
	}
	hair := geom.Vec{X: 1e-5, Y: 1e-5}
	least, most := c.eye.Add(c.box.Min.Sub(hair).Scale(c.radius)), c.eye.Add(c.box.Max.Add(hair).Scale(c.radius))
	left, right, top, bottom := m.column(least.X), m.column(most.X), m.row(least.Y), m.row(most.Y)
	if bottom-top >= minorityRows {
		return false
	}
	inside, n, met := &s.inside, 0, 0
	for row := top * m.across; row <= bottom*m.across; row += m.across {
		first := m.starts[row+left]
		run := m.positions[first:m.starts[row+right+1]]
		met += len(run)
		if met > len(inside) {
			return false
		}
		for i, at := range run {
			inside[n] = first + int32(i)
			n += c.count(at)
		}
	}
	found, kept := s.candidates[:n], 0
	for _, i := range inside[:n] {
		e, to := &m.members[i], &found[kept]
		to.Who, to.At, to.member, to.tracked = e.who, m.positions[i], i+1, false
		kept += one(relations.Of(team, e.team)&filter != 0)
	}
	s.candidates = found[:kept]
	return true
}
