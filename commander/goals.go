package commander

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// The commander's judgement. Strengths are in recruits.
const (
	// An unwatched barracks is taken to be this busy, for at most as long as it takes to train so many recruits.
	busyShare, longestGuess = 0.48, 6.7
	// edge is how many times the enemy's strength it wants, and safe the threat below which it takes another base.
	edge, safe = 1.85, 0.28
	// An enemy that builds towers is not coming soon. Until its troops are this strong, a second base comes first.
	dugIn = 14
	// firstWorkers come before any troop, and firstTroops before any that needs more buildings.
	firstWorkers, firstTroops = 11, 8
	// garrison is the strength with which it takes a second base even under threat, if the enemy has no more.
	garrison = 7
	// raiderShare is a fast troop's part in an army, against 1 for any other.
	raiderShare = 0.12
)

// judgement is how the side thinks that it stands.
type judgement struct {
	// own is its strength. enemy is that of the enemy's troops, of which unseen is a guess; towers is besides.
	own, enemy, unseen, towers float64
	threat                     float64
	// greedy means that the enemy has dug in, and finishing that a few more troops would win.
	greedy, finishing bool
	// secure means that its army is a match for the enemy's, and can cover a second base.
	secure bool
}

func (c *Commander) judge() (j judgement) {
	for i := range c.units {
		u := &c.units[i]
		if k := c.kindOf(u); k.troop {
			j.own += c.kinds.strength(u.Kind, u.Health)
		} else if k.Size > 0 {
			j.own += c.kinds.strength(u.Kind, u.Health) / 3 // a tower may be in the wrong place
		}
	}
	for _, s := range c.intel.Sightings() {
		if k := &c.kinds.all[s.Kind]; k.troop {
			j.enemy += c.kinds.strength(s.Kind, s.Health)
		} else if k.Size > 0 {
			j.towers += c.kinds.strength(s.Kind, k.Health)
		}
	}
	j.unseen = c.unseen()
	j.enemy += j.unseen
	j.threat = max(0, min(4*(float64(edge*j.enemy)-j.own)/(j.enemy+2.5), 1))
	j.greedy = j.towers > 0 && !c.raided && j.enemy < dugIn && c.count().workers < c.options.Workers/2 && len(c.director.Waves()) == 0 && c.options.Aggression < 0.5
	j.finishing = !j.greedy && 1.3*(j.enemy+j.towers) < j.own+3
	if j.greedy {
		j.threat = 0
	} else if j.finishing {
		j.threat = max(j.threat, 0.55+float64(0.4*c.options.Aggression))
	}
	j.secure = j.own >= max(j.enemy, min(garrison*geom.Exp(2*c.options.Aggression), float64(c.options.Troops)/2)) && !c.defends()
	if j.secure { // so that something is left for the economy
		j.threat = min(j.threat, 0.65+float64(0.3*c.options.Aggression))
	}
	return j
}

func (c *Commander) defends() bool {
	return slices.ContainsFunc(c.director.Waves(), func(w waves.Wave) bool { return w.State == waves.Defend })
}

// unseen guesses at the troops that the enemy has trained since its barracks were last in sight. Until it has seen one, it
// takes the enemy to have opened as it might itself.
func (c *Commander) unseen() (strength float64) {
	if c.kinds.recruit == none || c.options.Informed {
		return 0
	}
	recruit := &c.kinds.all[c.kinds.recruit]
	maker, longest, known := &c.kinds.all[recruit.maker], float64(longestGuess*recruit.Seconds), false
	for _, s := range c.intel.Sightings() {
		if k := &c.kinds.all[s.Kind]; k.output > 0 {
			strength, known = strength+float64(min(c.looked-s.When, longest)*k.output*busyShare), true
		}
	}
	if known {
		return strength
	}
	earliest := c.began + maker.Seconds + float64(3*recruit.Seconds)
	return float64(min(max(c.looked-earliest, 0), longest) * maker.output * busyShare)
}

// expansion says why the side wants another depot, or returns "". A third spreads the army thin, so that needs the edge.
func (c *Commander) expansion(j *judgement) string {
	seats, workers := c.seats(-1), c.count().workers
	switch {
	case c.kinds.depot == none || c.finder.Status() == searching || c.nextDeposit() < 0:
		return ""
	case seats == 0:
		return "It has nowhere left to gather."
	case c.lacked() >= 0:
		return "It needs a resource that none of its depots serves."
	case workers >= c.options.Workers && seats >= workers:
		return ""
	case j.secure && (c.count().have[c.kinds.depot] < 2 || j.own >= edge*j.enemy) && workers >= seats-seats/4 && c.bottleneck() >= 0:
		return "The seats at what it lacks most are taken, and its army can cover another base."
	case workers < seats || seats >= c.options.Workers:
		return ""
	case j.threat < safe:
		return "Every seat at its deposits is taken, and the threat is low."
	case workers >= 2*seats || c.affords(c.kinds.depot, 2):
		return "Every seat at its deposits is taken, and it has workers or money to spare."
	}
	return ""
}

