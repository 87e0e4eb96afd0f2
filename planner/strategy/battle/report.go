package battle

import (
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/planner/strategy"
)

// Report says what the commander is doing and why. The inspector shows it.
func (c *Commander) Report() strategy.Report {
	f := &c.field
	r := strategy.Report{Name: "battle", Summary: fmt.Sprintf(
		"It has %d units of strength %.0f, and knows of %d enemies of strength %.0f.",
		len(f.Friends), forceOf(f.Friends).strength, len(f.Enemies), forceOf(f.Enemies).strength,
	)}
	switch {
	case c.WipedOut():
		r.Summary = "It has no units left."
	case len(c.Analyst.objectives) == 0:
		r.Summary += " It has no place or enemy that it can get to."
	}
	var objectives, tasks, detachments []strategy.Entry
	for _, o := range c.Analyst.objectives {
		objectives = append(objectives, strategy.Entry{What: aimAt(o.Aim), Why: c.whyObjective(&o), At: &o.At})
	}
	for _, t := range c.Planner.tasks {
		why := c.whyTask(&t)
		if !slices.ContainsFunc(c.Roster.detachments, func(d Detachment) bool { return d.is(&t) }) {
			why += " Nobody who suits it is free and can get there."
		}
		tasks = append(tasks, strategy.Entry{What: fmt.Sprintf("%v, to %s", t.Tactic, aimAt(t.Aim)), Why: why, At: &t.At})
	}
	for _, d := range c.Roster.detachments {
		detachments = append(detachments, strategy.Entry{
			What: fmt.Sprintf("%v of %d, to %s: %s", d.Tactic, len(d.Units), aimAt(d.Aim), c.Tactics.State(&d)),
			Why:  c.whyDetachment(&d), At: &d.Post, Units: slices.Clone(d.Units),
		})
	}
	r.Sections = []strategy.Section{{Title: "Objectives", Entries: objectives}, {Title: "Tasks", Entries: tasks}, {Title: "Detachments", Entries: detachments}}
	return r
}

func aimAt(a Aim) string {
	switch a {
	case Capture, Hold:
		return a.String() + " a place"
	case Breach, Bar:
		return a.String() + " a gate"
	case Destroy:
		return "destroy a body of the enemy"
	}
	return a.String()
}

func (c *Commander) whyObjective(o *Objective) string {
	why := ""
	switch o.Aim {
	case Capture:
		why = "It is not ours."
		if c.field.Shut(o.Gate) {
			why = "It is not ours, and a gate must fall first."
		}
	case Hold:
		why = "It is ours."
	case Breach:
		why = "It was the weakest on the way to a place that is not ours."
	case Bar:
		why = "It leads to a place of ours."
	case Destroy:
		why = "The odds are good, or there is nothing else to do."
	case Escape:
		return fmt.Sprintf("Our strength has fallen below %v of the enemy's.", c.Analyst.GiveUp)
	}
	return fmt.Sprintf("%s The enemy's strength there is %.0f, and its priority is %.2g.", why, o.Opposition, o.Priority)
}

func (c *Commander) whyTask(t *Task) string {
	why := fmt.Sprintf("It needs a strength of %.0f.", t.Need)
	switch {
	case t.Need == all:
		why = "It takes all who suit it."
	case t.Need <= one:
		why = "No enemy is known to be there, so one unit will do."
	}
	if t.Start > c.field.Now {
		why += fmt.Sprintf(" It starts in %.0f s, when the others can be in place.", math.Ceil(t.Start-c.field.Now))
	}
	return why
}

func (c *Commander) whyDetachment(d *Detachment) string {
	why := fmt.Sprintf("Its strength is %.0f.", d.Strength)
	switch state := d.Cursor.State(); {
	case d.Tactic == Reserve && state != Attacking:
		why += " It waits for the gate to fall."
	case d.Tactic == Flank && state == Waiting:
		why += " It waits for the front to be engaged."
	case d.Stance == March:
		why += " It fights nobody on its way."
	case d.Stance == Press:
		why += " It fights all that it meets."
	default:
		why += " It fights those who come near its post."
	}
	return why
}
