package objects

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// maxPlaces is the most places that a smart object has.
const maxPlaces = 1024

// Define adds a type of smart object.
func Define(v *table.Vocabulary, o table.ObjectType) error {
	if err := check(v, &o); err != nil {
		return fmt.Errorf("smart object %q: %w", o.Name, err)
	}
	if v.Objects == nil {
		v.Objects = map[blackboard.Name]*table.ObjectType{}
	}
	o.Places = slices.Clone(o.Places)
	v.Objects[blackboard.NameOf(o.Name)] = &o
	return nil
}

func check(v *table.Vocabulary, o *table.ObjectType) error {
	switch {
	case o.Name == "":
		return errors.New("its name is empty")
	case v.Objects[blackboard.NameOf(o.Name)] != nil:
		return errors.New("it is defined already")
	case len(o.Places) > maxPlaces:
		return fmt.Errorf("it has %d Places, and the most is %d", len(o.Places), maxPlaces)
	case slices.ContainsFunc(o.Places, func(p geom.Vec) bool { return !p.IsFinite() }):
		return errors.New("one of its Places is not finite")
	case !(o.Within >= 0 && o.Cooldown >= 0):
		return fmt.Errorf("its Within is %v and its Cooldown %v: both must be 0 or more", o.Within, o.Cooldown)
	case o.Use != nil && !v.Owns((*bt.Tree)(o.Use)):
		return fmt.Errorf("tree %q is from other definitions", o.Use.Name())
	case !v.Declares(o.Key.Slot):
		return fmt.Errorf("key %q is from other definitions", o.Key.Name())
	}
	return nil
}

// Find returns a component of a type that has been defined.
func Find(v *table.Vocabulary, name string) (components.SmartObject, error) {
	if v.Objects[blackboard.NameOf(name)] == nil {
		var names []string
		for o := range maps.Values(v.Objects) {
			names = append(names, o.Name)
		}
		slices.Sort(names)
		return components.SmartObject{}, fmt.Errorf("unknown smart object %q%s", name, suggest.Hint(name, names))
	}
	return components.SmartObject{Type: blackboard.NameOf(name)}, nil
}

// Tagged reports whether an agent exists, and it or the smart object that it is has a tag.
func Tagged(w *table.Worker, e table.Entity, tag blackboard.Name) bool {
	o := w.OfferOf(e)
	return w.Alive(e) && w.Agent(e.Slot()).Tags.Has(tag) || o != nil && o.Kind.Tags.Has(tag)
}

// Usable reports whether an agent is a smart object with a place that the worker's agent may claim and can reach.
func Usable(w *table.Worker, object table.Entity) bool {
	o := w.OfferOf(object)
	if o == nil || w.Bound(object.Slot()).SmartObject.Disabled || w.Seconds < o.ReadyAt || nearestPlace(w, object, o) < 0 {
		return false
	}
	if o.Kind.Allows == nil {
		return true
	}
	defer func(was bool) { w.Parallel = was }(w.Parallel)
	w.Parallel = true
	return o.Kind.Allows(w, object)
}

// nearestPlace returns the nearest of an object's places that no other holds and the worker's agent can reach, or -1.
// The game moves an agent that has no Route by means of its own, so that one can reach any.
func nearestPlace(w *table.Worker, object table.Entity, o *table.Offer) int {
	best, least := -1, math.Inf(1)
	for place, holder := range o.Users {
		if holder != 0 && holder != w.Self {
			continue
		}
		order := orderTo(w, object, o, place, w.Radius(object))
		distance := order.Goal.Dist(w.Here())
		if best >= 0 && !(distance < least) {
			continue
		}
		if w.Route(w.Slot) == nil || w.Attains(w.Slot, order) {
			best, least = place, distance
		}
	}
	return best
}

// orderTo returns the way to a place of an object that has some radius.
func orderTo(w *table.Worker, object table.Entity, o *table.Offer, place int, radius float64) nav.Order {
	margin := float64(w.Tile / 4)
	order := nav.Order{Goal: placeOf(&w.Bodies, object, o, place), Within: max(o.Kind.Within, margin)}
	if len(o.Kind.Places) > 0 {
		return order
	}
	if !w.Grid.Passable(w.Grid.TileAt(order.Goal)).Has(w.Motion[w.Slot].Class) { // it is as large as its tile
		radius = max(radius, w.Tile/2)
	}
	order.Within = max(order.Within, radius+w.Radius(w.Self)+margin)
	return order
}

// Claimed returns the smart object that the worker's agent holds a place of, or nobody.
func Claimed(w *table.Worker) table.Entity {
	if c := paged.Get(&w.Claims, w.Slot); c.Stage == table.Granted {
		return c.Held
	}
	return 0
}

// placeOf returns where a user of an object stands.
func placeOf(b *table.Bodies, object table.Entity, o *table.Offer, place int) geom.Vec {
	at, ahead := b.Position[object.Slot()], b.Facing[object.Slot()]
	if place >= len(o.Kind.Places) {
		return at
	}
	offset := o.Kind.Places[place]
	return at.Add(ahead.Scale(offset.X)).Add(ahead.Perp().Scale(offset.Y))
}
