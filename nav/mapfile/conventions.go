package mapfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// usualName returns the terrain that a layer, a class or a property goes by. Floor's names give none: they only keep a
// tile from taking its layer's meaning.
func usualName(name string) (_ Terrain, known bool) {
	switch name {
	case "floor", "floors", "stairs", "air":
		return 0, true
	case "ladder", "ladders", "climbable":
		return Ladder, true
	case "platform", "platforms", "oneway", "oneways", "onewayplatform", "onewayplatforms", "jumpthrough", "semisolid":
		return Platform, true
	case "water":
		return Water, true
	case "pit", "pits":
		return Pit, true
	case "bridge", "bridges":
		return Floor, true
	case "wall", "walls", "solid", "solids", "collision", "collisions", "collides", "collide", "collidable", "collider",
		"colliders", "obstacle", "obstacles", "blocked", "blocking", "impassable", "unwalkable":
		return Wall, true
	}
	return 0, false
}

// bareName reduces "Wall Layer 2" and "wall_tiles" to "wall".
func bareName(name string) string {
	name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }), "")
	for _, suffix := range []string{
		"layer", "tiles", "tile", "intgrid", "grid", "map", "objects", "object", "shapes", "shape", "lines", "line", "boxes", "box",
	} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// usualPath is [usualName] for a class or a layer, where a layer's own name comes before its groups'.
func usualPath(path string) (_ Terrain, known bool) {
	for _, name := range slices.Backward(strings.Split(path, "/")) {
		if terrain, known := usualName(bareName(name)); known {
			return terrain, true
		}
	}
	return 0, false
}

// meaning is a terrain, and the reason for it as in [Source].
type meaning struct {
	terrain Terrain
	reason  string
}

// usualEffect returns what a thing is, given what its layer is. Properties come first, then the class, then the layer.
func usualEffect(t thing, layer meaning) (effect, error) {
	if t.marker {
		t.inherited, layer = nil, meaning{}
	}
	says := readTraits(t)
	class, _ := t.property(classProperty)
	byClass, classed := usualPath(class)
	if side := oneWayNamed(bareName(class)); side != 0 && says.sides == "" {
		says.oneWay, says.sides = side, fmt.Sprintf("the name %q", class)
	}
	hitbox, found := t.property(hitboxProperty)
	m := layer
	switch {
	case says.named:
		m = says.meaning
	case classed:
		m = meaning{byClass, fmt.Sprintf("the name %q", class)}
	case t.object && (bareName(class) == "fence" || bareName(class) == "fences"):
		m = meaning{Glass, fmt.Sprintf("the name %q", class)}
	case found && isTrue(hitbox) && (layer.terrain == 0 || layer.terrain == Platform && layer.reason == plainPlatforms):
		m = meaning{Wall, "collision shapes"}
	case t.value && class != "":
		m.reason += fmt.Sprintf(", for %q", class)
	}
	switch {
	case says.named:
	case says.unwalkable != "" && (m.terrain == 0 || m.terrain == Floor):
		m = meaning{Wall, says.unwalkable}
	case says.denied[Wall] && m.terrain == Wall:
		m = meaning{}
	}
	// A trigger may have a side to enter from too, so an object's sides count only if it is an obstacle.
	if says.sides != "" && (m.terrain == Wall || m.terrain == 0 && (!t.object || says.oneWay != 0)) {
		m = meaning{Glass, says.sides} // such as a shore or a ledge, which hides nothing
		if says.noEntry == allSides {
			m.terrain = Wall
		}
	}
	e := m.terrain.effect()
	e.reason, e.pens = m.reason, m.terrain == Glass && t.object && (m == layer || !says.named && !classed && says.sides == "")
	if e.bars() && says.noEntry != allSides {
		e.noEntry, e.noExit, e.oneWay = says.noEntry, says.noExit, says.oneWay
	}
	return e, says.err
}

const (
	layersName = "the layer's name"
	// plainPlatforms is the reason of a layer "Platforms", which is as often solid ground.
	plainPlatforms = "the layer's name, without collision shapes"
)

// layerMeaning returns what the things in a layer are, unless they say otherwise. The layer is nil if it holds objects.
func (l *level) layerMeaning(name string, of *layer) meaning {
	terrain, known := usualPath(name)
	own := bareName(name[strings.LastIndexByte(name, '/')+1:])
	switch {
	case of == nil && !known && (own == "fence" || own == "fences"):
		return meaning{Glass, layersName}
	case of != nil && (of.kind == gridArt || of.kind == autoTiles && l.gridTerrains[terrain]):
		return meaning{}
	case own == "platform" || own == "platforms":
		return meaning{Platform, plainPlatforms}
	case known:
		return meaning{terrain, layersName}
	case of != nil && of.kind == intGrid && len(of.declared) <= 1 && l.grids == 1:
		// A lone IntGrid layer with a single value can mean little else.
		return meaning{Wall, "being the only IntGrid value"}
	}
	return meaning{}
}

// noteGridTerrains finds those that a level's IntGrids can hold. An auto layer that is named for one only draws it,
// perhaps with an overhang.
func (l *level) noteGridTerrains(work *quota) error {
	for _, grid := range l.layers {
		if grid.kind != intGrid {
			continue
		}
		if err := work.take(len(grid.declared)); err != nil {
			return grid.place.locate(err)
		}
		layer := l.layerMeaning(grid.Name, grid)
		l.gridTerrains[layer.terrain] = true
		for _, value := range grid.declared {
			e, _ := usualEffect(thing{own: value}, layer) // a value that is used gives its error later
			l.gridTerrains[e.terrain] = true
		}
	}
	return nil
}

// usualPasses returns the conventions in the order of painting: a bridge covers water, and a wall covers everything.
func (l *level) usualPasses() (passes []pass) {
	for _, terrain := range []Terrain{Platform, Ladder, Water, Pit, Floor, Glass, Wall} {
		passes = append(passes, pass{objects: true, in: func(name string, of *layer) judge {
			layer := l.layerMeaning(name, of)
			return func(t thing) (effect, error) {
				if e, err := usualEffect(t, layer); err != nil || e.terrain == terrain {
					return e, err
				}
				return effect{}, nil
			}
		}})
	}
	costs := Rule{CostProperty: "cost"}
	// An object's "cost" is more often a price, so objects are left out.
	return append(passes, pass{in: func(string, *layer) judge {
		return func(t thing) (e effect, err error) {
			// A class in Tiled gives 0 to a number that was never set.
			if cost, _ := t.property(costs.CostProperty); cost != "0" {
				e, err = costs.effect(t)
			}
			opaque, found := t.property("opaque")
			e.setsOpaque, e.opaque = found, found && isTrue(opaque)
			return e, err
		}
	}})
}
