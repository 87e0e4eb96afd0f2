package draw

import (
	"cmp"
	"encoding/binary"
	"image/color"
	"math"
	"math/bits"
	"slices"
)

// rgb is an opaque colour, with red in its low byte.
type rgb uint32

const noColor rgb = 1 << 24

func rgbAt(pix []byte, i int) rgb { return rgb(binary.LittleEndian.Uint32(pix[i:])) % noColor }

func (c rgb) channels() [3]int { return [3]int{int(c & 255), int(c >> 8 & 255), int(c >> 16 & 255)} }

const (
	paletteSize = 256 // the first entry is transparent
	mostFlat    = 192
	mostCommon  = 16 // keeps the colours of shapes too small to have a flat area
)

// tone is a colour that occurs in a frame.
type tone struct {
	color  rgb
	pixels int32
	bin    int32
	flat   bool
	index  uint8 // in the palette; 0 until it has one
}

// bin gathers the tones that agree in the top five bits of each channel.
type bin struct {
	mean     [3]int // the sum, until all are in
	pixels   int
	distance int   // squared, to the nearest entry of the palette
	index    uint8 // of that entry
}

// palette chooses the colours of one frame.
type palette struct {
	tones   []tone
	byColor map[rgb]int32
	last    int32 // the tone last counted
	chosen  []rgb
	bins    []bin
	order   []int32
}

func (p *palette) reset() {
	if p.byColor == nil {
		p.byColor = map[rgb]int32{}
	}
	clear(p.byColor)
	p.tones = p.tones[:0]
}

// count records one pixel, and returns its place in tones.
func (p *palette) count(c rgb, flat bool) int32 {
	if len(p.tones) == 0 || p.tones[p.last].color != c {
		var seen bool
		p.last, seen = p.byColor[c]
		if !seen {
			p.last = int32(len(p.tones))
			p.byColor[c], p.tones = p.last, append(p.tones, tone{color: c})
		}
	}
	t := &p.tones[p.last]
	t.pixels++
	t.flat = t.flat || flat
	return p.last
}

// choose gives every tone an index, and returns the colours that those stand for.
func (p *palette) choose() color.Palette {
	p.chosen = append(p.chosen[:0], noColor)
	if len(p.tones) < paletteSize {
		for i := range p.tones {
			p.keep(&p.tones[i])
		}
	} else {
		p.keepChief()
		p.approximateRest()
	}
	colors := color.Palette{color.RGBA{}}
	for _, c := range p.chosen[1:] {
		colors = append(colors, color.RGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: 255})
	}
	return colors
}

func (p *palette) keep(t *tone) {
	t.index = uint8(len(p.chosen))
	p.chosen = append(p.chosen, t.color)
}

// keepChief gives exact entries to the commonest tones, and to the commonest flat ones.
func (p *palette) keepChief() {
	p.order = p.order[:0]
	for i, t := range p.tones {
		if t.flat || t.pixels > 1 {
			p.order = append(p.order, int32(i))
		}
	}
	slices.SortFunc(p.order, func(i, j int32) int {
		return cmp.Or(cmp.Compare(p.tones[j].pixels, p.tones[i].pixels), cmp.Compare(i, j))
	})
	flats := 0
	for rank, i := range p.order {
		if t := &p.tones[i]; rank < mostCommon || t.flat && flats < mostFlat {
			p.keep(t)
			if t.flat {
				flats++
			}
		}
	}
}

// approximateRest fills the palette by adding, time after time, the bin that it serves worst. Distance counts for
// far more than popularity, so that a rare hue is not lost.
func (p *palette) approximateRest() {
	p.gather()
	worst := 0
	for index := 1; index < paletteSize; index++ {
		if index == len(p.chosen) {
			m := p.bins[worst].mean
			p.chosen = append(p.chosen, rgb(m[0]|m[1]<<8|m[2]<<16))
		}
		entry, harm := p.chosen[index].channels(), 0
		for i := range p.bins {
			b := &p.bins[i]
			red, green, blue := b.mean[0]-entry[0], b.mean[1]-entry[1], b.mean[2]-entry[2]
			if d := red*red + green*green + blue*blue; d < b.distance {
				b.distance, b.index = d, uint8(index)
			}
			if h := b.distance * bits.Len(uint(b.pixels)); h > harm {
				worst, harm = i, h
			}
		}
		if harm == 0 && index+1 == len(p.chosen) {
			break
		}
	}
	for i := range p.tones {
		if t := &p.tones[i]; t.index == 0 {
			t.index = p.bins[t.bin].index
		}
	}
}

// gather sorts the tones that have no entry into bins.
func (p *palette) gather() {
	var places [1 << 15]uint16 // one more than the place in bins
	p.bins = p.bins[:0]
	for i := range p.tones {
		t := &p.tones[i]
		if t.index != 0 {
			continue
		}
		c := t.color.channels()
		place := &places[c[0]>>3|c[1]>>3<<5|c[2]>>3<<10]
		if *place == 0 {
			p.bins = append(p.bins, bin{distance: math.MaxInt})
			*place = uint16(len(p.bins))
		}
		t.bin = int32(*place - 1)
		b := &p.bins[t.bin]
		b.pixels += int(t.pixels)
		for j, v := range c {
			b.mean[j] += v * int(t.pixels)
		}
	}
	for i := range p.bins {
		b := &p.bins[i]
		for j, sum := range b.mean {
			b.mean[j] = (sum + b.pixels/2) / b.pixels
		}
	}
}
