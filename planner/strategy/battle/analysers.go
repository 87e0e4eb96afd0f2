package battle

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
)

// The priorities of the built-in jobs. Among jobs of one kind, those on nearer foes are up to 1 higher.
const (
	priorityWithdraw = 80
	priorityBatter   = 70
	priorityShoot    = 60
	priorityStrike   = 50
	priorityCapture  = 40
	priorityClose    = 30
	priorityMarch    = 10
)

// Analysers returns the five built-in analysers. The game's combat model lets missiles be spread.
func Analysers(combat strategy.Combat) []Analyser {
	return []Analyser{advanceAnalyser{}, &missileAnalyser{Combat: combat}, captureAnalyser{}, rangedAnalyser{}, withdrawAnalyser{}}
}

// nearness is a little more for each foe than for the next.
func nearness(foe int) float64 { return 1 / float64(foe+1) }

// advanceAnalyser sets melee units on the foes that their stance allows, and sends everyone else to a place in
// the detachment's formation.
type advanceAnalyser struct{}

// abreast is how many are sent at one foe.
const abreast = 3

// Analyse implements [Analyser].
func (advanceAnalyser) Analyse(s *Squad) (units int) {
	verb := strategy.Advance
	if s.Stance == March {
		verb = strategy.Move
	}
	for i := range s.Members {
		s.Offer(Job{Verb: verb, At: s.slot(s.Post, i), Unit: s.Members[i].ID, Priority: priorityMarch})
	}
	for i := range s.Foes {
		foe := &s.Foes[i]
		if s.Stance == March || !s.Connected(s.Post, foe.At) {
			continue
		}
		j := Job{Verb: strategy.Attack, Target: foe.ID, At: foe.At, Role: Role{Any: Melee}, Most: abreast}
		j.Within, j.Priority = s.Near/8, priorityStrike+nearness(i)
		s.Offer(j)
		if s.Stance == Press || within(foe.At, s.Post, 0.75*s.Near) {
			j.Within, j.Priority = s.Near, priorityClose+nearness(i)
			s.Offer(j)
		}
	}
	return 15*len(s.Members) + 10*len(s.Foes)
}

// slot returns a member's place in a round formation. The golden angle spreads any number evenly.
func (s *Squad) slot(centre geom.Vec, member int) geom.Vec {
	const goldenAngle = 2.399963229728653
	n := float64(s.First + member)
	return s.Toward(centre, centre.Add(geom.Direction(n*goldenAngle).Scale(math.Sqrt(n)*s.Near/10)))
}

// missileAnalyser spreads the fire of shooters over the foes that they can hit, with no overkill.
type missileAnalyser struct {
	// Combat must not be nil.
	Combat strategy.Combat

	assigner          strategy.Assigner
	shooters, targets []strategy.Unit
}

// Analyse implements [Analyser].
func (m *missileAnalyser) Analyse(s *Squad) (units int) {
	m.shooters, m.targets = m.shooters[:0], m.targets[:0]
	for i := range s.Members {
		if s.Members[i].Traits&Missile != 0 {
			m.shooters = append(m.shooters, s.Members[i].Unit)
		}
	}
	if s.Stance == March || len(m.shooters) == 0 {
		return len(s.Members)
	}
	for i := range s.Foes {
		m.targets = append(m.targets, s.Foes[i].Unit)
	}
	chosen, units := m.assigner.Assign(m.shooters, m.targets, m.Combat)
	for i, t := range chosen {
		if t >= 0 {
			shooter, target := &m.shooters[i], &m.targets[t]
			s.Offer(Job{
				Verb: strategy.Attack, Target: target.ID, At: target.At, Unit: shooter.ID,
				Priority: priorityShoot + nearness(t), Damage: m.Combat.Damage(shooter, target),
			})
		}
	}
	return units + 10*len(m.shooters)
}

// captureAnalyser sends a few to stand on the place that a detachment is to take, once they are near it.
type captureAnalyser struct{}

// Analyse implements [Analyser].
func (captureAnalyser) Analyse(s *Squad) (units int) {
	if i, ok := find(s.Places, s.Subject); ok && s.Stance == Press && !s.Places[i].Ours {
		p := &s.Places[i]
		s.Offer(Job{Verb: strategy.Advance, At: p.At, Role: Role{Any: Melee}, Most: abreast, Within: p.Radius + float64(s.Near/2), Priority: priorityCapture})
	}
	return 5
}

// rangedAnalyser attacks what is not yet in range: it sets a battering detachment on its gate, and brings
// shooters that press forward to bear on the nearest foes.
type rangedAnalyser struct{}

// Analyse implements [Analyser].
func (rangedAnalyser) Analyse(s *Squad) (units int) {
	if s.Stance != Press {
		return 1
	}
	if s.Tactic == Batter && s.Shut(s.Gate) {
		s.Offer(Job{Verb: strategy.Attack, Target: s.Gate, At: s.At, Role: s.Role, Priority: priorityBatter})
	}
	for i := range s.Foes {
		if foe := &s.Foes[i]; foe.Health > 0 {
			s.Offer(Job{
				Verb: strategy.Attack, Target: foe.ID, At: foe.At, Role: Role{Any: Missile}, Most: abreast,
				Within: s.Near, Priority: priorityClose + nearness(i),
			})
		}
	}
	return 5 * (1 + len(s.Foes))
}

// withdrawAnalyser takes the wounded out of a fight while most of the squad is sound, and draws shooters back
// from melee.
type withdrawAnalyser struct{}

// Analyse implements [Analyser].
func (withdrawAnalyser) Analyse(s *Squad) (units int) {
	if s.Stance == March || len(s.Foes) == 0 {
		return 1
	}
	wounded := 0
	for i := range s.Members {
		if s.Members[i].Wounded {
			wounded++
		}
	}
	for i := range s.Members {
		u := &s.Members[i]
		wary := 0.
		switch {
		case u.Traits&Siege != 0:
			continue
		case u.Wounded && 2*wounded < len(s.Members):
			wary = s.Near / 2
		case u.Traits&(Missile|Melee) == Missile:
			wary = u.Range / 4
		default:
			continue
		}
		units += 20 + len(s.Foes)
		threatens := func(foe Piece) bool {
			return foe.Traits&Melee != 0 && within(foe.At, u.At, foe.Range+wary) && s.Connected(foe.At, u.At)
		}
		if n := slices.IndexFunc(s.Foes, threatens); n >= 0 {
			// One with its back to a wall had better fight.
			if to := s.Toward(u.At, u.At.Add(u.At.Sub(s.Foes[n].At).Unit().Scale(s.Near/2))); !within(to, u.At, s.Near/4) {
				s.Offer(Job{Verb: strategy.Move, At: to, Unit: u.ID, Priority: priorityWithdraw})
			}
		}
	}
	return units + len(s.Members)
}
