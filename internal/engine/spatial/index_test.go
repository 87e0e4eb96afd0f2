package spatial_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/rng"
)

type bodies struct {
	bounds geom.Rect
	tile   float64
	size   []spatial.Size
	at     []geom.Vec
	team   []uint8
}

const noTeam = -1

// appendNear searches all teams but one, in two halves.
func appendNear(x *spatial.Index, dst []uint32, center geom.Vec, radius float64, except int) []uint32 {
	upper := x.Circle(center, radius)
	lower := upper
	upper.Bottom = (upper.Top + upper.Bottom) / 2
	lower.Top = upper.Bottom
	teams := spatial.Teams{Own: uint8(except)}
	teams.Invert()
	teams.Set(teams.Own, except == noTeam)
	dst = x.Append(dst, &upper, &teams)
	teams.Own++ // which changes no result
	return slices.DeleteFunc(x.Append(dst, &lower, &teams), func(slot uint32) bool { return !upper.Holds(x.Position[slot]) })
}

func (b *bodies) index(x *spatial.Index) {
	size := b.bounds.Max.Sub(b.bounds.Min).Scale(1 / b.tile)
	x.Build(spatial.Columns{
		Position: b.at, Size: b.size, Team: b.team,
		Origin: b.bounds.Min, PerUnit: 1 / b.tile, Width: int(math.Round(size.X)), Height: int(math.Round(size.Y)),
	}, spatial.Alone{})
}

// anyPoint is usually inside the bounds, often on a lattice that includes their edges, and sometimes nowhere.
func (b *bodies) anyPoint(r *rng.Stream) geom.Vec {
	along := func(lo, hi float64) float64 {
		switch n := r.IntN(50); {
		case n == 0:
			return []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300}[r.IntN(4)]
		case n < 20:
			return lo + (hi-lo)*float64(r.IntN(11))/10
		}
		return lo + (hi-lo)*(1.2*r.Float64()-0.1)
	}
	return geom.Vec{X: along(b.bounds.Min.X, b.bounds.Max.X), Y: along(b.bounds.Min.Y, b.bounds.Max.Y)}
}

func scatter(r *rng.Stream, bounds geom.Rect, tile float64, n, teams int) *bodies {
	b := &bodies{bounds: bounds, tile: tile}
	for range n {
		size := spatial.Size(max(r.IntN(10)-5, 0))
		b.size, b.at, b.team = append(b.size, size), append(b.at, b.anyPoint(r)), append(b.team, uint8(255-r.IntN(teams)))
	}
	return b
}

func (b *bodies) compare(t *testing.T, x *spatial.Index, center geom.Vec, radius float64, except int) int {
	t.Helper()
	onMap := func(p geom.Vec) bool {
		return geom.Rect{Max: geom.Vec{X: float64(x.Width), Y: float64(x.Height)}}.Contains(p.Sub(x.Origin).Scale(x.PerUnit))
	}
	var want []uint32
	for i, p := range b.at {
		if b.size[i] != spatial.Absent && onMap(p) && int(b.team[i]) != except &&
			center.IsFinite() && radius >= 0 && p.Sub(center).LenSq() <= radius*radius {
			want = append(want, uint32(i))
		}
	}
	got := appendNear(x, nil, center, radius, except)
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Fatalf("in %v, within %v of %v, except team %d:\ngot  %v\nwant %v", b.bounds, radius, center, except, got, want)
	}
	if search := x.Circle(center, radius); x.Cost(&search) < len(got) {
		t.Fatalf("found %d at a cost of %d", len(got), x.Cost(&search))
	}
	return len(got)
}

func TestNearEqualsBruteForce(t *testing.T) {
	var x spatial.Index // reused, so that what one build leaves behind meets the next
	r, found := rng.New(1, 0), 0
	for range 400 {
		tile := []float64{1, 16, 0.3, 1e-6, 1e6}[r.IntN(5)]
		size := geom.Vec{X: float64(1 + r.IntN(1<<r.IntN(14))), Y: float64(1 + r.IntN(1<<r.IntN(14)))}.Scale(tile)
		origin := geom.Vec{X: r.Float64() - 0.5, Y: r.Float64() - 0.5}.Scale(float64(r.IntN(3)) * 500 * tile)
		b := scatter(&r, geom.Rect{Min: origin, Max: origin.Add(size)}, tile, r.IntN(1<<r.IntN(10)), 1<<r.IntN(9))
		b.index(&x)
		for range 40 {
			center := b.anyPoint(&r)
			radii := []float64{0, -1, math.NaN(), math.Inf(1), size.X / 10, size.Y * r.Float64(), center.Dist(b.anyPoint(&r))}
			found += b.compare(t, &x, center, radii[r.IntN(len(radii))], []int{noTeam, 255, 254, 0}[r.IntN(4)])
		}
	}
	if found < 10000 {
		t.Errorf("only %d agents were found, which proves little", found)
	}
}

func TestCircleThatJustTouchesABucket(t *testing.T) {
	b := &bodies{bounds: geom.Rect{Max: geom.Vec{X: 4, Y: 4}}, tile: 1}
	for i := range 60 {
		b.size, b.team = append(b.size, spatial.Small), append(b.team, 0)
		b.at = append(b.at, geom.Vec{X: float64(i % 4), Y: 1})
	}
	var x spatial.Index
	b.index(&x)
	for i := range 1000 {
		center := geom.Vec{X: -float64(i) / 100, Y: 1}
		b.compare(t, &x, center, 1-center.X, noTeam)
	}
}

func TestNothingIsInAnEmptyIndex(t *testing.T) {
	var x spatial.Index
	new(bodies).compare(t, &x, geom.Vec{}, 5, noTeam)

	// So far out, the grid's size is lost in rounding.
	r, far := rng.New(2, 0), geom.Vec{X: 1e300, Y: 1e300}
	b := scatter(&r, geom.Rect{Min: far, Max: far}, 1, 20, 3)
	b.index(&x)
	b.compare(t, &x, far, 5, noTeam)
}

func TestWarmIndexAllocatesNothing(t *testing.T) {
	var x spatial.Index
	r, near := rng.New(3, 0), make([]uint32, 0, 500)
	b := scatter(&r, geom.Rect{Max: geom.Vec{X: 100, Y: 60}}, 1, 500, 3)
	if n := testing.AllocsPerRun(20, func() {
		b.at[r.IntN(500)] = geom.Vec{X: 50, Y: 30}
		b.index(&x)
		near = appendNear(&x, near[:0], geom.Vec{X: 50, Y: 30}, 20, 255)
	}); n != 0 || len(near) == 0 {
		t.Errorf("%v allocations, %d found", n, len(near))
	}
}
