package sideview

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

const (
	chunkSide  = 8
	chunkTiles = chunkSide * chunkSide
)

// Graph is a terrain with its leaps. Steps along spans and ladders are read from the terrain as they are needed.
//
// The leaps follow from the tiles alone. An edit makes the nodes near it stale, and [Graph.Work] surveys those again.
// Whoever needs a stale node sooner surveys it for themselves. So an answer never depends on how far a repair has come,
// and a snapshot need hold only which nodes are stale.
type Graph struct {
	Terrain
	chunks  []*chunk // nil where there has never been a node
	across  int
	stale   []int32 // the chunks that have stale nodes, as a stack
	deepest int     // no survey has looked more rows down
	nodes   int     // when it was laid
	regions regions

	version uint64
	origin  [2]float64
	areas   []nav.Area
	scratch []Leg
}

// chunk holds a square of nodes, in reading order.
type chunk struct {
	leaps  []Leg
	ends   [chunkTiles]uint16 // of each node's leaps
	depth  [chunkTiles]int16  // that its survey has looked down to
	region [chunkTiles]int32
	stale  uint64
}

// NewGraph returns a graph in which every node is stale.
func NewGraph(m *Model, grid *nav.Grid) *Graph {
	g := new(Graph)
	g.lay(m, grid)
	return g
}

func (g *Graph) lay(m *Model, grid *nav.Grid) {
	origin := grid.Layout().Origin
	*g = Graph{version: grid.Version(), origin: [2]float64{origin.X, origin.Y}}
	g.Terrain.lay(m, grid)
	g.across = (g.width + chunkSide - 1) / chunkSide
	g.chunks = make([]*chunk, g.across*((g.height+chunkSide-1)/chunkSide))
	for i := range g.chunks {
		nodes := g.nodesOf(i)
		g.spoil(i, nodes)
		g.nodes += bits.OnesCount64(nodes)
	}
}

// Build finishes the graph at once, on some workers.
func (g *Graph) Build(workers *pool.Pool) {
	workers.For(len(g.stale), 1, func(_, lo, hi int) {
		var scratch []Leg
		for _, i := range g.stale[lo:hi] {
			for g.chunks[i].stale != 0 {
				g.surveyNext(int(i), &scratch)
			}
		}
	})
	for _, i := range g.stale {
		g.deepest = max(g.deepest, int(slices.Max(g.chunks[i].depth[:])))
	}
	g.stale = g.stale[:0]
	g.Finish()
}

// Finish does all the work that is left.
func (g *Graph) Finish() {
	for !g.Ready() {
		g.Work(1 << 20)
	}
}

// Ready reports whether there is no work left.
func (g *Graph) Ready() bool { return g.regions.ready }

// Work repairs the leaps and then the regions, for about some units. It returns how many it has spent.
func (g *Graph) Work(units int) (spent int) {
	for spent < units && len(g.stale) > 0 {
		i := int(g.stale[len(g.stale)-1])
		depth, cost := g.surveyNext(i, &g.scratch)
		g.deepest, spent = max(g.deepest, depth), spent+cost
		if g.chunks[i].stale == 0 {
			g.stale = g.stale[:len(g.stale)-1]
		}
	}
	return spent + g.label(units-spent)
}

func (g *Graph) surveyNext(i int, scratch *[]Leg) (depth, units int) {
	c := g.chunks[i]
	k := bits.TrailingZeros64(c.stale)
	*scratch, depth, units = g.appendLeaps((*scratch)[:0], g.tileOf(i, k))
	begin, end := c.bounds(k)
	c.leaps = slices.Replace(c.leaps, begin, end, *scratch...)
	for j := k; j < chunkTiles; j++ {
		c.ends[j] += uint16(len(*scratch) - (end - begin))
	}
	c.depth[k], c.stale = int16(depth), c.stale&(c.stale-1)
	return depth, units + chunkTiles/8
}

func (c *chunk) bounds(k int) (begin, end int) {
	if k > 0 {
		begin = int(c.ends[k-1])
	}
	return begin, int(c.ends[k])
}

func (g *Graph) tileOf(chunk, k int) nav.Tile {
	return nav.Tile{X: chunk%g.across*chunkSide + k%chunkSide, Y: chunk/g.across*chunkSide + k/chunkSide}
}

func (g *Graph) chunkOf(n nav.Tile) (*chunk, int) {
	return g.chunks[n.Y/chunkSide*g.across+n.X/chunkSide], n.Y%chunkSide*chunkSide + n.X%chunkSide
}

