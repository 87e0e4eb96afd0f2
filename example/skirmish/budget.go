package skirmish

import "github.com/noumiso/noumiso/planner/strategy"

// The commander's judgement. It was tuned on seeds below 100.
const (
	// An unwatched barracks is taken to make so much strength a second, for so long, from the time when one could first stand.
	output, longestGuess, earliest = 0.042, 80, 60
	// edge is how many times the enemy's strength it wants, and safe the threat below which it takes another base.
	edge, safe = 1.85, 0.28
	// An enemy that builds towers is not coming soon. Until its troops are this strong, a second base comes first.
	dugIn     = 14
	mostHalls = 4
)

// Count takes a barracks that is rising to be free, or the manager would build another meanwhile.
func (c *commander) Count(k strategy.Kind) (have, free int) {
	have, free = c.camp.Count(k)
	if k == barracks {
		free = have
		for i := range c.own.units {
			if u := &c.own.units[i]; u.Kind == k && c.intent(u).Verb == strategy.Train {
				free--
			}
		}
	}
	return have, free
}

// armies returns the side's strength, that of the troops that the enemy is thought to have, and that of its towers.
func (c *commander) armies() (own, enemy, towers float64) {
	for i := range c.own.units {
		if u := &c.own.units[i]; isTroop(u.Kind) {
			own += c.Rate(&u.Unit).Strength
		} else {
			own += c.Rate(&u.Unit).Strength / 3 // a tower may be in the wrong place
		}
	}
	for _, s := range c.intel.Sightings() {
		if isTroop(s.Kind) {
			enemy += c.Rate(&s.Unit).Strength
		} else if s.Kind == tower {
			towers += c.game.kinds[tower].strength(c.game.kinds[tower].health)
		}
	}
	return own, enemy + c.unseen(), towers
}

// unseen guesses at the troops that the enemy has trained since its barracks were last in sight.
func (c *commander) unseen() (strength float64) {
	now, known := c.game.now(), false
	for _, s := range c.intel.Sightings() {
		if s.Kind == barracks {
			strength, known = strength+float64(min(now-s.When, longestGuess)*output), true
		}
	}
	if !known {
		return float64(min(max(now-earliest, 0), longestGuess) * output)
	}
	return strength
}

// budget tells the manager what to aim for, and how great the threat is.
func (c *commander) budget() {
	own, enemy, towers := c.armies()
	n, threat := c.count(), max(0, min(4*(float64(edge*enemy)-own)/(enemy+2.5), 1))
	switch {
	case towers > 0 && enemy < dugIn && n.have[worker] < 2*seats && len(c.director.Waves()) == 0:
		threat = 0
	case 1.3*(enemy+towers) < own+3: // a few more troops would win
		threat = max(threat, 0.55)
	}
	halls := n.have[hall]
	if n.have[worker] >= seats*halls && threat < safe {
		halls = min(halls+1, mostHalls)
	}
	want := func(k strategy.Kind, count int, when bool) {
		if when {
			c.manager.Want(k, count)
		}
	}
	c.manager.SetThreat(threat)
	c.manager.Want(hall, halls)
	c.manager.Want(worker, seats*n.have[hall]+1)
	c.manager.Want(tower, 0)
	want(tower, 1, threat > 0.95)
	want(soldier, 30, n.have[worker] > seats)
	want(archer, 24, n.have[soldier] >= 8)
	want(rider, 3, n.have[archer] >= 3)
}
