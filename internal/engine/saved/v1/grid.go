package v1

import (
	"cmp"
	"math/bits"

	"github.com/noumiso/noumiso/internal/engine/saved"
)

const blockSide = 64

// plane has a number for each tile, in blocks. One that is missing is all 0.
type plane map[int]*[blockSide * blockSide]uint32

func (d *decoder) blocksAcross() int { return (d.State.Map.Width + blockSide - 1) / blockSide }

// plane reads each block that is in use as its number plus 1, and then runs of equal values.
func (d *decoder) plane() plane {
	p, blocks := plane{}, d.blocksAcross()*((d.State.Map.Height+blockSide-1)/blockSide)
	for last, number := 0, d.int(); number != 0 && d.need(number > last && number <= blocks); last, number = number, d.int() {
		block := new([blockSide * blockSide]uint32)
		for rest := block[:]; len(rest) > 0 && d.err == nil; {
			n, value := d.int(), uint32(d.int())
			for d.need(n > 0 && n <= len(rest)); n > 0 && d.err == nil; n-- {
				rest[0], rest = value, rest[1:]
			}
		}
		p[number-1] = block
	}
	return p
}

// at returns a tile's number, or nil if its block is missing.
func (d *decoder) at(p plane, x, y int) *uint32 {
	if block := p[y/blockSide*d.blocksAcross()+x/blockSide]; block != nil {
		return &block[y%blockSide*blockSide+x%blockSide]
	}
	return nil
}

func (d *decoder) put(name string, p plane) {
	m, l := &d.State.Map, saved.Layer{Name: name}
	for y := 0; len(p) > 0 && y < m.Height; y++ {
		for x := range m.Width {
			l.Append(1, *cmp.Or(d.at(p, x, y), new(uint32)))
		}
	}
	m.Put(l)
}

func (d *decoder) grid() {
	const classes = 8
	m := &d.State.Map
	width, height, fourWay := d.int(), d.int(), d.bool()
	if !d.need(width == m.Width && height == m.Height && fourWay == m.FourWay && m.Width*m.Height/8 <= len(d.rest)) {
		return
	}
	for class := range classes {
		d.put(saved.Cost(class), d.plane())
	}
	d.put(saved.Floor, d.plane())
	d.put(saved.Obstacle, d.plane())
	d.held, m.LastLink = d.plane(), uint32(d.int())
	m.Links = list(&d.reader, func() saved.Link {
		return saved.Link{
			ID: uint32(d.int()), From: [2]int{d.int(), d.int()}, To: [2]int{d.int(), d.int()},
			Cost: d.float(), Classes: uint8(d.int()), OneWay: d.bool(), Shut: d.bool(),
		}
	})

	// Each row has a bit for each open tile, on the boards that were saved: one for each class, and then that of sight.
	// A board that was left out was the same as the first.
	boards, rowSize := d.int(), 8*d.blocksAcross()
	if !d.need(has(boards, 0) && d.count() == rowSize*m.Height*bits.OnesCount16(uint16(boards)&(2<<classes-1))) {
		return
	}
	blocked, opaque := saved.Layer{Name: saved.Blocked}, saved.Layer{Name: saved.Opaque}
	var rows [classes + 1][]byte
	for range m.Height {
		for i := range rows {
			rows[i] = rows[0]
			if has(boards, i) {
				rows[i] = d.take(rowSize)
			}
		}
		for x := range m.Width {
			var shut uint32
			for i, row := range &rows {
				shut |= uint32(^row[x/8]>>(x%8)&1) << i
			}
			blocked.Append(1, shut&(1<<classes-1))
			opaque.Append(1, shut>>classes)
		}
	}
	m.Put(blocked)
	m.Put(opaque)
}

// holds takes the tiles that agents held from the grid's count, which leaves the game's own.
func (d *decoder) holds() {
	const widest = 34
	m := &d.State.Map
	d.bool() // whether they were kept
	d.each(func() {
		right := d.int()
		if right == 0 {
			return
		}
		left, top, bottom := d.int(), d.int(), d.int()
		d.need(left >= 0 && top >= 0 && max(right-left, bottom-top) <= widest)
		for y := top; d.err == nil && y < min(bottom, m.Height); y++ {
			for x := left; x < min(right, m.Width); x++ {
				if count := d.at(d.held, x, y); count != nil && *count > 0 {
					*count--
				}
			}
		}
	})
	d.put(saved.Held, d.held)
}
