package commander

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
	"github.com/noumiso/noumiso/sensors"
)

// The defaults of a tree's types, in tiles.
const usualSpeed, usualSight, usualRange = 4, 9, 0.5

// A building's body reaches its corners, so that it can be struck from any side. Its tiles keep the units out, so the
// body is on a layer of its own.
const toCorner, buildingLayer = 0.71, 1 << 15

// Agent returns the recipe for an agent of a type: a body, sight all round, and for a unit a route. The commander arms
// those of its team that the game has not. Any other recipe with Sensors and a Route will do as well.
// Make a building's [Footprint] unwalkable.
func Agent(t *techtree.Type, team uint8, grid *nav.Grid) components.Kind {
	tile := grid.TileSize()
	kind := components.Kind{
		Agent:   components.Agent{Team: team, Speed: cmp.Or(t.Speed, usualSpeed) * tile},
		Sensors: components.Sensors{Sight: sensors.Sight{Range: cmp.Or(t.Sight, usualSight) * tile, Interval: beat}},
		With:    components.HasRoute,
	}
	if t.Size > 0 {
		kind.Agent.Radius, kind.Agent.Speed, kind.Agent.Layers, kind.With = toCorner*float64(t.Size)*tile, -1, buildingLayer, 0
	}
	return kind
}

// none is no kind.
const none strategy.Kind = -1

// kind is a type, and what follows from the rest of the tree.
type kind struct {
	techtree.Type
	cost  []float64
	price float64
	maker strategy.Kind
	needs []strategy.Kind
	// tier is the price of all that must be made before it can be.
	tier float64
	// output is the most strength that one can train in a second.
	output float64

	makeable, troop, raider bool
	// A base is what a side's economy stands on. A barracks is a building that trains troops, and no base.
	base, barracks bool
}

// kinds is a tree, compiled for one side.
type kinds struct {
	all []kind
	// The side's choice for each purpose: the cheapest, or for a troop the soonest to be had.
	worker, depot, tower, recruit strategy.Kind
	// scale is the raw strength of a recruit, which is the unit of strength.
	scale float64
	// These are of the whole tree.
	hasDepots, hasBuildings, hasHousing bool
}

func compile(t *techtree.Tree, start []string, game *Game) *kinds {
	ks := &kinds{all: make([]kind, len(t.Types)), scale: 1}
	makeable, slowest := t.Makeable(start), math.Inf(1)
	for i, ty := range t.Types {
		ty.Health, ty.Reload, ty.Range = cmp.Or(ty.Health, 1), cmp.Or(ty.Reload, 1), cmp.Or(ty.Range, usualRange)
		ty.Speed, ty.Sight = cmp.Or(ty.Speed, usualSpeed), cmp.Or(ty.Sight, usualSight)
		k := &ks.all[i]
		*k = kind{Type: ty, cost: t.Cost(strategy.Kind(i)), maker: t.Kind(ty.From), base: ty.Depot > 0}
		k.makeable = makeable[i] && (ty.Size == 0 && game.Train != nil || ty.Size > 0 && game.Build != nil)
		k.troop = ty.Size == 0 && !ty.Gathers && (ty.Damage > 0 || ty.Share > 0)
		for _, amount := range k.cost {
			k.price += amount
		}
		for _, need := range ty.Needs {
			k.needs = append(k.needs, t.Kind(need))
		}
		if k.troop {
			slowest = min(slowest, ty.Speed)
		}
		ks.hasDepots, ks.hasBuildings, ks.hasHousing = ks.hasDepots || k.base, ks.hasBuildings || ty.Size > 0, ks.hasHousing || ty.Takes > 0
	}
	given := make([]bool, len(ks.all))
	for _, name := range t.Start {
		given[t.Kind(name)] = true
	}
	for i := range ks.all {
		k := &ks.all[i]
		k.tier, k.raider = ks.tier(k, slices.Clone(given)), k.troop && k.Speed >= 1.4*slowest
		k.base = k.base || k.Size > 0 && (!ks.hasDepots && given[i] || slices.ContainsFunc(ks.all, func(w kind) bool { return w.Gathers && int(w.maker) == i }))
	}
	ks.choose()
	return ks
}

