package donburiai

import (
	"math/bits"
	"unsafe"

	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
)

// The workers scan every row for changes, so that the calling goroutine visits only those that have any.

// findings is what a scan has found in a batch of rows.
type findings struct {
	rebound rows // their components are not where they were
	moved   rows // their transforms and their seats may differ
	offset  rows // they have moved too, but their transforms are relative to parents
}

// rows has a bit for each row of a batch.
type rows [batch / 64]uint64

func (r *rows) add(i int) { r[i/64] |= 1 << (i % 64) }

func (r *rows) all(yield func(int) bool) {
	for i, word := range r {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// change is a row whose components are not where they were.
type change struct {
	group *group
	row   int
	set   components.Set
}

// spread has the workers go through a group's rows, and fill in its findings.
func (p *Plugin) spread(g *group, body func(worker, lo, hi int)) {
	g.findings, p.scanned = resized(g.findings, (len(g.seats)+batch-1)/batch), g
	p.table.Spread(len(g.seats), body)
}

// eachMoved visits the rows that were last found to have moved, with their transforms.
func (p *Plugin) eachMoved(g *group, visit func(*seat, unsafe.Pointer)) {
	for i := range g.findings {
		moved := &g.findings[i].moved
		if *moved == (rows{}) {
			continue
		}
		seats := g.seats[i*batch : min((i+1)*batch, len(g.seats))]
		p.readColumn(g, transform.Transform, i*batch, p.addresses[:len(seats)])
		for row := range moved.all {
			visit(&seats[row], p.addresses[row])
		}
	}
}

// findChanges scans a group, and appends to p.changed.
func (p *Plugin) findChanges(g *group) {
	p.spread(g, p.scan)
	for i := range g.findings {
		for row := range g.findings[i].rebound.all {
			row += i * batch
			p.changed = append(p.changed, change{g, row, setOf(p.world.Entry(g.entities[row]))})
		}
	}
}

func (p *Plugin) scanRows(_, lo, hi int) {
	g := p.scanned
	for first := lo; first < hi; first += batch {
		rebound := p.findRebound(g, first, min(batch, hi-first))
		found := findings{rebound: rebound, moved: rebound}
		if g.plain() {
			p.findMoved(g, first, min(batch, hi-first), &found.moved)
		}
		g.findings[first/batch] = found
	}
}

// findRebound keeps one word for each row, a polynomial of its addresses, which reads half the memory that a copy of them
// would. That always shows a change to one, and misses a change to several about once in 2⁶⁰.
func (p *Plugin) findRebound(g *group, first, count int) (rebound rows) {
	var sums [batch]uint64
	for _, pt := range partTypes() {
		if g.parts&pt.part != 0 {
			p.sumColumn(g, pt.typ, first, sums[:count])
		}
	}
	for i, sum := range sums[:count] {
		if known := &g.sums[first+i]; sum != *known {
			*known = sum
			rebound.add(i)
		}
	}
	return rebound
}

// added returns a row's sum with one more address.
func added(sum uint64, c unsafe.Pointer) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	return sum*multiplier + uint64(uintptr(c)) + 1
}

// sumOf returns the sum of a row that has just these components.
func sumOf(s *components.Set) (sum uint64) {
	for _, c := range [...]unsafe.Pointer{
		unsafe.Pointer(s.Agent), unsafe.Pointer(s.Intent), unsafe.Pointer(s.Blackboard), unsafe.Pointer(s.Sensors),
		unsafe.Pointer(s.TreeCursor), unsafe.Pointer(s.Route), unsafe.Pointer(s.QueryBuffer), unsafe.Pointer(s.SmartObject),
		unsafe.Pointer(s.Plan), unsafe.Pointer(s.Squad),
	} {
		if c != nil {
			sum = added(sum, c)
		}
	}
	return sum
}

func (p *Plugin) findMoved(g *group, first, count int, moved *rows) {
	var places [batch]noumiso.Vec
	var addresses [batch]unsafe.Pointer
	p.readTransforms(g, first, addresses[:count], &places)
	for i, at := range places[:count] {
		if s := &g.seats[first+i]; !same(at, s.placed) || !same(at, s.stored) {
			moved.add(i)
		}
	}
}

// readTransforms fills a slice with their addresses, and gives their local positions. A loop that only gathers has many cache
// misses under way at once.
func (p *Plugin) readTransforms(g *group, first int, addresses []unsafe.Pointer, places *[batch]noumiso.Vec) {
	p.readColumn(g, transform.Transform, first, addresses)
	for i, c := range addresses {
		places[i] = *local(c)
	}
}
