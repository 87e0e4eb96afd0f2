package saved

import (
	"cmp"
	"maps"
	"slices"
)

// Merge returns base with the edits that turn from into to, which have one size and layout. Tiles go by their place in
// the world, and edits that lie off base are dropped. It also returns the new ID of each link of to that has another.
func Merge(base, from, to *Map) (merged *Map, renumbered map[uint32]uint32, err error) {
	x, y, err := to.OffsetIn(base)
	if err != nil {
		return nil, nil, err
	}
	merged = base.Blank()
	var names []string
	for _, l := range slices.Concat(base.Layers, from.Layers, to.Layers) {
		names = append(names, l.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		merged.Put(mergeLayer(name, base, from, to, x, y))
	}
	return merged, mergeLinks(merged, base, from, to, x, y), nil
}

// Blank returns an empty map of the same size and layout.
func (m *Map) Blank() *Map {
	return &Map{Width: m.Width, Height: m.Height, TileSize: m.TileSize, Origin: m.Origin, FourWay: m.FourWay, OpenOutside: m.OpenOutside}
}

// Rows reads a layer a row at a time.
type Rows struct {
	runs  []uint32
	taken uint32 // of the first run
	row   []uint32
}

// Rows returns a reader of the layer of that name, which is all 0 if there is none.
func (m *Map) Rows(name string) *Rows {
	r := &Rows{runs: []uint32{uint32(m.Width * m.Height), 0}, row: make([]uint32, m.Width)}
	if i := slices.IndexFunc(m.Layers, func(l Layer) bool { return l.Name == name }); i >= 0 {
		r.runs = m.Layers[i].Runs
	}
	return r
}

// Next returns the next row, which the caller may change until it asks for another.
func (r *Rows) Next() []uint32 {
	for rest := r.row; len(rest) > 0; {
		n := min(uint32(len(rest)), r.runs[0]-r.taken)
		for i := range rest[:n] {
			rest[i] = r.runs[1]
		}
		rest, r.taken = rest[n:], r.taken+n
		if r.taken == r.runs[0] {
			r.runs, r.taken = r.runs[2:], 0
		}
	}
	return r.row
}

func mergeLayer(name string, base, from, to *Map, left, top int) Layer {
	merged, rows, before, after := Layer{Name: name}, base.Rows(name), from.Rows(name), to.Rows(name)
	for range min(-top, to.Height) {
		before.Next()
		after.Next()
	}
	for y := range base.Height {
		row := rows.Next()
		if y >= top && y < top+to.Height {
			was, is := before.Next(), after.Next()
			for x := max(-left, 0); x < min(to.Width, base.Width-left); x++ {
				if is[x] != was[x] {
					row[left+x] = is[x]
				}
			}
		}
		for _, value := range row {
			merged.Append(1, value)
		}
	}
	return merged
}

// mergeLinks knows a link of base by its ends, since a patch that adds one changes the IDs of those after it.
func mergeLinks(merged, base, from, to *Map, left, top int) map[uint32]uint32 {
	moved := func(l Link) Link {
		l.From, l.To = [2]int{l.From[0] + left, l.From[1] + top}, [2]int{l.To[0] + left, l.To[1] + top}
		return l
	}
	links, claimed, renumbered := slices.Clone(base.Links), make([]bool, len(base.Links)), map[uint32]uint32{}
	claim := func(l Link) *Link {
		for i := range claimed {
			if !claimed[i] && links[i].From == l.From && links[i].To == l.To {
				claimed[i] = true
				return &links[i]
			}
		}
		return nil
	}
	added := slices.Clone(to.Links)
	for _, was := range from.Links {
		own := claim(moved(was))
		i := slices.IndexFunc(added, func(l Link) bool { l.Shut = was.Shut; return l == was })
		switch {
		case own == nil:
		case i < 0:
			own.ID = 0
		default:
			renumbered[was.ID] = own.ID
			if added[i].Shut != was.Shut {
				own.Shut = added[i].Shut
			}
		}
		if i >= 0 {
			added = slices.Delete(added, i, i+1)
		}
	}
	merged.LastLink = max(base.LastLink, to.LastLink)
	for _, l := range added {
		id := l.ID
		l = moved(l)
		if own := claim(l); own != nil { // the level has gained the same link
			renumbered[id], own.Shut = own.ID, l.Shut
		} else if base.contains(l.From) && base.contains(l.To) {
			if slices.ContainsFunc(links, func(other Link) bool { return other.ID == id }) {
				merged.LastLink++
				l.ID = merged.LastLink
			}
			links, renumbered[id] = append(links, l), l.ID
		}
	}
	merged.Links = append(merged.Links, slices.DeleteFunc(links, func(l Link) bool { return l.ID == 0 })...)
	slices.SortFunc(merged.Links, func(a, b Link) int { return cmp.Compare(a.ID, b.ID) })
	maps.DeleteFunc(renumbered, func(old, id uint32) bool { return old == id })
	return renumbered
}

func (m *Map) contains(tile [2]int) bool {
	return uint(tile[0]) < uint(m.Width) && uint(tile[1]) < uint(m.Height)
}

// Equal reports whether two maps have the same tiles and links.
func (m *Map) Equal(other *Map) bool {
	sameLayer := func(a, b Layer) bool { return a.Name == b.Name && slices.Equal(a.Runs, b.Runs) }
	return m.Width == other.Width && m.Height == other.Height && m.TileSize == other.TileSize && m.Origin == other.Origin &&
		m.FourWay == other.FourWay && m.OpenOutside == other.OpenOutside &&
		slices.EqualFunc(m.Layers, other.Layers, sameLayer) && slices.Equal(m.Links, other.Links)
}