// lifeline returns the worker or the depot without which the side could never earn the price of one, if it can pay
// that now, or has all the workers that can gather for it from afar. It must buy nothing else first.
func (c *Commander) lifeline() strategy.Kind {
	need, saves := c.kinds.worker, false
	if c.count().workers > 0 {
		need = c.kinds.depot
		r := c.lacked()
		if r < 0 || !c.costsDepot(r) || c.finder.Status() == searching {
			return none
		}
		saves = c.workSeats(r) > 0 && c.count().workers >= min(c.workSeats(r), c.options.Workers)
	}
	if need == none || len(c.deposits) == 0 || c.count().have[c.kinds.all[need].maker] == 0 || !saves && !c.affords(need, 1) {
		return none
	}
	return need
}

// affords reports whether the side could pay for so many of a kind.
func (c *Commander) affords(k strategy.Kind, count float64) bool {
	for r, amount := range c.kinds.all[k].cost {
		if stock, _ := c.Funds(r); stock < amount*count {
			return false
		}
	}
	return true
}

// setGoals tells the manager what to aim for, and how great the threat is.
func (c *Commander) setGoals() (units int) {
	if c.manager == nil {
		return 0
	}
	c.raided = c.raided || c.defends()
	j, n, ks := c.judge(), c.count(), c.kinds
	want := func(k strategy.Kind, count int, more bool) {
		if more {
			count++
		}
		if k != none {
			c.manager.Want(k, count)
		}
	}
	c.manager.SetThreat(j.threat)
	lifeline := c.lifeline()
	c.saving = lifeline != none && lifeline == ks.depot
	if lifeline != none {
		for k := range ks.all {
			c.manager.Want(strategy.Kind(k), 0)
		}
		want(lifeline, n.have[lifeline], true)
		return 20 + len(ks.all)
	}
	workers := min(c.workSeats(-1), c.options.Workers) + 1 // one is often away
	if ks.worker != none && len(c.deposits) > 0 {
		c.manager.Want(ks.worker, workers-n.workers+n.have[ks.worker])
	}
	if ks.depot != none {
		want(ks.depot, n.have[ks.depot], c.expansion(&j) != "")
	}
	want(ks.tower, 0, j.threat > 0.95 || c.options.Aggression <= -0.25 && n.troops > 0)
	first := min(workers, int(math.Round(firstWorkers-float64(7*c.options.Aggression))))
	if n.workers >= first || c.workSeats(-1) == 0 || ks.worker == none || j.enemy > 2*firstTroops || j.enemy > j.unseen {
		c.wantTroops()
	}
	return 20 + 5*(len(c.units)+len(c.intel.Sightings())) + len(c.accounts)*(2*len(ks.all)+3*len(c.deposits))
}

// wantTroops shares out the army. A kind that needs more buildings than a recruit waits until there are some troops.
func (c *Commander) wantTroops() {
	ks, total := c.kinds, 0.
	share := func(k *kind) float64 {
		switch {
		case !k.troop || !k.makeable:
			return 0
		case k.raider && k != &ks.all[max(ks.recruit, 0)]:
			return cmp.Or(k.Share, raiderShare)
		}
		return cmp.Or(k.Share, 1)
	}
	for i := range ks.all {
		total += share(&ks.all[i])
	}
	for i := range ks.all {
		k, after := &ks.all[i], min(firstTroops, c.options.Troops/4)
		if k.raider {
			after += after / 2
		}
		stuck := ks.recruit == none || c.count().troops >= c.manager.Wanted(ks.recruit) && c.count().troops > 0
		if share(k) > 0 && (stuck || k.tier <= ks.all[ks.recruit].tier || c.count().troops >= after) {
			c.manager.Want(strategy.Kind(i), int(math.Ceil(share(k)/total*float64(c.options.Troops))))
		}
	}
}

// atPeak reports whether waiting can make the army no stronger.
func (c *Commander) atPeak() bool {
	n, most := c.count(), c.options.Tree.Population
	if c.kinds.recruit == none || n.troops >= c.options.Troops || most > 0 && n.used >= most-most/18 {
		return true
	}
	for r, amount := range c.kinds.all[c.kinds.recruit].cost {
		if stock, income := c.Funds(r); stock < amount && income == 0 {
			return true
		}
	}
	return false
}
