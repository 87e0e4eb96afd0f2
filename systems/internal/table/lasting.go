package table

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// Export is lasting state that the systems are filling. Its agents are in the table's Order.
type Export struct {
	*saved.State
	Versions []interp.Version // of the trees
}

// Import is lasting state from which the systems are filling a new table, and what has come of that.
type Import struct {
	*saved.State
	Keys *boards.Importer
	// Shifted says that the map has another origin now, so that its tiles have other numbers. Patched says that its tiles
	// are not the saved ones.
	Shifted, Patched bool
	// Outcomes is what has become of each agent's tree.
	Outcomes []interp.Outcome

	// What has changed or is gone, for the player's report.
	ChangedTrees, ChangedDomains, LostNodes, LostSenses []string
}

// EachAgent visits the saved agents until one gives an error.
func (in *Import) EachAgent(visit func(a *saved.Agent, slot int, o *interp.Outcome) error) error {
	for i := range in.Agents {
		a := &in.Agents[i]
		if err := visit(a, a.ID.Slot(), &in.Outcomes[i]); err != nil {
			return fmt.Errorf("the saved %v: %w", a.ID, err)
		}
	}
	return nil
}

// Dropped reports whether a built-in task of some kinds, whose memory starts with a ticket, does not go on.
// Its system must then do what the task's abort hook would have.
func Dropped(o *interp.Outcome, ticket uint32, kinds ...string) bool {
	return o.Unknown || slices.ContainsFunc(o.Dropped, func(d interp.Dropped) bool {
		return uint32(d.Memory) == ticket && slices.Contains(kinds, d.Kind)
	})
}

// Export returns the table's own lasting state. It leaves the table unfit to run.
func (t *Table) Export() *saved.State {
	t.releaseTiles(*t.held)
	s := &saved.State{
		Seed: t.Seed, Frame: t.Number, Seconds: t.Seconds, Step: t.Delta, Unseen: t.Unseen, Serial: t.serial,
		Keys: t.Vocabulary.Schema.Export(), Map: *savedmap.Export(t.Map), Relations: hidden.Of(&t.Scene.Relations).Export(), Focus: t.focus,
	}
	for i, n := range t.Counters.list() {
		s.Counters = append(s.Counters, saved.Counter{Name: reflect.TypeFor[Counters]().Field(i).Name, Value: n})
	}
	for _, slot := range t.Vacant() {
		s.Free = append(s.Free, int(slot))
	}
	for team, store := range t.stores {
		if store != nil {
			s.Stores = append(s.Stores, saved.Store{Team: team, Values: boards.Export(store.Board()).Values})
		}
	}
	s.Agents = make([]saved.Agent, len(t.Order))
	for i, e := range t.Order {
		t.exportAgent(&s.Agents[i], e)
	}
	return s
}

func (t *Table) exportAgent(to *saved.Agent, e Entity) {
	slot := e.Slot()
	a, f := t.resolved(slot), t.Flags[slot]
	*to = saved.Agent{
		ID: e, Parts: uint32(t.PartsOf(slot)), Rand: uint64(t.Rand[slot]),
		Position: t.Position[slot], Velocity: t.Velocity[slot], Facing: t.Facing[slot], Shift: t.shiftOf(slot),
		HostFaces: f&HostFaces != 0, Aiming: f&Aiming != 0, Level: f.Level(), Grace: paged.Get(&t.Tiers, slot).grace,
		Body: t.Vocabulary.ExportBody(&a),
	}
	if t.hasIntent(slot) {
		in := t.IntentOf(slot)
		to.Intent = &saved.Intent{
			Move: in.Move, Aim: in.Aim, Velocity: in.Velocity, Buttons: in.Buttons,
			HeldButtons: paged.Get(&t.buttons, slot), HoldsMove: f&HoldsMove != 0, HoldsAim: f&HoldsAim != 0, Blends: f&Blends != 0,
			Steered: f&(Walking|Driven) != 0 && avoid.Narrow(in.Move) == t.wrote(slot),
		}
	}
	if t.Board[slot] != nil {
		to.Board = boards.Export(t.Board[slot])
	}
}

