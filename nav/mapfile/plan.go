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
	in      func(layer string) judge // nil for a layer that it leaves alone
	values  []uint32                 // none means all but 0
	objects bool
}

// stroke is what a pass does to one layer, or with one object.
type stroke struct {
	layer   *layer
	effects map[uint32]effect

	object *object
	effect effect
}

// plan works out the strokes before the grid exists, since the layers that they use decide its size.
type plan struct {
	*level
	strokes []stroke
	// heeded has the layers that mean something, even if they are empty in this level.
	heeded  []*layer
	marked  bool // some layer, tile or object means something
	present map[*layer][]uint32
	work    quota
}

const maxWork = 1 << 29

func newPlan(l *level) *plan {
	return &plan{level: l, present: map[*layer][]uint32{}, work: quota{limit: maxWork, of: "steps in working out what its tiles and objects cover"}}
}

func (p *plan) add(pass pass) error {
	for _, l := range p.layers {
		if judge := pass.in(l.Name); judge != nil {
			if err := p.addLayer(l, pass.values, judge); err != nil {
				return inPart("layer", l.Name, err)
			}
		}
	}
	if !pass.objects {
		return nil
	}
	judges := map[string]judge{}
	for _, name := range p.groups {
		judges[name] = pass.in(name)
		if judges[name] != nil {
			e, _ := judges[name](thing{})
			p.marked = p.marked || e.changes()
		}
	}
	for i := range p.objects {
		o := &p.objects[i]
		e, err := p.ask(judges[o.Layer], thing{o.Type, o.Properties, o.inherited})
		if err != nil {
			return inPart("layer", o.Layer, fmt.Errorf("object %s: %w", shorten(o.ID, 40), err))
		}
		if e.changes() {
			p.strokes, p.marked = append(p.strokes, stroke{object: o, effect: e}), true
		}
	}
	return nil
}

func (p *plan) ask(j judge, t thing) (effect, error) {
	if j == nil {
		return effect{}, nil
	}
	const perProperty = 32 // the conventions look each one over about so many times
	if err := p.work.take(perProperty * (1 + len(t.own) + len(t.inherited))); err != nil {
		return effect{}, err
	}
	return j(t)
}

func (p *plan) addLayer(l *layer, values []uint32, j judge) (err error) {
	if values == nil {
		values, err = p.valuesIn(l)
		if err != nil {
			return err
		}
	}
	effects := map[uint32]effect{}
	for _, value := range values {
		e, err := p.ask(j, thing{own: l.tiles(value), inherited: l.properties})
		if err != nil {
			return fmt.Errorf("tile %d: %w", value, err)
		}
		if e.changes() {
			effects[value] = e
		}
	}
	heeded := len(effects) > 0
	if heeded {
		p.strokes = append(p.strokes, stroke{layer: l, effects: effects})
	}
	// A level with no wall in it still knows what one would be.
	for i := -1; i < len(l.declared) && !heeded; i++ {
		t := thing{inherited: l.properties}
		if i >= 0 {
			t.own = l.declared[i]
		}
		e, _ := p.ask(j, t) // a tile that is not used may be wrong
		heeded = e.changes()
	}
	if heeded {
		p.heeded, p.marked = append(p.heeded, l), true
	}
	return p.work.take(1)
}

// valuesIn returns the cells other than 0 that occur in a layer, in order.
func (p *plan) valuesIn(l *layer) ([]uint32, error) {
	if values, known := p.present[l]; known {
		return values, nil
	}
	const most = 1 << 20
	seen := map[uint32]bool{0: true}
	var recent [256]uint32 // spares most cells the map
	for _, cell := range l.Cells {
		if recent[uint8(cell)] != cell {
			recent[uint8(cell)], seen[cell] = cell, true
			if len(seen) > most {
				return nil, fmt.Errorf("it passes the limit of %d different tiles", most)
			}
		}
	}
	p.present[l] = slices.Sorted(maps.Keys(seen))[1:]
	return p.present[l], nil
}

func (p *plan) addRules(rules []Rule) error {
	for i := range rules {
		r := &rules[i]
		if err := r.check(len(p.layers)); err != nil {
			return fmt.Errorf("rule %d: %w", i+1, err)
		}
		if !r.Optional {
			if err := cmp.Or(p.hasLayer(r), p.hasProperty(r.propertyName()), p.hasProperty(r.CostProperty)); err != nil {
				return err
			}
		}
		next := pass{objects: len(r.Values) == 0 && (r.Layer != "" || r.Property != ""), in: func(layer string) judge {
			if !r.picksLayer(layer) {
				return nil
			}
			return r.effect
		}}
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
