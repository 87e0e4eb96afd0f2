package savetest

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/quadtree"
	"github.com/noumiso/noumiso/nav/zones"
	"github.com/noumiso/noumiso/planner/fsm"
)

// scout is kept state made of the library's own types: three finished searches and a state machine's cursor.
type scout struct {
	grid   *nav.Grid
	zones  *zones.Map
	tree   *zones.Map
	exact  nav.Search
	zoned  zones.Search
	coarse quadtree.Search
	cursor fsm.Cursor
}

func (s *scout) Code(c *noumiso.Coder) {
	s.exact.Code(c, s.grid)
	s.zoned.Code(c, s.zones)
	s.coarse.Code(c, s.tree)
	s.cursor.Code(c)
}

func (g *Game) keepScout() {
	grid := g.AI.Grid()
	s := &scout{grid: grid, zones: zones.New(grid), tree: quadtree.New(grid)}
	g.scout = s
	g.AI.Keep("scout", s)
	g.kept = append(g.kept, func() string {
		return "scout: " + g.text([]any{s.exact.AppendLegs(nil), s.zoned.AppendLegs(nil), s.coarse.AppendLegs(nil), s.cursor.State()})
	})
}

func (s *scout) explore() {
	const plenty = 1 << 24
	r := nav.Request{From: tile(62, 18), To: tile(78, 34)}
	s.exact.Begin(s.grid, r)
	s.exact.Work(plenty)
	s.zoned.Begin(s.zones, r)
	s.zoned.Work(plenty)
	s.coarse.Begin(s.tree, r)
	s.coarse.Work(plenty)
	must(fsm.New(fsm.State[*scout]{States: []fsm.State[*scout]{{ID: 2}, {ID: 1}}})).Update(&s.cursor, s, 0.25)
}
