package corridor

// Edge is a side of a box. Its lowest bit tells it from the opposite one.
type Edge int

// The edges, where north is towards -Y, and their number.
const (
	West Edge = iota
	East
	North
	South
	Edges
)

// Step returns the next tile towards an edge.
func (p Point) Step(e Edge) Point {
	if e < North {
		return Point{p.X + int16(e)*2 - 1, p.Y}
	}
	return Point{p.X, p.Y + int16(e-North)*2 - 1}
}

// Beside returns the line of tiles just outside an edge.
func (b Box) Beside(e Edge) Box {
	switch e {
	case West:
		return Box{Point{b.Min.X - 1, b.Min.Y}, Point{b.Min.X - 1, b.Max.Y}}
	case East:
		return Box{Point{b.Max.X + 1, b.Min.Y}, Point{b.Max.X + 1, b.Max.Y}}
	case North:
		return Box{Point{b.Min.X, b.Min.Y - 1}, Point{b.Max.X, b.Min.Y - 1}}
	}
	return Box{Point{b.Min.X, b.Max.Y + 1}, Point{b.Max.X, b.Max.Y + 1}}
}

// After returns the first tile of a line that lies past p.
func (b Box) After(p Point) Point {
	if b.Min.X == b.Max.X {
		return Point{b.Min.X, p.Y + 1}
	}
	return Point{p.X + 1, b.Min.Y}
}

// Reaches reports whether a line extends as far as p.
func (b Box) Reaches(p Point) bool { return p.X <= b.Max.X && p.Y <= b.Max.Y }
