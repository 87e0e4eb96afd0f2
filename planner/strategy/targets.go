package strategy

import (
	"cmp"
	"slices"
)

// Combat is what target assignment needs of a game's combat model.
type Combat interface {
	// Damage is what a shooter would do to a target before the next assignment, or 0 if it cannot hit it.
	Damage(shooter, target *Unit) float64
	// Priority ranks the targets. Damage dealt over health left is a good measure.
	Priority(target *Unit) float64
}

// Assigner spreads fire over targets. The zero value is ready to use. It holds only scratch memory, so it has
// nothing to save, and once warm it allocates nothing.
type Assigner struct {
	chosen, choices []int
	ranked          []rated
	able            []rated
}

// rated is a target and its priority, or a shooter and its damage.
type rated struct {
	index int
	value float64
}

// Assign returns the index of each shooter's target, or -1 for one that is not needed or can hit nothing. The slice is
// good until the next call. The cost grows with shooters × targets, so assign a large battle a squad at a time.
//
// Targets are served by priority, and each gets shooters until it would die, with none that it could die without.
// Those already on it are taken first, which saves actions, and then those with the fewest other targets.
// Subtract shots in flight from a target's Health.
func (a *Assigner) Assign(shooters, targets []Unit, c Combat) (chosen []int, units int) {
	a.chosen, a.choices, a.ranked = a.chosen[:0], a.choices[:0], a.ranked[:0]
	for t := range targets {
		if targets[t].Health > 0 {
			a.ranked = append(a.ranked, rated{t, c.Priority(&targets[t])})
		}
	}
	slices.SortFunc(a.ranked, func(p, q rated) int { return cmp.Or(cmp.Compare(q.value, p.value), p.index-q.index) })
	for s := range shooters {
		choices := 0
		for _, t := range a.ranked {
			if c.Damage(&shooters[s], &targets[t.index]) > 0 {
				choices++
			}
		}
		a.chosen, a.choices = append(a.chosen, -1), append(a.choices, choices)
	}
	for _, t := range a.ranked {
		a.rank(shooters, &targets[t.index], c)
		a.serve(t.index, targets[t.index].Health)
	}
	return a.chosen, 1 + 2*len(targets) + 2*len(shooters)*len(a.ranked)
}

// rank lists the free shooters that can hit a target, best first.
func (a *Assigner) rank(shooters []Unit, target *Unit, c Combat) {
	a.able = a.able[:0]
	for s := range shooters {
		if a.chosen[s] >= 0 || a.choices[s] == 0 {
			continue
		}
		if damage := c.Damage(&shooters[s], target); damage > 0 {
			a.able = append(a.able, rated{s, min(damage, target.Health)})
			a.choices[s]--
		}
	}
	switches := func(s rated) int {
		if shooters[s.index].Target == target.ID {
			return 0
		}
		return 1
	}
	slices.SortFunc(a.able, func(p, q rated) int {
		return cmp.Or(switches(p)-switches(q), a.choices[p.index]-a.choices[q.index], p.index-q.index)
	})
}

func (a *Assigner) serve(target int, health float64) {
	n, total := 0, 0.
	for ; n < len(a.able) && total < health; n++ {
		total += a.able[n].value
	}
	// A heavy blow that came late may make earlier ones needless.
	for _, s := range slices.Backward(a.able[:n]) {
		if total-s.value >= health {
			total -= s.value
		} else {
			a.chosen[s.index] = target
		}
	}
}
