package mapfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// judge says what happens to the tiles under a thing.
type judge func(thing) (effect, error)

// pass is a rule or a convention, in the form that both take.
type pass struct {
	// in is given no layer for one of objects. It returns nil for a layer that it leaves alone.
	in      func(name string, of *layer) judge
	values  []uint32 // none means all but 0
	objects bool
}

// stroke is what a pass does to one layer, or with one shape.
type stroke struct {
	layer   *layer
	effects map[uint32]effect // on the cell
	parts   map[uint32][]part

	object   *object
	collider *collider // nil for the object's body
	effect   effect
}

// plan works out the strokes before the grid exists, since the layers that they use decide its size.
type plan struct {
	*level
	strokes []stroke
	// heeded has the layers that mean something, even if they are empty in this level.
	heeded  []*layer
	usual   bool // it goes by the usual names
	marked  bool // some layer, tile or object means something
	present map[*layer][]uint32
	work    quota

	sources    []*Source
	sourceOf   map[Source]*Source // by all but its counts
	unreported Source
}

const maxWork = 1 << 29

func newPlan(l *level) *plan {
	return &plan{
		level: l, present: map[*layer][]uint32{}, sourceOf: map[Source]*Source{},
		work: quota{limit: maxWork, of: "steps in working out what its tiles and objects cover"},
	}
}

func (p *plan) addCharacters(terrains map[uint32]Terrain) {
	s := stroke{layer: p.layers[0], effects: map[uint32]effect{}}
	for _, cell := range slices.Sorted(maps.Keys(terrains)) {
		e := terrains[cell].effect()
		if cell > waterCell {
			e.reason = fmt.Sprintf("the character %q", rune(cell))
		}
		s.effects[cell] = p.credit(s.layer.Name, e)
	}
	p.strokes = append(p.strokes, s)
}

func (p *plan) add(pass pass) error {
	for _, l := range p.layers {
		if judge := pass.in(l.Name, l); judge != nil {
			if err := p.addLayer(l, pass.values, judge); err != nil {
				return inPart("layer", l.Name, l.place.locate(err))
			}
		}
	}
	if !pass.objects {
		return nil
	}
	judges := map[string]judge{}
	for _, name := range p.groups {
		judges[name] = pass.in(name, nil)
		if judges[name] != nil {
			e, _ := judges[name](thing{})
			p.marked = p.marked || e.changes()
		}
	}
	for i := range p.objects {
		o := &p.objects[i]
		if err := p.addObject(o, judges[o.Layer]); err != nil {
			return inPart("layer", o.Layer, fmt.Errorf("object %s: %w", shorten(o.ID, 40), o.place.locate(err)))
		}
	}
	return nil
}

func (p *plan) addObject(o *object, j judge) error {
	t := thing{class: o.Type, own: o.Properties, inherited: o.inherited, object: true, marker: o.marker}
	return p.askParts(j, t, o.hitbox, func(c *collider, e effect) {
		p.strokes, p.marked = append(p.strokes, stroke{object: o, collider: c, effect: p.credit(o.Layer, e.flipped(o.flips))}), true
	})
}

// askParts gives each effect on a thing, with the collision shape that takes it, or nil for the whole thing.
func (p *plan) askParts(j judge, t thing, hitbox []collider, use func(*collider, effect)) error {
	wholeDone := false
	for i := range max(len(hitbox), 1) {
		var c *collider
		if len(hitbox) > 0 {
			c = &hitbox[i]
			t.part = c.properties
		}
		switch e, err := p.ask(j, t); {
		case err != nil:
			return err
		case c != nil && e.takesShapes():
			use(c, e)
		case e.changes() && !wholeDone:
			use(nil, e)
			wholeDone = true
		}
	}
	return nil
}

func (p *plan) ask(j judge, t thing) (effect, error) {
	if j == nil {
		return effect{}, nil
	}
	const perProperty = 20
	if err := p.work.take(perProperty * (1 + len(t.part) + len(t.own) + len(t.inherited))); err != nil {
		return effect{}, err
	}
	return j(t)
}

