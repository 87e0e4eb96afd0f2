package mapfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// convention is a terrain that goes by the usual names, as a layer, a class or a property that is true.
type convention struct {
	terrain Terrain
	names   []string
}

// conventions are in the order of painting: a bridge covers water, and a wall covers everything.
// The first changes nothing. It only keeps a tile from taking its layer's meaning.
func conventions() []convention {
	return []convention{
		{0, []string{"floor", "floors"}},
		{Water, []string{"water"}},
		{Pit, []string{"pit", "pits"}},
		{Floor, []string{"bridge", "bridges"}},
		{Wall, []string{
			"wall", "walls", "solid", "solids", "collision", "collisions", "collides", "collide", "collidable", "collider",
			"colliders", "obstacle", "obstacles", "blocked", "blocking",
		}},
	}
}

// bareName reduces "Wall Layer 2" and "wall_tiles" to "wall".
func bareName(name string) string {
	name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }), "")
	for _, suffix := range []string{"layer", "tiles", "tile", "intgrid", "grid", "map"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// custom reads a map by the conventions.
type custom struct{ all []convention }

// byName returns the convention of a class or a layer, where a layer's own name comes before its groups'.
func (c custom) byName(path string) *convention {
	for _, name := range slices.Backward(strings.Split(path, "/")) {
		name = bareName(name)
		if i := slices.IndexFunc(c.all, func(c convention) bool { return slices.Contains(c.names, name) }); i >= 0 {
			return &c.all[i]
		}
	}
	return nil
}

// terrain returns what a thing is, given what its layer is. Its properties come first, then its class, then its layer.
func (c custom) terrain(t thing, layer Terrain) Terrain {
	denied := false
	for _, usual := range slices.Backward(c.all) {
		for _, name := range usual.names {
			value, found := t.property(name)
			if isTrue(value) {
				return usual.terrain
			}
			denied = denied || found && usual.terrain == Wall
		}
	}
	walkable, found := t.property("walkable")
	denied = denied || isTrue(walkable)
	class, _ := t.property(classProperty)
	if usual := c.byName(class); usual != nil {
		layer = usual.terrain
	} else if hitbox, _ := t.property(hitboxProperty); isTrue(hitbox) {
		layer = cmp.Or(layer, Wall)
	}
	switch {
	case found && !isTrue(walkable) && (layer == 0 || layer == Floor):
		return Wall
	case denied && layer == Wall:
		return 0
	}
	return layer
}

// layerTerrain returns what the things in a layer are, unless they say otherwise.
func (c custom) layerTerrain(l *level, name string) Terrain {
	if usual := c.byName(name); usual != nil {
		return usual.terrain
	}
	// A lone IntGrid layer with a single value can mean little else.
	if l.format == ldtkFormat && len(l.layers) == 1 && l.layers[0].Name == name && len(l.layers[0].declared) <= 1 {
		return Wall
	}
	return 0
}

// passes returns the conventions as passes over a level.
func (c custom) passes(l *level) (passes []pass) {
	for _, usual := range c.all[1:] {
		passes = append(passes, pass{objects: true, in: func(layer string) judge {
			inherited := c.layerTerrain(l, layer)
			return func(t thing) (e effect, _ error) {
				if c.terrain(t, inherited) == usual.terrain {
					e = usual.terrain.effect()
				}
				return e, nil
			}
		}})
	}
	costs := Rule{CostProperty: "cost"}
	// An object's "cost" is more often a price, so objects are left out.
	return append(passes, pass{in: func(string) judge {
		return func(t thing) (effect, error) {
			e, err := costs.effect(t)
			opaque, found := t.property("opaque")
			e.setsOpaque, e.opaque = found, isTrue(opaque)
			return e, err
		}
	}})
}
