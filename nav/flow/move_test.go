package flow_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
)

func TestAFieldThatHasMovedIsRepairedToOneBuiltAfresh(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 7))
		g, _ := nav.NewGrid(1, 1, nav.Layout{OpenOutside: seed%2 == 0})
		cache, mover := flow.NewCache(g.Apron(), 0), nav.Mover{Radius: 0.9 * float64(seed/2%2)}
		open := func(c *flow.Cache) *flow.Field {
			var goals flow.Goals
			goals.Set(g.Apron(), g.Apron().TileAt(geom.Vec{}), g.Apron().TileAt(geom.Vec{X: 3}))
			return c.Field(c.Open(mover, &goals))
		}
		for round := range 6 {
			left, top := 5+random.IntN(40), 5+random.IntN(40)
			origin, width, height := geom.Vec{X: float64(-left), Y: float64(-top)}, left+5+random.IntN(40), top+5+random.IntN(40)
			_ = g.Move(origin, width, height, func(tile nav.Tile) {
				g.SetWall(tile, random.IntN(12) == 0)
				g.SetCost(tile, nav.Walking, float64(random.IntN(4)))
				if random.IntN(500) == 0 {
					_, _ = g.AddLink(nav.Link{From: tile, To: nav.Tile{X: random.IntN(width), Y: random.IntN(height)}, OneWay: true})
				}
			})
			width, height = g.Apron().Size()
			cache.Update()
			moved := open(cache)
			if round%3 != 2 { // leave it half built or half repaired
				moved.Want(nav.Tile{X: 1, Y: 1})
				cache.Work(random.IntN(60000))
				continue
			}
			cache.Work(math.MaxInt32)
			afresh := flow.NewCache(g.Apron(), 0)
			fresh := open(afresh)
			for i := range width * height {
				tile := nav.Tile{X: i % width, Y: i / width}
				moved.Want(tile)
				fresh.Want(tile)
				cache.Work(math.MaxInt32)
				afresh.Work(math.MaxInt32)
				got, status := moved.Cost(tile)
				if want, wantStatus := fresh.Cost(tile); got != want || status != wantStatus {
					t.Fatalf("seed %d, round %d: %v is %v at %v, want %v at %v", seed, round, tile, status, got, wantStatus, want)
				}
				cache.Trim()
				afresh.Trim()
				moved, fresh = open(cache), open(afresh)
			}
		}
	}
}