func (p *plan) addLayer(l *layer, values []uint32, j judge) (err error) {
	wholeCells := values != nil
	if !wholeCells {
		values, err = p.valuesIn(l)
		if err != nil {
			return err
		}
	}
	s := stroke{layer: l, effects: map[uint32]effect{}, parts: map[uint32][]part{}}
	for _, value := range values {
		var hitbox []collider
		if _, shown := l.tilesets.find(value); !wholeCells {
			hitbox = shown.hitbox
		}
		t := thing{own: l.tiles(value), inherited: l.properties, value: l.kind == intGrid}
		err := p.askParts(j, t, hitbox, func(c *collider, e effect) {
			switch e = p.credit(l.Name, e); {
			case c != nil:
				s.parts[value] = append(s.parts[value], part{&c.shape, e})
			case e.hasSides() && p.format == tiledFormat && value != 0:
				s.parts[value] = append(s.parts[value], part{effect: e})
			default:
				s.effects[value] = e
			}
		})
		if err != nil {
			return fmt.Errorf("tile %d: %w", value, err)
		}
	}
	heeded := len(s.effects)+len(s.parts) > 0
	if heeded {
		p.strokes = append(p.strokes, s)
	}
	// A level with no wall in it still knows what one would be.
	marked := heeded
	for i := -1; i < len(l.declared) && !marked; i++ {
		t := thing{inherited: l.properties}
		if i >= 0 {
			t.own = l.declared[i]
		}
		e, _ := p.ask(j, t) // a tile that is not used may be wrong
		marked = e.changes()
		// Decoration must not make the grid finer for the sake of tiles that it does not use.
		heeded = marked && (i < 0 || !l.kind.placed())
	}
	if heeded {
		p.heeded = append(p.heeded, l)
	}
	p.marked = p.marked || marked
	return p.work.take(1)
}

// valuesIn returns the tiles that occur in a layer, in order.
func (p *plan) valuesIn(l *layer) ([]uint32, error) {
	if values, known := p.present[l]; known {
		return values, nil
	}
	const most = 1 << 20
	seen := map[uint32]bool{}
	var recent [256]uint32 // spares most cells the map
	for _, cell := range l.Cells {
		if recent[uint8(cell)] != cell && cell != 0 {
			recent[uint8(cell)], seen[cell] = cell, true
			if len(seen) > most {
				return nil, overLimit("it passes the limit of %d different tiles", most)
			}
		}
	}
	for _, tile := range l.placed {
		seen[tile.T] = true
	}
	p.present[l] = slices.Sorted(maps.Keys(seen))
	return p.present[l], nil
}

func (p *plan) addRules(rules []Rule) error {
	for i := range rules {
		r := &rules[i]
		if err := r.check(len(p.gridLayers())); err != nil {
			return fmt.Errorf("rule %d: %w", i+1, err)
		}
		if !r.Optional {
			if err := cmp.Or(p.hasLayer(r), p.hasProperty(r.propertyName()), p.hasProperty(r.CostProperty)); err != nil {
				return err
			}
		}
		picked := func(t thing) (effect, error) {
			e, err := r.effect(t)
			if !r.clearsAll() {
				e.reason = ruleReason(i)
			}
			return e, err
		}
		next := pass{objects: len(r.Values) == 0 && (r.Layer != "" || r.Property != "")}
		next.in = func(name string, of *layer) judge {
			if !r.picksLayer(name) || !r.picksTiles(of) {
				return nil
			}
			return picked
		}
		for _, value := range r.Values {
			cell := uint32(value)
			if p.format == textFormat {
				cell = asciiCell(cell)
			}
			next.values = append(next.values, cell)
		}
		if err := p.add(next); err != nil {
			return err
		}
	}
	return nil
}

// gridLayers returns those that have cells.
func (l *level) gridLayers() []*layer {
	return slices.DeleteFunc(slices.Clone(l.layers), func(l *layer) bool { return l.kind.placed() })
}
