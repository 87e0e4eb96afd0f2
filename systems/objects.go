package systems

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/claims"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// maxPlaces is the most places that a smart object has.
const maxPlaces = 1024

// ObjectType describes a type of smart object: what it advertises, and how it is used.
type ObjectType struct {
	// Tags are what queries find it by, besides the type's name and its Agent's tags.
	Tags []string
	// Places are where its users stand, one each, from its position and turned with its facing.
	// With none it takes one user, who walks up to it.
	Places []geom.Vec
	// Within is how near its place a user must come. It is at least a quarter of a tile.
	Within float64
	// Allows, if set, says whether an agent may claim an object. Queries call it on the workers, so it must change
	// nothing, and cannot use the host.
	Allows func(user *Actor, object Entity) bool
	// Use is the tree that a user runs at its place. Without one, arriving is using.
	Use *bt.Tree
	// Key, if set, is written with the object on the blackboard of whoever claims it.
	Key blackboard.Key[Entity]
	// Cooldown is the seconds for which it refuses claims after a use has succeeded. Infinity means for good.
	Cooldown float64
}

type objectType struct {
	ObjectType
	name string
	tags components.Tags
}

// DefineObject adds a type of smart object, and returns a component of that type.
func (v *vocabulary) DefineObject(name string, o ObjectType) (components.SmartObject, error) {
	if err := v.checkObject(name, o); err != nil {
		return components.SmartObject{}, fmt.Errorf("smart object %q: %w", name, err)
	}
	if v.objects == nil {
		v.objects = map[blackboard.Name]*objectType{}
	}
	o.Places = slices.Clone(o.Places)
	v.objects[blackboard.NameOf(name)] = &objectType{o, name, components.TagsOf(append(slices.Clone(o.Tags), name)...)}
	return v.Object(name)
}

func (v *vocabulary) checkObject(name string, o ObjectType) error {
	switch {
	case name == "":
		return errors.New("its name is empty")
	case v.objects[blackboard.NameOf(name)] != nil:
		return errors.New("it is defined already")
	case len(o.Places) > maxPlaces:
		return fmt.Errorf("it has %d Places, and the most is %d", len(o.Places), maxPlaces)
	case slices.ContainsFunc(o.Places, func(p geom.Vec) bool { return !p.IsFinite() }):
		return errors.New("one of its Places is not finite")
	case !(o.Within >= 0 && o.Cooldown >= 0):
		return fmt.Errorf("its Within is %v and its Cooldown %v: both must be 0 or more", o.Within, o.Cooldown)
	case o.Use != nil && o.Use.Schema() != v.schema:
		return fmt.Errorf("tree %q is from other definitions", o.Use.Name())
	case !o.Key.IsZero() && !slices.Contains(v.schema.Slots(), o.Key.Slot):
		return fmt.Errorf("key %q is from other definitions", o.Key.Name())
	}
	return nil
}

// Object returns a component of a type that has been defined.
func (v *vocabulary) Object(name string) (components.SmartObject, error) {
	if v.objects[blackboard.NameOf(name)] == nil {
		var names []string
		for o := range maps.Values(v.objects) {
			names = append(names, o.name)
		}
		slices.Sort(names)
		return components.SmartObject{}, fmt.Errorf("unknown smart object %q%s", name, suggest.Hint(name, names))
	}
	return components.SmartObject{Type: blackboard.NameOf(name)}, nil
}

// offer is the table's side of a smart object.
type offer struct {
	claims.List
	typ *objectType // nil for a zero component
}

// offerOf returns nil unless an agent is a smart object of some type.
func (t *Table) offerOf(e Entity) *offer {
	if !t.Alive(e) || t.rows[e.Slot()].SmartObject == nil {
		return nil
	}
	if o := t.offers[e.Slot()]; o != nil && o.typ != nil {
		return o
	}
	return nil
}

// keepsOffer reports whether the game has left an agent's SmartObject alone.
func (t *Table) keepsOffer(slot int) bool {
	c, o := t.rows[slot].SmartObject, t.offers[slot]
	if c == nil || o == nil {
		return c == nil && o == nil
	}
	return wiring.SmartObjectLinked(c, &o.List) && c.Type == o.Type
}

func (ai *AI) relinkObject(slot int) {
	t, c := &ai.table, ai.table.rows[slot].SmartObject
	if t.keepsOffer(slot) {
		return
	}
	if ai.withdrawOffer(slot); c == nil {
		return
	}
	o := &offer{List: claims.List{Type: c.Type}, typ: ai.vocabulary.objects[c.Type]}
	if o.typ != nil {
		o.Users = make([]Entity, max(len(o.typ.Places), 1))
	} else if c.Type != 0 {
		panic("noumiso: a SmartObject's Type is not in this AI's Definitions; take the component from Definitions.Object")
	}
	t.offers[slot] = o
	wiring.LinkSmartObject(c, &o.List)
}

// withdrawOffer ends every claim on an object.
func (ai *AI) withdrawOffer(slot int) {
	t := &ai.table
	if o := t.offers[slot]; o != nil {
		for _, user := range o.Users {
			if user != 0 {
				t.claims[user.Slot()].stage = claimNone
				ai.dropClaim(user.Slot())
				ai.signal(user.Slot())
			}
		}
		t.offers[slot] = nil
	}
}

// tagged reports whether a living agent, or the smart object that it is, has a tag.
func (ai *AI) tagged(e Entity, tag blackboard.Name) bool {
	o := ai.table.offerOf(e)
	return ai.table.rows[e.Slot()].Agent.Tags.Has(tag) || o != nil && o.typ.tags.Has(tag)
}

// usable reports whether an agent is a smart object with a place that the actor's agent may claim.
func (a *Actor) usable(object Entity) bool {
	t := &a.ai.table
	o := t.offerOf(object)
	if o == nil || t.rows[object.Slot()].SmartObject.Disabled || a.ai.seconds < o.ReadyAt ||
		!slices.Contains(o.Users, 0) && !slices.Contains(o.Users, a.entity) {
		return false
	}
	if o.typ.Allows == nil {
		return true
	}
	defer func(was bool) { a.parallel = was }(a.parallel)
	a.parallel = true
	return o.typ.Allows(a, object)
}

// placeOf returns where a user of an object stands.
func (t *Table) placeOf(object Entity, o *offer, place int) geom.Vec {
	at, ahead := t.position[object.Slot()], t.facing[object.Slot()]
	if place >= len(o.typ.Places) {
		return at
	}
	offset := o.typ.Places[place]
	return at.Add(ahead.Scale(offset.X)).Add(ahead.Perp().Scale(offset.Y))
}