// nodesOf returns a bit for each node of a chunk.
func (g *Graph) nodesOf(chunk int) (nodes uint64) {
	corner := g.tileOf(chunk, 0)
	for row := range chunkSide {
		nodes |= uint64(uint8(g.stands.Run(corner.X, corner.Y+row)|g.hangs.Run(corner.X, corner.Y+row))) << (row * chunkSide)
	}
	return nodes
}

// leapsFrom returns the leaps from a node, in scratch if it is stale, and the units spent.
func (g *Graph) leapsFrom(n nav.Tile, scratch *[]Leg) (leaps []Leg, units int) {
	if !g.isNode(n) {
		return nil, 0
	}
	c, k := g.chunkOf(n)
	if c.stale>>k&1 != 0 {
		*scratch, _, units = g.appendLeaps((*scratch)[:0], n)
		return *scratch, units
	}
	begin, end := c.bounds(k)
	return c.leaps[begin:end], 0
}

func (g *Graph) spoil(i int, nodes uint64) {
	if nodes == 0 {
		return
	}
	if g.chunks[i] == nil {
		g.chunks[i] = new(chunk)
	}
	if g.chunks[i].stale == 0 {
		g.stale = append(g.stale, int32(i))
	}
	g.chunks[i].stale |= nodes
}

// Notice takes in the grid's edits, and returns areas round those that matter to the body. They are valid until the next call.
func (g *Graph) Notice() (changed []nav.Area) {
	if g.grid.Version() == g.version {
		return nil
	}
	origin := g.grid.Layout().Origin
	if width, height := g.grid.Size(); width != g.width || height != g.height || g.origin != [2]float64{origin.X, origin.Y} {
		g.lay(g.Model, g.grid)
		return []nav.Area{g.whole()}
	}
	areas, few := g.layer.AppendChanges(g.areas[:0], g.version)
	for i := 0; !few && i < len(g.chunks); i++ {
		corner := g.tileOf(i, 0)
		areas = append(areas, nav.Area{Min: corner, Max: nav.Tile{X: min(corner.X+chunkSide, g.width) - 1, Y: min(corner.Y+chunkSide, g.height) - 1}})
	}
	g.areas, g.version = areas[:0], g.grid.Version()
	for _, area := range areas {
		if area, differs := g.copy(area); differs {
			g.areas = append(g.areas, area)
		}
	}
	if len(g.areas) == 0 {
		return nil
	}
	for _, area := range g.areas {
		g.derive(g.around(area))
	}
	for _, area := range g.areas {
		g.spoilAround(area)
	}
	g.regions.forget()
	return g.areas
}

// spoilAround makes stale the nodes whose leaps may depend on an area. That includes all that have just come to be.
func (g *Graph) spoilAround(area nav.Area) {
	most := g.scope(nav.Tile{}, g.deepest)
	for y := max(area.Min.Y-most.Max.Y, 0) / chunkSide; y <= min(area.Max.Y-most.Min.Y, g.height-1)/chunkSide; y++ {
		for x := max(area.Min.X-most.Max.X, 0) / chunkSide; x <= min(area.Max.X-most.Min.X, g.width-1)/chunkSide; x++ {
			i, spoilt := y*g.across+x, uint64(0)
			for rest := g.nodesOf(i); rest != 0; rest &= rest - 1 {
				k := bits.TrailingZeros64(rest)
				n, depth := g.tileOf(i, k), 0
				if c := g.chunks[i]; c != nil && !overlap(nav.Area{Min: n, Max: n}, g.around(area)) {
					depth = int(c.depth[k])
				}
				if overlap(g.scope(n, depth), area) {
					spoilt |= 1 << k
				}
			}
			g.spoil(i, spoilt)
		}
	}
}

// Code saves or restores how far the repairs have come. The grid must have been restored first.
func (g *Graph) Code(c *wire.Coder) {
	if c.Reading() {
		g.Notice()
		for len(g.stale) > 0 {
			g.Work(1)
		}
	}
	for k := range c.Len(len(g.stale)) {
		var i int32
		var nodes uint64
		if !c.Reading() {
			i, nodes = g.stale[k], g.chunks[g.stale[k]].stale
		}
		wire.Int(c, &i)
		c.Word(&nodes)
		if uint(i) >= uint(len(g.chunks)) {
			c.Fail(errDamaged)
			break
		}
		g.spoil(int(i), nodes)
	}
	g.codeRegions(c)
}
