package nav

import "testing"

func TestAFenceReadsBackFromBothSides(t *testing.T) {
	g, _ := NewGrid(3, 3, Layout{})
	ledge := Fence{Back: Only(Walking), Opaque: true}
	for _, a := range []Tile{{0, 0}, {1, 1}, {2, 2}} {
		for side := range diagonal {
			b := a.step(side)
			g.SetFence(a, b, ledge)
			if g.Fence(a, b) != ledge || g.Fence(b, a) != (Fence{Forward: Only(Walking), Opaque: true}) || !g.HasFences() {
				t.Errorf("between %v and %v: %v, and back %v", a, b, g.Fence(a, b), g.Fence(b, a))
			}
			if l := g.Layer(Mover{}); l.CanStep(a, b) != g.Contains(b) || l.CanStep(b, a) {
				t.Errorf("the ledge from %v to %v is not one-way", a, b)
			}
			g.SetFence(b, a, Fence{})
			if g.HasFences() {
				t.Errorf("the fence between %v and %v stays", a, b)
			}
		}
	}
}
