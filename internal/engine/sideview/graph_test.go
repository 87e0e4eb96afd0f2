package sideview

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
)

func built(t *testing.T, grid *nav.Grid, width, height float64) *Graph {
	m, err := NewModel(nav.SideView{Width: width, Height: height, Gravity: 800, JumpHeight: 56, JumpCut: 0.5}, platforms.Tile, 1.0/60)
	if err != nil {
		t.Fatal(err)
	}
	g := NewGraph(m, grid)
	g.Finish()
	return g
}

func (g *Graph) allNodes() (nodes []nav.Tile) {
	for i := range g.width * g.height {
		if n := (nav.Tile{X: i % g.width, Y: i / g.width}); g.isNode(n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func TestARepairedGraphIsTheOneThatWouldBeBuilt(t *testing.T) {
	for seed, size := range [][2]float64{{12, 14}, {24, 30}} {
		grid, r := platforms.Random(uint64(seed), 48, 22), rand.New(rand.NewPCG(uint64(seed), 0))
		g := built(t, grid, size[0], size[1])
		for i := range 12 {
			switch at := (nav.Tile{X: r.IntN(48), Y: r.IntN(22)}); i % 4 {
			case 0:
				grid.SetFooting(at, nav.Footing(1+r.IntN(7)))
			case 1:
				grid.SetFence(at, nav.Tile{X: at.X + i/4%2, Y: at.Y + 1 - i/4%2}, nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses})
			default:
				grid.SetWall(at, grid.Walkable(at))
			}
			g.Notice()
			g.Work(r.IntN(100_000))
		}
		g.Finish()
		fresh := built(t, grid, size[0], size[1])
		if !slices.Equal(g.allNodes(), fresh.allNodes()) {
			t.Fatal("the nodes differ")
		}
		for _, n := range g.allNodes() {
			got, _ := g.leapsFrom(n, nil)
			if want, _ := fresh.leapsFrom(n, nil); !slices.Equal(got, want) {
				t.Fatalf("from %v it has %v, not %v", n, got, want)
			}
		}
	}
}

func TestAnEditSpoilsOnlyTheNodesNearIt(t *testing.T) {
	grid := platforms.Random(3, 100, 12)
	g, at := built(t, grid, 12, 14), nav.Tile{X: 50, Y: 8}
	grid.SetWall(at, grid.Walkable(at))
	g.Notice()
	for _, i := range g.stale {
		if corner := g.tileOf(int(i), 0); abs(corner.X-at.X) > 24 {
			t.Errorf("the chunk at %v is stale", corner)
		}
	}
}

func TestReachAgreesWithAPlainFlood(t *testing.T) {
	for seed := range uint64(3) {
		g := built(t, platforms.Random(seed, 40, 24), 12, 14)
		if seed == 0 { // as in mid-repair
			g.regions.forget()
		}
		nodes, reach := g.allNodes(), Reach{}
		for i := 0; i < len(nodes); i += 7 {
			reached := map[nav.Tile]bool{}
			var flood func(nav.Tile)
			flood = func(n nav.Tile) {
				if reached[n] {
					return
				}
				reached[n] = true
				for k := range steps {
					if to, ok := g.step(n, k); ok {
						flood(to)
					}
				}
				leaps, _ := g.leapsFrom(n, nil)
				for _, l := range leaps {
					flood(l.To())
				}
			}
			flood(nodes[i])
			for _, to := range nodes {
				if leads := reach.Connects(g, nodes[i], to); leads != reached[to] {
					t.Fatalf("level %d: from %v to %v it says %v", seed, nodes[i], to, leads)
				}
			}
		}
	}
}
