package systems

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	rt "github.com/noumiso/noumiso/internal/engine/route"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/saved"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// importer fills a new AI with lasting state. The AI has no work in progress, so all of that begins again.
type importer struct {
	*AI
	state    *saved.State
	terrain  terrain
	keys     *boards.Importer
	cursors  *interp.Importer
	domains  *execution.Importer
	customs  []sensors.Sense  // by saved index; 0 if it is gone
	outcomes []interp.Outcome // by agent
	Changes
}

// importState is for an AI whose grid has the terrain's tiles.
func (ai *AI) importState(s *saved.State, ground terrain) (Changes, error) {
	v, t := ai.vocabulary, &ai.table
	in := &importer{AI: ai, state: s, terrain: ground, keys: (*boards.Schema)(v.schema).NewImporter(s.Keys), outcomes: make([]interp.Outcome, len(s.Agents))}
	in.cursors, in.domains = interp.NewImporter(compiledTrees(v.library), s, in.keys), execution.NewImporter(v.domains, s.Domains)
	in.cursors.Refilled = blackboard.NameOf(objectSlot)
	if err := in.world(); err != nil {
		return Changes{}, malformed(err)
	}
	// An agent's state may name any other, so all must have joined first.
	for _, pass := range [...]func(*saved.Agent, *interp.Outcome) error{in.join, in.fill, in.relate} {
		for i := range s.Agents {
			if err := pass(&s.Agents[i], &in.outcomes[i]); err != nil {
				return Changes{}, fmt.Errorf("the saved %v: %w", s.Agents[i].ID, err)
			}
		}
	}
	for who := range ai.squads.passengers {
		if t.Alive(who) {
			t.flags[who.Slot()] |= aboard
		}
	}
	if ground.patched {
		before, err := nav.ImportGrid(&s.Map)
		if err != nil {
			return Changes{}, malformed(err)
		}
		in.Moved = ai.leaveWalls(before)
	}
	ai.dormant = dormantOf(s, v.schema.Len(), func(key int) bool { return in.keys.Slots[key].IsZero() })
	in.Trees, in.Nodes, in.Keys, in.Choices, in.Domains = in.cursors.Changed, in.cursors.Lost, in.keys.Unfit, in.keys.Choices, in.domains.Changed
	if ai.dormant != nil {
		for _, key := range ai.dormant.Keys {
			in.Keys = append(in.Keys, key.Name)
		}
	}
	in.Map, in.Links = ground.patched, ground.links
	return in.Changes, nil
}

// world imports all that belongs to no agent.
func (in *importer) world() error {
	s, t := in.state, &in.table
	if !(s.Frame >= 0 && s.Seconds >= 0 && s.Step >= 0 && s.Step <= maxScale && s.Unseen >= 0) || len(s.Focus) > maxFocus {
		return errors.New("its clock or its focus is impossible")
	}
	in.frame, in.seconds, in.now, in.dt, in.unseen = s.Frame, s.Seconds, clock.Seconds(s.Seconds), s.Step, s.Unseen
	t.seed, t.serial = s.Seed, s.Serial
	t.resize(s.Slots())
	for _, slot := range s.Free {
		t.free = append(t.free, int32(slot))
	}
	for _, c := range s.Counters {
		if field := reflect.ValueOf(&in.counters).Elem().FieldByName(c.Name); field.IsValid() {
			field.SetInt(int64(c.Value))
		}
	}
	in.SetFocus(s.Focus...)
	for _, r := range s.Relations {
		in.Relations().SetOneWay(r.Team, r.Other, sensors.Relation(r.Relation))
	}
	for _, name := range s.Senses {
		sense := in.vocabulary.senses.named(name)
		if in.customs = append(in.customs, sense); sense == 0 {
			in.Senses = append(in.Senses, name)
		}
	}
	for _, q := range s.Stimuli {
		st := sensors.Stimulus{
			Sense: in.sense(q.Sense), Source: q.Source, Target: q.Target, Teller: q.Teller, Position: q.Position, Velocity: q.Velocity,
			Radius: q.Radius, Strength: q.Strength, Importance: q.Importance, Delay: q.Delay,
		}
		if st.Sense != 0 && st.Valid() {
			in.vocabulary.senses.check(st.Sense)
			in.senses.stimuli.queue = append(in.senses.stimuli.queue, queued{st, q.Due})
		}
	}
	for _, store := range s.Stores {
		for _, v := range store.Values {
			if key := in.keys.Slots[v.Key]; !key.IsZero() && key.Scope() != blackboard.Own {
				if team := store.Team; key.Scope() == blackboard.World {
					in.keys.Write(in.WorldBoard(), v)
				} else if team != worldStore { // or else the agents' own values are passed on
					in.keys.Write(in.store(team).Board(), v)
				}
			}
		}
	}
	for _, e := range s.Evacuations {
		in.squads.evacuations = append(in.squads.evacuations, squad.ImportEvacuation(e))
	}
	return nil
}

