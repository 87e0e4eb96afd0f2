package bt

import (
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Place is a port's value: the agent itself, a fixed point, or a key that holds a point or an entity.
type Place struct {
	self   bool
	fixed  geom.Vec
	point  blackboard.Key[geom.Vec]
	entity blackboard.Key[blackboard.Entity]
}

// Get returns the entity that the place is, or else its point. ok is false if its key is unset with no default.
func (p Place) Get(b *blackboard.Board, self blackboard.Entity) (who blackboard.Entity, at geom.Vec, ok bool) {
	switch {
	case p.self:
		return self, at, true
	case !p.entity.IsZero():
		who = p.entity.Get(b)
		return who, at, who != 0
	case !p.point.IsZero():
		return 0, p.point.Get(b), p.point.IsSet(b) || boards.Slot(p.point.Slot).HasDefault()
	}
	return 0, p.fixed, true
}

// IsSelf reports whether the place is the agent itself.
func (p Place) IsSelf() bool { return p.self }

// Key returns the key that the place is read from. It is zero for the agent itself and for a fixed point.
func (p Place) Key() blackboard.Slot {
	if !p.entity.IsZero() {
		return p.entity.Slot
	}
	return p.point.Slot
}

// Place declares a port that takes "self", a point as "x, y", or a vec or entity key.
func (p *Ports) Place(name, fallback, doc string) Place {
	return p.place(newPort(PortPlace, name, fallback, doc))
}

func (p *Ports) place(port Port) (place Place) {
	r := p.word(port)
	if r.text == "" || fold(r.text) == "self" {
		return Place{self: true}
	}
	if strings.ContainsAny(r.text, ",;") {
		point, ok := parsePoint(r.text)
		if !ok {
			p.check(r, fmt.Errorf("%q is not a point such as \"3, 4.5\"", r.text))
		}
		return Place{fixed: point}
	}
	slot := p.lookUp(r)
	if slot.IsZero() {
		return place
	}
	place.point, _ = blackboard.As[geom.Vec](slot)
	place.entity, _ = blackboard.As[blackboard.Entity](slot)
	if place.point.IsZero() && place.entity.IsZero() {
		p.check(r, fmt.Errorf("key %q has type %v, not vec or entity", slot.Name(), slot.Type()))
	}
	return place
}

// parsePoint reads "x, y", or BehaviorTree.CPP's "x;y".
func parsePoint(text string) (geom.Vec, bool) {
	first, second, _ := strings.Cut(strings.Replace(text, ";", ",", 1), ",")
	x, okX := parseNumber(first)
	y, okY := parseNumber(second)
	return geom.Vec{X: x, Y: y}, okX && okY
}
