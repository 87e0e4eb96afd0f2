package table

import (
	"cmp"
	"sync/atomic"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/planner/bt"
)

// Parts says which components each agent has, and where they are.
//
// A host binds components of its own. For an agent that the table keeps itself, a component is made only once the game or
// a node asks for it. Until then its settings are shared with the agents of its kind, and its state is in the columns.
type Parts struct {
	has   []uint16 // components.Parts
	reach []reach
	bound paged.Column[Binding]
	watchList

	// Lent is the components that nodes have asked for. Every agent is given those in the next sync, so that only the
	// first frame allocates.
	lent  atomic.Uint32
	given components.Parts

	noAgent  components.Agent // the settings of those who have none
	agents   recent[components.Agent]
	settings recent[components.Sensors]
	t        *Table
}

// Binding is an agent's components, as far as they have been made. The Blackboard is in a column of its own.
type Binding struct {
	components.Set
	Tree       *bt.Tree // the cursor's, here to spare each sync a cache miss
	Generation state.Generation
	LostPart   bool // the game has taken a component away since the last sync
}

// reach is who can have changed an agent's components since the last sync. It only spares work, so it is not saved.
type reach = uint8

const (
	ofNobody reach = iota
	ofNodes
	ofGame  // which lasts, since the game may keep the pointers that it has been given
	ofWatch // the same, but the agent's watch will tell
)

// rareParts are always made, since their components hold state of their own.
const rareParts = components.HasSmartObject | components.HasPlan | components.HasSquad

// noBinding is never written.
var noBinding Binding

// recent shares the values that were used last.
type recent[T comparable] struct {
	values [16]*T
	next   uint8
}

func share[T comparable](r *recent[T], v *T) *T {
	for _, known := range r.values {
		if known != nil && *known == *v {
			return known
		}
	}
	shared := *v
	r.next++
	r.values[int(r.next)%len(r.values)] = &shared
	return &shared
}

func (p *Parts) resize(slots int) {
	Fit(&p.has, slots)
	Fit(&p.reach, slots)
	paged.Fit(&p.bound, slots)
	paged.Fit(&p.watchOf, slots)
}

func (p *Parts) vacate(slot int) {
	p.dropWatch(slot)
	p.has[slot], p.reach[slot] = 0, ofNobody
	if b := paged.Peek(&p.bound, slot); b != nil {
		*b = Binding{Generation: b.Generation + 1}
	}
}

// PartsOf returns the components that an agent has, whether or not they have been made.
func (p *Parts) PartsOf(slot int) components.Parts { return components.Parts(p.has[slot]) }

// Has reports whether an agent has any of some components.
func (p *Parts) Has(slot int, parts components.Parts) bool { return p.PartsOf(slot)&parts != 0 }

// Bound returns the components that have been made for an agent. Only one that has some may be written to.
func (p *Parts) Bound(slot int) *Binding {
	if b := paged.Peek(&p.bound, slot); b != nil {
		return b
	}
	return &noBinding
}

// Spawn adds an agent whose components the table keeps itself.
func (p *Parts) Spawn(kind *components.Kind, at geom.Vec) Entity {
	t := p.t
	e, parts := t.Join(), kind.Parts()
	slot := e.Slot()
	t.resolve(&kind.Agent)
	t.pointTo(slot, share(&p.agents, &kind.Agent))
	if parts&components.HasSensors != 0 {
		kind.Sensors.Forget()
		t.Settings[slot] = share(&p.settings, &kind.Sensors)
	}
	if tree := kind.Tree; tree != nil || kind.Domain != nil {
		if tree == nil {
			tree = kind.Domain.Tree()
		}
		paged.Open(&t.cursors, slot).Reset((*interp.Tree)(tree), &t.Words)
	}
	p.Keep(e, parts)
	if c := p.Bound(slot).SmartObject; c != nil {
		c.Type, c.Disabled = kind.Object.Type, kind.Object.Disabled
	}
	t.Place(e, at)
	return e
}

// Keep gives a new agent some components, which the table keeps itself.
func (p *Parts) Keep(e Entity, parts components.Parts) {
	t, slot := p.t, e.Slot()
	p.has[slot], p.reach[slot] = uint16(parts), ofNodes
	t.Flags[slot] |= Rebound
	if p.Has(slot, components.HasSensors) && t.Settings[slot] == nil {
		t.Settings[slot] = share(&p.settings, &components.Sensors{})
	}
	if p.Has(slot, components.HasTreeCursor) {
		paged.Open(&t.cursors, slot)
	}
	p.fitBoard(slot)
	p.Make(slot, parts&(rareParts|p.given))
	if parts&rareParts != 0 {
		p.expose(slot)
	}
	t.showWhole(slot)
}