// sense returns what a saved set of senses is now.
func (in *importer) sense(set uint32) sensors.Sense {
	if sensors.Sense(set) == sensors.AnySense {
		return sensors.AnySense
	}
	now := sensors.Sense(set) & (sensors.FirstCustom - 1)
	for i, custom := range in.customs {
		if sensors.Sense(set)&(sensors.FirstCustom<<i) != 0 {
			now |= custom
		}
	}
	return now
}

// join adds an agent with its settings.
func (in *importer) join(a *saved.Agent, _ *interp.Outcome) error {
	t, set := &in.table, components.Set{}.Only(components.Parts(a.Parts))
	if uint32(set.Parts()) != a.Parts || a.Body.Class >= nav.MaxClasses {
		return errors.New("its parts or its class are unknown")
	}
	t.order = append(t.order, a.ID)
	t.admit(a.ID)
	t.Bind(a.ID, set)
	*t.rows[a.ID.Slot()].Agent = wiring.ImportAgent(&a.Body)
	t.show(a.ID.Slot())
	if set.Sensors != nil {
		*set.Sensors = wiring.ImportSensors(a.Senses, in.keys)
		set.Sensors.Receives = in.sense(a.Senses.Receives)
	}
	if set.SmartObject != nil && a.Object.Type != "" {
		object, err := in.vocabulary.Object(a.Object.Type)
		if err != nil {
			return err
		}
		*set.SmartObject = object
	}
	if set.Plan != nil {
		set.Plan.Lead(a.Plan.Offered...)
	}
	if c := set.Squad; c != nil {
		c.Facing, c.Pace, c.Apart = a.Squad.Facing, a.Squad.Pace, a.Squad.Apart
		if err := squad.ImportFormation(&c.Formation, &a.Squad.Formation); err != nil {
			return err
		}
	}
	in.relink(a.ID)
	return nil
}

// fill gives an agent its own state.
func (in *importer) fill(a *saved.Agent, o *interp.Outcome) (err error) {
	t, slot := &in.table, a.ID.Slot()
	r := &t.rows[slot]
	in.motion(a)
	if r.Blackboard != nil {
		in.keys.Import(r.Blackboard, a.Board)
	}
	if r.memory != nil {
		r.watch = watch{a.Senses.NextLook, a.Senses.NextReport}
		r.memory.Import(&a.Senses.Memory, in.sense)
		t.schedule(slot, r)
	}
	if offer := t.offers[slot]; offer != nil {
		r.SmartObject.Disabled, offer.ReadyAt = a.Object.Disabled, a.Object.ReadyAt
	}
	if r.buffer != nil {
		if r.buffer.Import(a.Query, &in.queries.store); r.buffer.Busy() {
			in.queries.lane.Ask(a.ID, int(r.Agent.Priority))
		}
	}
	if r.cursor != nil {
		*o, err = in.cursors.Import(r.cursor, a.Thinking, r.Blackboard)
		r.linkTree()
		t.wake.At[slot], t.serveAt[slot] = 0, 0 // each finds out again when it is really needed
	}
	if r.execution != nil && err == nil {
		var dropped bool
		dropped, err = in.domains.Import(r.execution, a.Plan, r.Blackboard)
		o.Restarted = o.Restarted || dropped
	}
	if r.route != nil && err == nil {
		err = in.route(a)
	}
	if r.squad != nil && err == nil {
		err = r.squad.Import(a.Squad)
	}
	return err
}

func (in *importer) motion(a *saved.Agent) {
	t, slot := &in.table, a.ID.Slot()
	r := &t.rows[slot]
	t.position[slot], t.velocity[slot], t.facing[slot], t.shifted[slot] = a.Position, a.Velocity, a.Facing, a.Shift
	r.rand, t.tiers[slot].grace = rng.Stream(a.Rand), a.Grace
	t.flags[slot] |= when(a.HostFaces, hostFaces) | when(a.Aiming, aiming) | when(a.Shift != geom.Vec{}, placed) |
		flags(min(max(a.Level, 0), len(in.detail.Levels)))<<levelShift
	if s := a.Intent; r.Intent != nil {
		*r.Intent = components.Intent{Move: s.Move, Aim: s.Aim, Velocity: s.Velocity, Buttons: s.Buttons}
		r.held = s.HeldButtons
		t.flags[slot] |= when(s.HeldButtons != 0 || s.HoldsMove || s.HoldsAim, holding) |
			when(s.HoldsMove, holdsMove) | when(s.HoldsAim, holdsAim) | when(s.Blends, blends)
	}
}

