package commander

import (
	"cmp"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Report says what the commander is doing and why. The inspector shows it.
func (c *Commander) Report() strategy.Report {
	c.census.taken = false
	j := c.judge()
	return strategy.Report{Name: c.options.Name, Summary: c.summary(), Sections: []strategy.Section{
		{Title: "Objectives", Entries: c.objectives(&j)},
		{Title: "Waves", Entries: c.director.Explain()},
		{Title: "Build queue", Entries: c.queue()},
		{Title: "The enemy", Entries: c.beliefs(&j)},
	}}
}

func (c *Commander) summary() string {
	if c.Done() {
		return "It has nothing left to command."
	}
	n := c.count()
	text := fmt.Sprintf("It has %d workers and %d troops, with those in training", n.workers, n.troops)
	for r, name := range c.options.Tree.Resources {
		text += fmt.Sprintf("; %.0f %s, and %.1f more a second", c.stock(r), name, c.accounts[r].income)
	}
	return text + "."
}

func (c *Commander) those(picks func(*Unit) bool) (ids []strategy.ID) {
	for i := range c.units {
		if u := &c.units[i]; picks(u) {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

func (c *Commander) objectives(j *judgement) (entries []strategy.Entry) {
	c.findRaids()
	for _, r := range c.raids {
		entries = append(entries, strategy.Entry{What: "Defend", Why: fmt.Sprintf("Enemies of strength %.1f are on its ground.", r.strength), At: &r.at})
	}
	if c.manager != nil && c.options.Parts.Goals == nil && c.options.Parts.Spending == nil {
		why := fmt.Sprintf("Its strength is %.1f, and it wants %.2g times the enemy's %.1f.", j.own, edge, j.enemy)
		if j.greedy {
			why = "The enemy has built towers, and so is not coming soon."
		} else if j.finishing && j.own > j.enemy+j.towers {
			why = fmt.Sprintf("The enemy's strength is put at only %.1f, against its own %.1f, so it presses for a win.", j.enemy+j.towers, j.own)
		}
		p := c.options.Spending
		share := p.Calm + float64(j.threat*(cmp.Or(p.Alarmed, 1)-p.Calm))
		entries = append(entries, strategy.Entry{What: fmt.Sprintf("Spend %.0f%% on the army", 100*share), Why: why})
		if why := c.expansion(j); why != "" {
			at := c.options.Deposits[c.nextDeposit()].At
			entries = append(entries, strategy.Entry{What: "Expand", Why: why, At: &at})
		}
	}
	for i, d := range c.options.Deposits {
		if workers := c.those(func(u *Unit) bool { return u.Order.Verb == strategy.Gather && int(u.Order.Target) == i+1 }); len(workers) > 0 {
			why := fmt.Sprintf("%d of its %d seats are taken, and the next purchases lack %.0f.", len(workers), d.Seats, c.demand(d.Resource))
			if yield := c.deposits[i].yield; yield > 0 && yield < 1 {
				why += fmt.Sprintf(" No depot is near, so it yields %.0f%%.", 100*yield)
			}
			entries = append(entries, strategy.Entry{What: "Gather " + c.options.Tree.Resources[d.Resource], Why: why, At: &d.At, Units: workers})
		}
	}
	for _, u := range c.units {
		if u.duty == scout {
			why := fmt.Sprintf("A base of the enemy's has not been seen for %d seconds.", fresh)
			if !c.knowsBuilding {
				why = "It knows of no building of the enemy's."
			}
			entries = append(entries, strategy.Entry{What: "Scout", Why: why, At: &u.Order.At, Units: []strategy.ID{u.ID}})
		}
	}
	if workers := c.those(func(u *Unit) bool { return u.duty == militia }); len(workers) > 0 {
		entries = append(entries, strategy.Entry{What: "Fight with the workers", Why: "The troops at hand are too few, or the enemy is among them.", Units: workers})
	}
	return entries
}

// queue lists what is being made, and then what is planned.
func (c *Commander) queue() (entries []strategy.Entry) {
	for _, u := range c.units {
		e := strategy.Entry{What: c.kinds.all[u.Order.Kind].Name, At: &u.At, Units: []strategy.ID{u.ID}}
		switch {
		case u.Rising:
			e.What, e.Why = c.kindOf(&u).Name, "It is being built."
		case !u.making() || u.begun && c.founded(&u):
			continue
		case u.waiting:
			e.Why = "The order waits for an action."
		case u.begun:
			e.Why = fmt.Sprintf("The %s has been at it for %.0f seconds.", c.kindOf(&u).Name, c.ai.Now()-u.since)
		default:
			e.Why, e.At = "Its builder is on the way.", &u.Order.At
		}
		entries = append(entries, e)
	}
	if c.manager != nil && c.options.Parts.Spending == nil {
		for _, e := range c.manager.Explain() {
			if len(entries) > 0 {
				e.What = "then " + e.What
			}
			entries = append(entries, e)
		}
	}
	return entries
}

// beliefs lists the enemy's kinds, each with its latest sighting.
func (c *Commander) beliefs(j *judgement) (entries []strategy.Entry) {
	for of, k := range c.kinds.all {
		var ids []strategy.ID
		var at geom.Vec
		inView, latest := 0, math.Inf(-1)
		for _, s := range c.intel.Sightings() {
			if int(s.Kind) != of {
				continue
			}
			ids = append(ids, s.ID)
			if s.When > latest {
				at, latest = s.At, s.When
			}
			if s.When == c.looked {
				inView++
			}
		}
		why := fmt.Sprintf("The latest was seen %.0f seconds ago.", c.looked-latest)
		if c.options.Informed {
			why = "It is informed."
		} else if inView > 0 {
			why = fmt.Sprintf("Its agents sense %d now.", inView)
		}
		if len(ids) > 0 {
			entries = append(entries, strategy.Entry{What: fmt.Sprintf("%d × %s", len(ids), k.Name), Why: why, At: &at, Units: ids})
		}
	}
	if j.unseen > 0 {
		entries = append(entries, strategy.Entry{
			What: fmt.Sprintf("Unseen troops of strength %.1f", j.unseen),
			Why:  "It is a guess at what could have been trained out of sight, where one " + c.kinds.all[c.kinds.recruit].Name + " is 1.",
		})
	}
	return entries
}
