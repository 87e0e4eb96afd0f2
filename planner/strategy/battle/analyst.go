package battle

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Aim is a kind of objective.
type Aim uint8

// The aims.
const (
	// Capture takes a place, and Hold keeps one.
	Capture Aim = iota + 1
	Hold
	// Breach breaks a gate of the enemy's, and Bar mans one of ours.
	Breach
	Bar
	// Destroy beats a body of the enemy in the open.
	Destroy
	// Escape saves what is left of the army.
	Escape
)

// String returns its name in lower case.
func (a Aim) String() string {
	return [...]string{"none", "capture", "hold", "breach", "bar", "destroy", "escape", "custom"}[min(a, Escape+1)]
}

// Objective is something that the army should achieve.
type Objective struct {
	Aim Aim
	// Subject is the place or the gate. A body of the enemy is known by one who was in it when it was first seen.
	Subject strategy.ID
	// At is where it is to be done: for a gate, at our face of it. Beyond is the other face.
	At, Beyond geom.Vec
	// Gate is the one that must fall before a place can be captured, or by which the enemy will come to one that is held.
	Gate strategy.ID
	// Opposition is the enemy's strength there, and Enemy the middle of it.
	Opposition float64
	Enemy      geom.Vec
	Priority   float64
}

func (o *Objective) code(c *wire.Coder) {
	wire.Int(c, &o.Aim)
	wire.Int(c, &o.Subject)
	c.Vec(&o.At)
	c.Vec(&o.Beyond)
	wire.Int(c, &o.Gate)
	c.Float(&o.Opposition)
	c.Vec(&o.Enemy)
	c.Float(&o.Priority)
}

const (
	// mostBodies is how many bodies of the enemy are hunted at once.
	mostBodies = 4
	// boldOdds are those at which an army with other aims also hunts the enemy, and calmOdds those at which it stops.
	boldOdds, calmOdds = 2, 1.5
	// surroundings is how far from an objective the enemy counts as opposing it, in units of Field.Near.
	surroundings = 1.5
)

// Analyst is the grand tactical analyser. The zero value never gives up.
type Analyst struct {
	// GiveUp is the ratio of our strength to the enemy's below which the army escapes to Refuge, if it can get there.
	// It turns again at twice that.
	GiveUp float64
	Refuge geom.Vec

	objectives, last []Objective
	counted          []bool // by enemy: it opposes some objective
}

// Objectives returns the last analysis, most important first. It is good until the next.
func (a *Analyst) Objectives() []Objective { return a.objectives }

// Analyse sets the objectives. It keeps to its last choice of gate, and to its names for bodies of the enemy.
// The cost grows with units × (places + gates).
func (a *Analyst) Analyse(f *Field) (units int) {
	units = f.tidy()
	a.last, a.objectives = a.objectives, a.last[:0]
	if len(f.Friends) == 0 {
		return units
	}
	odds := math.Inf(1)
	if theirs := forceOf(f.Enemies).strength; theirs > 0 {
		odds = forceOf(f.Friends).strength / theirs
	}
	if refuge := f.ground(a.Refuge, f.Near); (odds < a.GiveUp || odds < 2*a.GiveUp && a.had(Escape)) && f.reaches(refuge) {
		a.objectives = append(a.objectives, Objective{Aim: Escape, At: refuge, Enemy: refuge, Priority: 1})
		return units
	}
	a.counted = reuse.Zeroed(a.counted, len(f.Enemies))
	for i := range f.Places {
		a.weigh(f, &f.Places[i])
	}
	if idle := len(a.objectives) == 0; idle || odds >= boldOdds || odds >= calmOdds && a.had(Destroy) {
		a.hunt(f)
	}
	slices.SortStableFunc(a.objectives, func(p, q Objective) int { return cmp.Compare(q.Priority, p.Priority) })
	return units + (len(f.Places)*(1+len(f.Gates))+mostBodies)*(len(f.Enemies)+linkCost*len(f.Friends))/2
}

func (a *Analyst) had(aim Aim) bool {
	return slices.ContainsFunc(a.last, func(o Objective) bool { return o.Aim == aim })
}