func (in *importer) route(a *saved.Agent) error {
	t, slot, grid, from := &in.table, a.ID.Slot(), in.config.Grid, *a.Route
	route := t.rows[slot].route
	if in.terrain.tiles.Origin != in.state.Map.Origin { // so its tiles have other numbers
		from.Path = nil
	}
	var w rt.Walker
	in.routes.describe(&w, slot)
	if err := route.Import(&from, grid, &w, &in.routes.store); err != nil {
		return err
	}
	if in.terrain.patched {
		route.Notice(grid, &w, 0)
	}
	if t.flags[slot] |= when(route.Progress().Active() || a.Intent.Steered, walking); a.Intent.Steered {
		t.wrote[slot] = a.Intent.Move
	}
	return nil
}

// relate restores an agent's ties to others, and then ends what its lost tasks had begun.
func (in *importer) relate(a *saved.Agent, o *interp.Outcome) error {
	t, slot := &in.table, a.ID.Slot()
	r := &t.rows[slot]
	if r.cursor != nil {
		in.claim(a, o)
	}
	if s := r.squad; s != nil {
		for _, m := range s.Members {
			if t.Alive(m.Who) && m.Who != a.ID {
				t.rows[m.Who.Slot()].leader = a.ID
			}
		}
		// It is laid out as it stands, and reforms only if it would have done so.
		in.squads.muster(s)
		s.Shuffled = a.Squad.Shuffled || len(s.Members) != len(a.Squad.Members) || s.Layout.Led != a.Squad.Led
	}
	if ring := a.Ring; ring != nil && r.route != nil {
		in.sieges.attackers = append(in.sieges.attackers, attacker{
			who: a.ID, target: ring.Target, ticket: ring.Ticket, distance: ring.Distance,
			since: ring.Since, rank: ring.Rank, placed: ring.Placed, offset: ring.Offset,
		})
		t.flags[slot] |= attacking | when(ring.Stationed, stationed)
	}
	if o.Restarted {
		in.Restarted++
		in.signal(slot) // a task that is kept may be waiting for the end of what a lost one began
	}
	in.endLostTasks(slot, o)
	t.classify(slot)
	return nil
}

func (in *importer) claim(a *saved.Agent, o *interp.Outcome) {
	t, c := &in.table, &in.table.claims[a.ID.Slot()]
	c.ticket = a.Claim.Ticket
	offer, place := t.offerOf(a.Claim.Object), a.Claim.Place
	if offer == nil {
		return
	}
	if place >= len(offer.Users) || offer.Users[place] != 0 { // its type has fewer places now
		lost := fmt.Sprintf("the smart object %q has lost a place that was claimed", offer.typ.name)
		if o.Restarted = true; !slices.Contains(in.cursors.Lost, lost) {
			in.cursors.Lost = append(in.cursors.Lost, lost)
		}
		_ = t.rows[a.ID.Slot()].cursor.Fill(objectSlot, nil) // it may have no such slot
		return
	}
	if cursor := t.rows[a.ID.Slot()].cursor; offer.typ.Use != nil && cursor.Filling(objectSlot) == nil {
		_ = cursor.Fill(objectSlot, (*interp.Tree)(offer.typ.Use))
	}
	offer.Users[place] = a.ID
	c.wanted, c.held, c.place, c.radius, c.stage = a.Claim.Object, a.Claim.Object, int16(place), in.Radius(a.Claim.Object), claimGranted
}

// endLostTasks does what the abort hooks of the built-in tasks would have done. A task's memory starts with the ticket
// of what it has asked for.
func (in *importer) endLostTasks(slot int, o *interp.Outcome) {
	t, r := &in.table, &in.table.rows[slot]
	lost := func(ticket uint32, kinds ...string) bool {
		return o.Unknown || slices.ContainsFunc(o.Dropped, func(d interp.Dropped) bool {
			return uint32(d.Memory) == ticket && slices.Contains(kinds, d.Kind)
		})
	}
	if r.route != nil && lost(r.route.Ticket(), "MoveTo", "MoveAlong", "MoveToNearest", "MoveToClaim", "Surround") {
		r.route.Stop()
	}
	if c := &t.claims[slot]; lost(c.ticket, "HoldClaim") {
		c.stage = claimNone
		in.dropClaim(slot)
	}
	if r.squad != nil && r.squad.ByTree && lost(r.squad.Ticket, "SquadGo", "SquadSurround", "SquadFerry") {
		r.squad.Give(squad.Order{}, false)
	}
	if r.execution != nil && lost(uint32(r.execution.Turn()), "Plan", "Assist") {
		in.plans.stop(slot)
	}
}
