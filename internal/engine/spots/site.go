package spots

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

// Formation is places that are to move as one.
type Formation struct {
	Mover nav.Mover
	// Offsets are those of the places from the leader, who is now At.
	Offsets []geom.Vec
	At      geom.Vec
}

// Site returns where a formation's leader can stand with none of its places taken by others: on the goal if possible,
// and otherwise near it, clear of walls, and on the side that it comes from. If there is no room, it returns the goal.
func (p *Planner) Site(g *nav.Grid, f Formation, goal geom.Vec, others Bystanders) geom.Vec {
	const (
		mostTiles = 4096
		ownSide   = 0.4 // what a tile from the leader costs, where one from the goal costs 1
		walled    = 24  // and what it costs to have all places in walls
		lane      = 2.4 // radii from a place to the rim of another's
	)
	p.room.reset(g, others)
	free := func(site geom.Vec) bool {
		for _, offset := range f.Offsets {
			if !p.room.free(Disc{site.Add(offset), float64(lane * f.Mover.Radius)}) {
				return false
			}
		}
		return true
	}
	if free(goal) {
		return goal
	}
	p.floods = reuse.Resized(p.floods, 1)
	flood, ground := &p.floods[0], terrain.Ground{Grid: g, Mover: f.Mover}
	flood.begin(g.Layer(f.Mover), goal, 0)
	best, least := goal, math.Inf(1)
	for i := 0; i < mostTiles && flood.grow(); i++ {
		site := flood.layer.Center(flood.floor[i])
		steps, _ := flood.steps.at(flood.floor[i])
		walk := max(site.Dist(goal), float64(float64(*steps-1)*g.TileSize())/math.Sqrt2)
		if walk > least {
			break
		}
		cost := walk + float64(ownSide*site.Dist(f.At))
		if cost >= least || !free(site) {
			continue
		}
		for _, offset := range f.Offsets {
			if cost < least && !ground.Returning().Clear(site, site.Add(offset)) {
				cost += walled * g.TileSize() / float64(len(f.Offsets))
			}
		}
		if cost < least {
			best, least = site, cost
		}
	}
	return best
}