// set adds an objective, with the enemy round a point as its opposition, unless there is one like it.
func (a *Analyst) set(f *Field, o Objective, watch geom.Vec, radius float64) {
	if i := slices.IndexFunc(a.objectives, func(p Objective) bool { return p.Aim == o.Aim && p.Subject == o.Subject }); i >= 0 {
		a.objectives[i].Priority = max(a.objectives[i].Priority, o.Priority)
		return
	}
	var near force
	for i := range f.Enemies {
		if within(f.Enemies[i].At, watch, radius+float64(surroundings*f.Near)) {
			near.add(&f.Enemies[i])
			a.counted[i] = true
		}
	}
	o.Opposition, o.Enemy = near.strength, near.centreOr(o.At)
	a.objectives = append(a.objectives, o)
}

func (a *Analyst) weigh(f *Field, p *Place) {
	o := Objective{Aim: Capture, Subject: p.ID, At: p.At, Priority: p.Value}
	switch {
	case p.Ours:
		o.Aim, o.Gate = Hold, a.man(f, p)
	case !f.reaches(p.At):
		g := a.weakest(f, p)
		if g == nil {
			return
		}
		o.Gate = g.ID
		a.set(f, Objective{Aim: Breach, Subject: g.ID, At: g.Outside, Beyond: g.Inside, Gate: g.ID, Priority: 1.25 * p.Value}, g.Inside, 0)
	}
	a.set(f, o, p.At, p.Radius)
}

// reaches reports whether any friend can walk to a point.
func (f *Field) reaches(to geom.Vec) bool {
	for i := range f.Friends {
		if f.Connected(f.Friends[i].At, to) {
			return true
		}
	}
	return false
}

// weakest chooses the gate to break on the way to a place. One that opens on the place beats one in an outer wall.
func (a *Analyst) weakest(f *Field, p *Place) (best *Gate) {
	least, direct := math.Inf(1), false
	for i := range f.Gates {
		g := &f.Gates[i]
		if g.Open || g.Ours || !f.reaches(g.Outside) || f.reaches(g.Inside) {
			continue
		}
		cost := g.Toughness + forceNear(f.Enemies, g.Inside, f.Near).strength
		if slices.ContainsFunc(a.last, func(o Objective) bool { return o.Aim == Breach && o.Subject == g.ID }) {
			cost = -1 // defenders flock to the gate that is attacked, so the other would always look better
		}
		if opens := f.Connected(g.Inside, p.At); opens && !direct || opens == direct && cost < least {
			best, least, direct = g, cost, opens
		}
	}
	return best
}

// man bars the gates that lead to a place of ours, and returns the one in most danger: an open one before any that is shut.
func (a *Analyst) man(f *Field, p *Place) (worst strategy.ID) {
	most, open := -1., false
	for i := range f.Gates {
		g := &f.Gates[i]
		if !g.Ours || !f.Connected(g.Inside, p.At) {
			continue
		}
		a.set(f, Objective{Aim: Bar, Subject: g.ID, At: g.Inside, Beyond: g.Outside, Gate: g.ID, Priority: 0.75 * p.Value}, g.Outside, 0)
		if threat := forceNear(f.Enemies, g.Outside, surroundings*f.Near).strength; g.Open && !open || g.Open == open && threat > most {
			worst, most, open = g.ID, threat, g.Open
		}
	}
	return worst
}

// hunt aims at the bodies of the enemy that oppose nothing else, the nearest first.
func (a *Analyst) hunt(f *Field) {
	army := forceOf(f.Friends).centreOr(geom.Vec{})
	for n := range mostBodies {
		var nearest *Piece
		for i := range f.Enemies {
			if e := &f.Enemies[i]; !a.counted[i] && (nearest == nil || e.At.Sub(army).LenSq() < nearest.At.Sub(army).LenSq()) {
				nearest = e
			}
		}
		if nearest == nil {
			return
		}
		if !f.reaches(nearest.At) {
			for i := range f.Enemies {
				a.counted[i] = a.counted[i] || f.Enemies[i].ID == nearest.ID || f.Connected(nearest.At, f.Enemies[i].At)
			}
			continue
		}
		o := Objective{Aim: Destroy, Subject: nearest.ID, Priority: 0.5 / float64(n+1)}
		o.At = f.Toward(nearest.At, forceNear(f.Enemies, nearest.At, surroundings*f.Near).centreOr(nearest.At))
		if i := slices.IndexFunc(a.last, func(p Objective) bool { return p.Aim == Destroy && within(p.At, o.At, f.Near) }); i >= 0 {
			o.Subject, a.last[i].Aim = a.last[i].Subject, 0
		}
		a.set(f, o, o.At, 0)
	}
}

// Code saves or restores the objectives.
func (a *Analyst) Code(c *wire.Coder) { codeList(c, &a.objectives, (*Objective).code) }
