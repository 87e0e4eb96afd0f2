package systems

import (
	"reflect"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/saved"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/internal/wire"
)

// export makes lasting state of an image that Save has filled, by restoring it in an AI of no consequence.
func (s *Snapshot) export() (*saved.State, error) {
	c := s.catalogue
	double, err := c.frozen.NewAI(Config{Grid: s.level.blank(), Workers: 1})
	if err != nil {
		return nil, err
	}
	defer double.Close()
	kept := standIns(c.Kept)
	if err := double.overwrite(plainHost{}, s.whole(), coding{trees: c.trees, domains: c.domains, kept: kept, lastingOnly: true}); err != nil {
		return nil, err
	}
	state := double.export(c)
	state.Level = s.level.grid().Export()
	for _, k := range kept {
		state.Kept = append(state.Kept, saved.Kept{Name: k.name, Data: *k.state.(*wire.Raw)})
	}
	if s.dormant != nil {
		s.dormant.addTo(state)
	}
	return state, nil
}

// exporter is one call of export.
type exporter struct {
	*AI
	cursors *interp.Exporter
	plans   execution.Exporter
}

// export leaves the AI unfit to run.
func (ai *AI) export(c *catalogue) *saved.State {
	t, x := &ai.table, &exporter{AI: ai, cursors: interp.NewExporter(c.versions, c.frozen.schema)}
	release(ai.config.Grid, *ai.routes.holds.held)
	s := &saved.State{
		Seed: t.seed, Frame: ai.frame, Seconds: ai.seconds, Step: ai.dt, Unseen: ai.unseen, Serial: t.serial,
		Keys: (*boards.Schema)(c.frozen.schema).Export(), Senses: c.Senses, Map: *ai.config.Grid.Export(),
		Relations: ai.Relations().Export(), Focus: ai.detail.focus, Agents: make([]saved.Agent, len(t.order)),
	}
	counters := reflect.ValueOf(ai.counters)
	for i := range counters.NumField() {
		s.Counters = append(s.Counters, saved.Counter{Name: counters.Type().Field(i).Name, Value: int(counters.Field(i).Int())})
	}
	for _, slot := range slices.Concat(t.free, t.limbo) {
		s.Free = append(s.Free, int(slot))
	}
	for i, e := range t.order {
		x.agent(&s.Agents[i], e)
	}
	for _, a := range ai.sieges.attackers {
		if i, found := slices.BinarySearch(t.order, a.who); found && s.Agents[i].Route != nil && s.Agents[i].Route.Ticket == a.ticket {
			s.Agents[i].Ring = &saved.Ring{
				Target: a.target, Ticket: a.ticket, Distance: a.distance, Since: a.since, Rank: a.rank,
				Placed: a.placed, Stationed: t.flags[a.who.Slot()]&stationed != 0, Offset: a.offset,
			}
		}
	}
	for team, store := range ai.sharing.stores {
		if store != nil {
			s.Stores = append(s.Stores, saved.Store{Team: team, Values: boards.Export(store.Board()).Values})
		}
	}
	for _, q := range ai.senses.stimuli.queue {
		s.Stimuli = append(s.Stimuli, saved.Stimulus{
			Sense: uint32(q.Sense), Source: q.Source, Target: q.Target, Teller: q.Teller, Position: q.Position, Velocity: q.Velocity,
			Radius: q.Radius, Strength: q.Strength, Importance: q.Importance, Delay: q.Delay, Due: q.due,
		})
	}
	for i := range ai.squads.evacuations {
		s.Evacuations = append(s.Evacuations, ai.squads.evacuations[i].Export())
	}
	s.Trees, s.Domains = x.cursors.Trees, x.plans.Domains
	return s
}

func (x *exporter) agent(a *saved.Agent, e Entity) {
	t, slot := &x.table, e.Slot()
	r, f, claim := &t.rows[slot], t.flags[slot], t.claims[slot]
	*a = saved.Agent{
		ID: e, Parts: uint32(r.parts), Rand: uint64(r.rand), Body: wiring.ExportAgent(r.Agent),
		Position: t.position[slot], Velocity: t.velocity[slot], Facing: t.facing[slot], Shift: t.shifted[slot],
		HostFaces: f&hostFaces != 0, Aiming: f&aiming != 0, Level: f.level(), Grace: t.tiers[slot].grace,
		Claim: saved.Claim{Ticket: claim.ticket, Object: claim.held, Place: int(claim.place)},
	}
	if in := r.Intent; in != nil {
		a.Intent = &saved.Intent{
			Move: in.Move, Aim: in.Aim, Velocity: in.Velocity, Buttons: in.Buttons,
			HeldButtons: r.held, HoldsMove: f&holdsMove != 0, HoldsAim: f&holdsAim != 0, Blends: f&blends != 0,
			Steered: f&(walking|driven) != 0 && in.Move == t.wrote[slot],
		}
	}
	if r.Blackboard != nil {
		a.Board = boards.Export(r.Blackboard)
	}
	if r.memory != nil {
		a.Senses = wiring.ExportSensors(r.Sensors)
		a.Senses.NextLook, a.Senses.NextReport, a.Senses.Memory = r.watch.lookAt, r.watch.reportAt, r.memory.Export()
	}
	if r.cursor != nil {
		a.Thinking = x.cursors.Export(r.cursor)
	}
	if o := t.offers[slot]; o != nil {
		a.Object = &saved.Object{Disabled: r.SmartObject.Disabled, ReadyAt: o.ReadyAt}
		if o.typ != nil {
			a.Object.Type = o.typ.name
		}
	}
	if r.route != nil {
		a.Route = r.route.Export()
	}
	if r.buffer != nil {
		a.Query = r.buffer.Export()
	}
	if r.execution != nil {
		a.Plan = x.plans.Export(r.execution)
		a.Plan.Offered = wiring.Crew(r.Plan)
	}
	if c := r.Squad; c != nil {
		a.Squad = r.squad.Export()
		a.Squad.Formation, a.Squad.Facing, a.Squad.Pace, a.Squad.Apart = squad.ExportFormation(c.Formation), c.Facing, c.Pace, c.Apart
		a.Squad.Shuffled = a.Squad.Shuffled || !c.Formation.Equal(r.squad.Layout.Formation)
	}
}