// ImportWorld fills a new table with all of its own that belongs to no agent.
func (t *Table) ImportWorld(in *Import) error {
	s := in.State
	if !(s.Frame >= 0 && s.Seconds >= 0 && s.Step >= 0 && s.Step <= MaxScale && s.Unseen >= 0) || len(s.Focus) > MaxFocus {
		return errors.New("its clock or its focus is impossible")
	}
	t.Number, t.Seconds, t.Now, t.Delta, t.Unseen = s.Frame, s.Seconds, clock.Seconds(s.Seconds), s.Step, s.Unseen
	t.Seed, t.serial = s.Seed, s.Serial
	t.Resize(s.Slots())
	for _, slot := range s.Free {
		t.free = append(t.free, int32(slot))
	}
	for _, c := range s.Counters {
		if field, known := reflect.TypeFor[Counters]().FieldByName(c.Name); known {
			t.Counters.list()[field.Index[0]] = c.Value
		}
	}
	t.SetFocus(s.Focus)
	for _, r := range s.Relations {
		t.Scene.Relations.SetOneWay(r.Team, r.Other, sensors.Relation(r.Relation))
	}
	for _, store := range s.Stores {
		for _, v := range store.Values {
			switch key := in.Keys.Slots[v.Key]; {
			case key.IsZero() || key.Scope() == blackboard.Own:
			case key.Scope() == blackboard.World:
				in.Keys.Write(t.Store(WorldStore).Board(), v)
			case store.Team != WorldStore: // or else the agents' own values are passed on
				in.Keys.Write(t.Store(store.Team).Board(), v)
			}
		}
	}
	return nil
}

// ImportAgent adds an agent with the table's own part of its state. relink starts its systems afresh.
func (t *Table) ImportAgent(in *Import, from *saved.Agent, relink func(Entity)) error {
	parts, slot, b := components.Parts(from.Parts), from.ID.Slot(), &from.Body
	if !KnownParts(parts) {
		return errors.New("its parts are unknown")
	}
	a, err := t.Vocabulary.ImportBody(b)
	if err != nil {
		return err
	}
	t.Order = append(t.Order, from.ID)
	t.Admit(from.ID)
	t.resolve(&a)
	if b.Stopped {
		a.Speed = 0
	}
	t.pointTo(slot, share(&t.agents, &a))
	t.Keep(from.ID, parts)
	relink(from.ID)

	t.Position[slot], t.Facing[slot], t.Rand[slot] = from.Position, from.Facing, rng.Stream(from.Rand)
	t.SetVelocity(slot, from.Velocity)
	if from.Shift.IsFinite() {
		paged.Put(&t.shifted, slot, from.Shift)
	}
	level := min(max(from.Level, 0), len(t.Levels))
	if level > 0 || from.Grace != 0 {
		t.useDetail()
		paged.At(&t.Tiers, slot).grace = from.Grace
	}
	t.Flags[slot] |= When(from.HostFaces, HostFaces) | When(from.Aiming, Aiming) | When(b.GameMoves, GameMoves) |
		When(from.Shift != geom.Vec{}, Placed) | When(!from.Shift.IsFinite(), Teleported) | Flags(level)<<levelShift
	if t.hasIntent(slot) {
		t.importIntent(slot, from.Intent)
	}
	if t.Board[slot] != nil {
		in.Keys.Import(t.Board[slot], from.Board)
	}
	return nil
}

func (t *Table) importIntent(slot int, s *saved.Intent) {
	in, wrote := components.Intent{Move: s.Move, Aim: s.Aim, Velocity: s.Velocity, Buttons: s.Buttons}, avoid.Vec{}
	if s.Steered {
		wrote = avoid.Narrow(s.Move)
	}
	t.Flags[slot] |= When(s.HeldButtons != 0 || s.HoldsMove || s.HoldsAim, Holding) |
		When(s.HoldsMove, HoldsMove) | When(s.HoldsAim, HoldsAim) | When(s.Blends, Blends)
	t.setIntent(slot, in, wrote, s.HeldButtons)
}

// KnownParts reports whether all of some parts are components.
func KnownParts(p components.Parts) bool { return p < components.HasSquad<<1 }
