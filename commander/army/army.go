package army

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
	"github.com/noumiso/noumiso/systems"
)

// Stats is what the game knows of an agent and the AI does not. Each field is optional.
type Stats struct {
	// Health is what it has left, and Damage what a blow of its takes off. Zero means 1.
	Health, Damage float64
	// MaxHealth lets it be taken out of a fight when it is down to a quarter of that.
	MaxHealth float64
	// Traits are what it is good for. Zero means Missile if its weapon reaches over 2 tiles, and else Melee.
	Traits battle.Traits
}

// Options set up an army. Only the Team is needed.
type Options struct {
	// Team is whose armed agents it commands: all that have a Route, whenever they are spawned.
	Team uint8
	// Name is that of its state in snapshots, and of its report. Zero means "army 0" for team 0, and so on.
	Name string
	// Stats is asked about its own agents, its gates and the enemies that it has just sensed. It may be nil.
	Stats func(systems.Entity) Stats
	// Places and Gates are those that it starts with: see [Army].
	Places []battle.Place
	Gates  []battle.Gate
	// Memory is for how many seconds it counts on an enemy to be where that was last sensed. Zero means 20.
	Memory float64
	// Near and Interval are as in [battle.Options].
	Near, Interval float64
}

// Army commands a team. It is not safe for concurrent use.
type Army struct {
	// Commander may be set up until the first frame, and read at any time.
	Commander *battle.Commander
	// Places are the ground worth holding, which needs no IDs. The game says when one becomes Ours.
	Places []battle.Place
	// Gates may each have the ID of an agent, which is what the army attacks. Its removal opens the gate.
	Gates []battle.Gate

	ai *systems.AI
	o  Options

	intel
	due float64 // when the next survey begins
}

// New returns an army that the AI runs and saves from now on. It panics if the AI keeps another state of its Name.
func New(ai *systems.AI, o Options) (*Army, error) {
	if ai == nil {
		return nil, errors.New("army: the AI is nil")
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	o.Name, o.Memory, o.Interval = cmp.Or(o.Name, fmt.Sprint("army ", o.Team)), cmp.Or(o.Memory, 20), cmp.Or(o.Interval, 0.5)
	o.Near = cmp.Or(o.Near, 8*ai.Grid().TileSize())
	a := &Army{ai: ai, o: o, Places: append([]battle.Place(nil), o.Places...), Gates: append([]battle.Gate(nil), o.Gates...)}
	a.surveyed = -1
	// The commander's clock stands between surveys, so each of those starts one round.
	commander, err := battle.New(game{a}, battle.Options{Grid: ai.Grid(), Near: o.Near, Interval: math.SmallestNonzeroFloat64})
	if err != nil {
		return nil, err
	}
	a.Commander = commander
	ai.Keep(o.Name, a)
	ai.Employ(a)
	return a, nil
}

func (o *Options) check() error {
	var faults []error
	for _, n := range []struct {
		name  string
		value float64
	}{{"Memory", o.Memory}, {"Near", o.Near}, {"Interval", o.Interval}} {
		if !(n.value >= 0) || math.IsInf(n.value, 1) {
			faults = append(faults, fmt.Errorf("army: Options.%s is %v, but must be finite and 0 or more", n.name, n.value))
		}
	}
	for i, p := range o.Places {
		if !p.At.IsFinite() {
			faults = append(faults, fmt.Errorf("army: place %d is at %v, which is nowhere", i, p.At))
		}
	}
	for i, g := range o.Gates {
		if g.ID == 0 || !g.Outside.IsFinite() || !g.Inside.IsFinite() || g.Outside == g.Inside {
			faults = append(faults, fmt.Errorf("army: gate %d needs the ID of its agent, and a point Outside and another Inside", i))
		}
	}
	return errors.Join(faults...)
}

// Work carries on for about so many work units, and returns how many it spent. The AI calls it.
func (a *Army) Work(units int) (spent int) {
	if a.surveyed >= 0 {
		spent = a.Commander.Work(units)
	}
	if spent < units && !a.surveying && a.ai.Now() >= a.due {
		a.due = a.ai.Now() + a.o.Interval
		spent += a.beginSurvey()
	}
	for spent < units && a.surveying {
		spent += a.surveyNext()
	}
	return spent
}

// Report says what the army is doing and why, and what it believes about the enemy. The inspector shows it.
func (a *Army) Report() strategy.Report {
	r := a.Commander.Report()
	r.Name = a.o.Name
	var sums [2]geom.Vec
	entries := []strategy.Entry{
		{What: "in view", Why: "Our agents have sensed them since the last round."},
		{What: "remembered", Why: fmt.Sprintf("They count as being where they were last sensed, for %v s.", a.o.Memory)},
	}
	for _, u := range a.known {
		if !u.friend {
			i := 0
			if a.surveyed-u.sensed > a.o.Interval {
				i = 1
			}
			entries[i].Units, sums[i] = append(entries[i].Units, u.ID), sums[i].Add(u.At)
		}
	}
	enemy := strategy.Section{Title: "Enemy"}
	for i, e := range entries {
		if n := len(e.Units); n > 0 {
			middle := sums[i].Scale(1 / float64(n))
			e.What, e.At = fmt.Sprint(n, " ", e.What), &middle
			enemy.Entries = append(enemy.Entries, e)
		}
	}
	r.Sections = append(r.Sections, enemy)
	return r
}

// Code saves or restores the army, at any point of a round. The AI calls it.
func (a *Army) Code(c *systems.Coder) {
	c.Float(&a.due)
	ground := battle.Field{Places: a.Places, Gates: a.Gates}
	ground.Code(c)
	a.Places, a.Gates = ground.Places, ground.Gates
	a.code(c)
	a.Commander.Code(c)
}