// tier sums the prices of a kind's maker and needs, and of theirs, but for those that are counted already.
func (ks *kinds) tier(k *kind, counted []bool) (sum float64) {
	for _, before := range append(slices.Clone(k.needs), k.maker) {
		if before != none && !counted[before] {
			counted[before] = true
			sum += ks.all[before].price + ks.tier(&ks.all[before], counted)
		}
	}
	return sum
}

func (ks *kinds) choose() {
	least := func(suits func(*kind) bool) strategy.Kind {
		best := none
		for i := range ks.all {
			if k := &ks.all[i]; k.makeable && suits(k) && (best == none || k.tier+k.price < ks.all[best].tier+ks.all[best].price) {
				best = strategy.Kind(i)
			}
		}
		return best
	}
	ks.worker, ks.depot = least(func(k *kind) bool { return k.Gathers }), least(func(k *kind) bool { return k.Depot > 0 })
	ks.tower = least(func(k *kind) bool { return k.Size > 0 && k.Damage > 0 && !k.base })
	ks.recruit = least(func(k *kind) bool { return k.troop && k.Damage > 0 })
	if ks.recruit != none {
		ks.scale = ks.strength(ks.recruit, ks.all[ks.recruit].Health)
	}
	for i, k := range ks.all {
		if k.troop && k.maker != none {
			maker := &ks.all[k.maker]
			maker.output = max(maker.output, ks.strength(strategy.Kind(i), k.Health)/max(k.Seconds, 1))
			maker.barracks = maker.Size > 0 && !maker.base
		}
	}
}

// strength is in recruits. By Lanchester's square law, it adds up over an army.
func (ks *kinds) strength(of strategy.Kind, health float64) float64 {
	k := &ks.all[of]
	if k.Damage == 0 && ks.recruit == none && k.troop {
		return 1 // there is no combat model
	}
	ranged := 1 + float64(0.06*min(k.Range, 12))
	return float64(math.Sqrt(k.Damage/k.Reload*max(health, 0))*ranged) / ks.scale
}

// catalogue returns nil if the side can make nothing. A kind that it cannot make stays blocked, and its maker is
// only for form.
func (ks *kinds) catalogue() (*economy.Catalogue, error) {
	some := slices.IndexFunc(ks.all, func(k kind) bool { return k.makeable })
	if some < 0 {
		return nil, nil //nolint:nilnil // no catalogue is no error
	}
	items := make([]economy.Item, len(ks.all))
	for i, k := range ks.all {
		items[i] = economy.Item{Name: k.Name, Cost: k.cost, Maker: strategy.Kind(some)}
		if slices.ContainsFunc(ks.all, func(other kind) bool {
			return other.makeable && (int(other.maker) == i || slices.Contains(other.needs, strategy.Kind(i)))
		}) {
			items[i].Maker = strategy.Kind(i)
		}
		if it := &items[i]; k.makeable {
			it.Seconds, it.Maker, it.Needs, it.Room, it.Multiply = k.Seconds, k.maker, k.needs, k.Houses-k.Takes, k.barracks
			if k.troop || k.barracks || !k.Gathers && !k.base && k.Houses == 0 {
				it.Purpose = economy.Army
			}
		}
	}
	return economy.NewCatalogue(items)
}

// Footprint yields the tiles under a building of a size, with its middle at a point.
func Footprint(grid *nav.Grid, at geom.Vec, size int) iter.Seq[nav.Tile] {
	back := float64(size-1) / 2 * grid.TileSize()
	first := grid.TileAt(at.Sub(geom.Vec{X: float64(back), Y: float64(back)}))
	return func(yield func(nav.Tile) bool) {
		for i := range size * size {
			if !yield(nav.Tile{X: first.X + i%size, Y: first.Y + i/size}) {
				return
			}
		}
	}
}
