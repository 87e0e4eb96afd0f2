package waves

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/planner/strategy"
)

// Explain says what each wave is doing and why, as of the last round, and then what the reserve is waiting for.
func (d *Director) Explain() (entries []strategy.Entry) {
	for _, w := range d.waves {
		e := strategy.Entry{What: fmt.Sprintf("Wave %d: %v", w.ID, w.State), Why: d.reason(&w), Units: slices.Clone(w.Units)}
		if w.State == Retreat {
			w.Goal = d.game.Rally()
		}
		if w.State != 0 {
			e.At = &w.Goal
		}
		entries = append(entries, e)
	}
	rally := d.game.Rally()
	reserve := strategy.Entry{What: "Reserve", At: &rally}
	for _, p := range d.friends {
		if !p.busy && p.Role != Stays {
			reserve.Units = append(reserve.Units, p.ID)
		}
	}
	if len(reserve.Units) > 0 {
		reserve.Why = d.delay()
		entries = append(entries, reserve)
	}
	return entries
}

func (d *Director) reason(w *Wave) string {
	troops, fixed := strengthNear(d.enemies, w.Goal, d.options.Radius)
	atGoal := fmt.Sprintf("Its strength is %.1f, against %.1f known to be there.", w.Strength, troops+fixed)
	troops, fixed = strengthNear(d.enemies, w.Centre, d.options.Radius)
	switch {
	case w.State == 0:
		return "It waits for a token, or for its units."
	case w.State == Retreat && troops+fixed > 0:
		return fmt.Sprintf("Its strength is only %.1f, with %.1f of the enemy's round it.", w.Strength, troops+fixed)
	case w.State == Retreat:
		return "It has broken off, and ends at the rally point."
	case w.State == Regroup:
		return "It is strung out, and closes up before it goes on."
	case w.Pinned || w.State == Uncontrolled:
		return "It was launched with this mission. " + atGoal
	case w.State == Defend && w.Goal == d.game.Rally():
		return "It waits at the rally point, for help or for the enemy. " + atGoal
	case w.State == Defend:
		return "Something of worth is under threat. " + atGoal
	case !d.knowsTarget() && w.seeks:
		return "No target is known, so it searches the map."
	case !d.knowsTarget():
		return "No target is known, so it stays where it is."
	case w.State == Harass:
		return "The target is weakly guarded. " + atGoal
	}
	return "The target offers most for its guard and its distance. " + atGoal
}

func (d *Director) knowsTarget() bool {
	return slices.ContainsFunc(d.enemies, func(p piece) bool { return p.Worth > 0 })
}

// delay says why the reserve has not been sent to attack.
func (d *Director) delay() string {
	count, force, field := d.balance()
	switch {
	case d.options.Scripted:
		return "The director forms no waves of its own."
	case slices.ContainsFunc(d.waves, func(w Wave) bool { return w.State == Defend && w.launched == 0 }):
		return "No attack sets out while something is under threat."
	case !d.knowsTarget():
		return "No target is known."
	case count < d.options.Smallest:
		return fmt.Sprintf("It has %d of the %d units that a wave needs.", count, d.options.Smallest)
	case d.Tokens() == 0:
		return "Every token is taken."
	}
	return fmt.Sprintf("The army's strength of %.1f must be %.2g times that of the enemy's troops, put at %.1f, and of a target's defences.",
		force, d.options.Odds, field)
}