// Make makes those of some components that have not been made, from the columns. It changes no result.
// The agent must have them, or be able to use a stand-in: an Agent or an Intent.
func (p *Parts) Make(slot int, parts components.Parts) *Binding {
	parts &^= p.Bound(slot).Parts() | components.HasBlackboard
	if parts == 0 {
		return p.Bound(slot)
	}
	t, b := p.t, paged.Open(&p.bound, slot)
	p.doubt(slot)
	b.Set = b.Only(b.Parts() | parts)
	f := t.Flags[slot]
	if parts&components.HasAgent != 0 {
		*b.Agent = *t.Agent(slot)
		t.pointTo(slot, b.Agent)
	}
	if parts&components.HasIntent != 0 {
		*b.Intent = t.IntentOf(slot)
		t.bindIntent(slot, b.Intent)
	}
	if parts&components.HasSensors != 0 {
		*b.Sensors, t.Settings[slot] = *t.Settings[slot], b.Sensors
		if f&HasMemory != 0 {
			t.LinkSensors(slot)
		}
	}
	if parts&components.HasTreeCursor != 0 {
		b.TreeCursor.Run((*bt.Tree)(paged.At(&t.cursors, slot).Tree()))
		if f&HasCursor != 0 {
			t.LinkCursor(slot)
		}
	}
	if parts&components.HasRoute != 0 && f&HasRoute != 0 {
		t.LinkRoute(slot)
	}
	if parts&components.HasQueryBuffer != 0 && f&HasBuffer != 0 {
		t.LinkBuffer(slot)
	}
	return b
}

// Lend is Make for a node.
func (p *Parts) Lend(slot int, part components.Parts) *Binding {
	if p.lent.Load()&uint32(part) == 0 {
		p.lent.Or(uint32(part))
	}
	return p.Make(slot, part)
}

// GiveLent makes for every agent the components that nodes have asked of any.
func (p *Parts) GiveLent() {
	lent := components.Parts(p.lent.Load())
	if lent == p.given {
		return
	}
	p.given = lent
	for e := range p.t.All {
		p.Make(e.Slot(), lent&p.PartsOf(e.Slot()))
	}
}

// Components returns an agent's components to the game, which may change them at any time from then on.
func (p *Parts) Components(e Entity) components.Set {
	if !p.t.Alive(e) {
		return components.Set{}
	}
	p.t.Touched()
	slot := e.Slot()
	if p.reach[slot] < ofGame {
		p.expose(slot)
	}
	set := p.Make(slot, p.PartsOf(slot)).Set
	set.Blackboard = p.t.Board[slot]
	return set.Only(p.PartsOf(slot))
}

// Bind says where an agent's components are.
func (p *Parts) Bind(e Entity, set components.Set) {
	t, slot := p.t, e.Slot()
	if !t.Alive(e) {
		return
	}
	had, has := p.PartsOf(slot), set.Parts()
	if had == has && had != 0 && p.Components(e) == set {
		return
	}
	p.has[slot] = uint16(has)
	p.expose(slot)
	t.Flags[slot] |= Rebound

	// A stand-in stays until the host has a component for its place.
	b := paged.Open(&p.bound, slot)
	b.LostPart = b.LostPart || had&^has != 0
	if (had|has)&components.HasAgent == 0 {
		set.Agent = b.Agent
	} else {
		t.pointTo(slot, cmp.Or(set.Agent, &p.noAgent))
		t.resolve(t.Agent(slot))
	}
	if (had|has)&components.HasIntent == 0 {
		set.Intent = b.Intent
	} else {
		t.bindIntent(slot, set.Intent)
	}
	if (had|has)&components.HasBlackboard != 0 {
		t.bindBoard(slot, set.Blackboard)
	}
	b.Set, t.Settings[slot] = set, set.Sensors
	p.fitBoard(slot)
	t.showWhole(slot)
}

// fitBoard gives an agent a board while it needs one. A tree that has been taken away must still be aborted.
func (p *Parts) fitBoard(slot int) {
	const users = components.HasBlackboard | components.HasTreeCursor | components.HasSensors
	if !p.Has(slot, users) && p.t.Flags[slot]&HasCursor == 0 {
		p.t.bindBoard(slot, nil)
	} else if p.t.Board[slot] == nil {
		p.t.bindBoard(slot, new(components.Blackboard))
	}
}
