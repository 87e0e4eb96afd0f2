package nav

import "github.com/noumiso/noumiso/internal/wire"

const blockTiles = blockSide * blockSide

// plane holds a number for each tile of a grid, and takes memory only for blocks in which one has been other than 0.
// What is large is a function, since every package that names a Grid compiles a generic method again.
type plane[T uint16 | uint32] struct {
	blocks []*planeBlock[T]
	across int
	used   int // tiles that are not 0
}

type planeBlock[T uint16 | uint32] struct {
	values [blockTiles]T
	used   int
}

func blockOf(t Tile, across int) int { return t.Y>>6*across + t.X>>6 }
func placeInBlock(t Tile) int        { return t.Y&63<<6 | t.X&63 }

// planeAt returns the number of a tile that is on the grid.
func planeAt[T uint16 | uint32](p *plane[T], t Tile) T {
	if p.used > 0 {
		if b := p.blocks[blockOf(t, p.across)]; b != nil {
			return b.values[placeInBlock(t)]
		}
	}
	return 0
}

// setPlane writes the number of a tile that is on g, and reports whether it changed.
func setPlane[T uint16 | uint32](p *plane[T], g *Grid, t Tile, value T) bool {
	old := planeAt(p, t)
	if old == value {
		return false
	}
	if p.blocks == nil {
		p.blocks, p.across = make([]*planeBlock[T], len(g.edits.blocks)), g.edits.across
	}
	b := &p.blocks[blockOf(t, p.across)]
	if *b == nil {
		*b = new(planeBlock[T])
	}
	(*b).values[placeInBlock(t)] = value
	gain := int(min(value, 1)) - int(min(old, 1))
	(*b).used += gain
	p.used += gain
	return true
}

// resetPlane makes every number 0, and keeps the memory.
func resetPlane[T uint16 | uint32](p *plane[T]) {
	for _, b := range p.blocks {
		if b != nil && b.used > 0 {
			*b = planeBlock[T]{}
		}
	}
	p.used = 0
}

// writePlane saves each block that is in use, as its number plus 1 and then runs of equal values. A 0 ends the list.
func writePlane[T uint16 | uint32](p *plane[T], c *wire.Coder) {
	for i, b := range p.blocks {
		if b == nil || b.used == 0 {
			continue
		}
		number := i + 1
		wire.Int(c, &number)
		for rest := b.values[:]; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n] == rest[0] {
				n++
			}
			wire.Int(c, &n)
			wire.Int(c, &rest[0])
			rest = rest[n:]
		}
	}
	wire.Int(c, new(int))
}

// codePlane saves the plane, or checks a saved one and, if apply is set, takes it on. It calls changed, unless that
// is nil, with each tile that differs.
func codePlane[T uint16 | uint32](p *plane[T], c *wire.Coder, g *Grid, most T, apply bool, changed func(Tile)) {
	if !c.Reading() {
		writePlane(p, c)
		return
	}
	fill := func(block, from, n int, value T) {
		if !apply || value == 0 && (p.used == 0 || p.blocks[block] == nil || p.blocks[block].used == 0) {
			return
		}
		corner := g.edits.corner(block)
		for i := from; i < from+n; i++ {
			t := Tile{corner.X + i%blockSide, corner.Y + i/blockSide}
			if g.Contains(t) && setPlane(p, g, t, value) && changed != nil {
				changed(t)
			}
		}
	}
	for block, blocks := 0, len(g.edits.blocks); ; block++ {
		var number int
		wire.Int(c, &number)
		if number == 0 {
			for ; block < blocks && p.used > 0; block++ {
				fill(block, 0, blockTiles, 0)
			}
			return
		}
		if number <= block || number > blocks {
			c.Fail(errDamagedGrid)
			return
		}
		for ; block < number-1; block++ {
			fill(block, 0, blockTiles, 0)
		}
		for at, n := 0, 0; at < blockTiles; at += n {
			var value T
			wire.Int(c, &n)
			wire.Int(c, &value)
			if n < 1 || n > blockTiles-at || value > most {
				c.Fail(errDamagedGrid)
				return
			}
			fill(block, at, n, value)
		}
	}
}
