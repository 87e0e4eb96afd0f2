package battle

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
)

// A detachment is analysed in squads, so that no slice of the work grows with the square of the armies.
const (
	// squadSize is the most units in a [Squad], and maxFoes the most foes.
	squadSize = 32
	maxFoes   = 48
)

// Job is a target and what to do about it.
type Job struct {
	Verb   strategy.Verb
	Target strategy.ID
	At     geom.Vec
	// Priority ranks it in the pool, and becomes the Value of its orders. A job whose priority is NaN is ignored.
	Priority float64
	// Unit, unless it is zero, is the only one that may take it. Otherwise it goes to those of the squad that fit the
	// Role: up to Most of them, those that are on the Target or nearest first. Zero means no limit.
	Unit strategy.ID
	Role Role
	Most int
	// Within, unless it is zero, is how far beyond its own range from At a unit may be.
	Within float64
	// Damage is taken off the Target's health for the analysers and the squads that come later.
	Damage float64
}

// Analyser looks for one kind of work.
type Analyser interface {
	// Analyse offers jobs for a squad with [Squad.Offer], and returns its cost in work units. It must keep no state
	// between calls that the game does not save.
	Analyse(*Squad) (units int)
}

// Squad is up to 32 units of a detachment, as an analyser sees it.
type Squad struct {
	Situation
	// Members are the detachment's units from the one with the index First on.
	Members []Piece
	First   int
	// Foes are the enemies within Near of some member's range, the nearest first.
	Foes []Piece

	conflicts *Conflicts
	origin    origin
}

// origin is the squad that a job is for.
type origin struct{ detachment, first int }

type pooled struct {
	Job
	origin
}

// Offer puts a job in the pool.
func (s *Squad) Offer(j Job) {
	if math.IsNaN(j.Priority) || !j.At.IsFinite() {
		return
	}
	m := s.conflicts
	m.pool = append(m.pool, pooled{j, s.origin})
	if j.Damage > 0 {
		if i, ok := findPiece(s.Enemies, j.Target); ok {
			m.hurt[i] += j.Damage
		}
		if i := slices.IndexFunc(s.Foes, func(p Piece) bool { return p.ID == j.Target }); i >= 0 {
			s.Foes[i].Health -= j.Damage
		}
	}
}

// Conflicts is the conflict manager.
type Conflicts struct {
	// Analysers fill the pool: see [Analysers].
	Analysers []Analyser

	pool   []pooled
	hurt   []float64 // by enemy
	busy   []bool    // by friend
	next   origin    // to analyse
	served int       // jobs, or -1 while the pool is filling

	squad  Squad
	ranked []candidate
}

// Resolve gives each unit of some detachments the most important job that it can get, as an order. The orders come
// most important first.
func (m *Conflicts) Resolve(f *Field, detachments []Detachment, give func(strategy.Order)) (units int) {
	units = f.tidy()
	m.begin(f)
	for done := false; !done; {
		var spent int
		spent, done = m.step(f, detachments, give)
		units += spent
	}
	return units
}

func (m *Conflicts) begin(f *Field) {
	m.pool, m.next, m.served = m.pool[:0], origin{}, -1
	m.hurt = reuse.Zeroed(m.hurt, len(f.Enemies))
	m.busy = reuse.Zeroed(m.busy, len(f.Friends))
}

// step analyses a squad, sorts the pool, or hands out a job.
func (m *Conflicts) step(f *Field, detachments []Detachment, give func(strategy.Order)) (units int, done bool) {
	switch {
	case m.next.detachment < len(detachments):
		d := &detachments[m.next.detachment]
		units = m.analyse(f, d)
		m.next.first += squadSize
		if m.next.first >= len(d.Units) {
			m.next = origin{m.next.detachment + 1, 0}
		}
	case m.served < 0:
		slices.SortStableFunc(m.pool, func(a, b pooled) int { return cmp.Compare(b.Priority, a.Priority) })
		m.served, units = 0, 2*len(m.pool)*bits.Len(uint(len(m.pool)))
	case m.served < len(m.pool):
		j := &m.pool[m.served]
		m.served++
		if j.detachment < len(detachments) {
			units = m.hand(f, &j.Job, squadOf(&detachments[j.detachment], j.first), give)
		}
	default:
		m.pool = m.pool[:0]
		return 1, true
	}
	return 1 + units, false
}

func squadOf(d *Detachment, first int) []strategy.ID {
	return d.Units[min(first, len(d.Units)):min(first+squadSize, len(d.Units))]
}

func (m *Conflicts) analyse(f *Field, d *Detachment) (units int) {
	s := &m.squad
	*s = Squad{Situation{f, d}, s.Members[:0], m.next.first, s.Foes[:0], m, m.next}
	for _, id := range squadOf(d, s.First) {
		if i, ok := findPiece(f.Friends, id); ok {
			s.Members = append(s.Members, f.Friends[i])
		}
	}
	m.ranked = m.ranked[:0]
	for e := range f.Enemies {
		nearest := math.Inf(1)
		for i := range s.Members {
			if at, u := f.Enemies[e].At, &s.Members[i]; within(at, u.At, u.Range+f.Near) {
				nearest = min(nearest, at.Sub(u.At).LenSq())
			}
		}
		if !math.IsInf(nearest, 1) {
			m.ranked = append(m.ranked, candidate{e, nearest})
		}
	}
	rank(m.ranked)
	for _, c := range m.ranked[:min(len(m.ranked), maxFoes)] {
		s.Foes = append(s.Foes, f.Enemies[c.index])
		s.Foes[len(s.Foes)-1].Health -= m.hurt[c.index]
	}
	units = len(s.Members)*(8+len(f.Enemies)/4) + 8*len(m.ranked)
	for _, a := range m.Analysers {
		units += max(a.Analyse(s), 0)
	}
	return units
}

func (m *Conflicts) hand(f *Field, j *Job, squad []strategy.ID, give func(strategy.Order)) (units int) {
	m.ranked = m.ranked[:0]
	next := 0 // a squad is in order of ID, and most of its units are neighbours among the friends too
	for _, id := range squad {
		if j.Unit != 0 && j.Unit != id {
			continue
		}
		units += 6
		i, ok := next, next < len(f.Friends) && f.Friends[next].ID == id
		if !ok {
			i, ok = findPiece(f.Friends, id)
		}
		next = i + 1
		if !ok || m.busy[i] {
			continue
		}
		u := &f.Friends[i]
		distance := u.At.Dist(j.At)
		if j.Unit == 0 && !j.Role.fits(u.Traits) || j.Within > 0 && distance > u.Range+j.Within {
			continue
		}
		if j.Target != 0 && u.Target == j.Target {
			distance = 0
		}
		m.ranked = append(m.ranked, candidate{i, distance})
	}
	rank(m.ranked)
	if j.Most > 0 {
		m.ranked = m.ranked[:min(len(m.ranked), j.Most)]
	}
	for _, c := range m.ranked {
		m.busy[c.index] = true
		give(strategy.Order{Unit: f.Friends[c.index].ID, Verb: j.Verb, Target: j.Target, At: j.At, Value: j.Priority})
	}
	return units + 10*len(m.ranked)
}

// code saves or restores a resolution that is under way.
func (m *Conflicts) code(c *wire.Coder, f *Field) {
	codeList(c, &m.pool, (*pooled).code)
	codeList(c, &m.hurt, func(v *float64, c *wire.Coder) { c.Float(v) })
	codeList(c, &m.busy, func(b *bool, c *wire.Coder) { c.Bool(b) })
	m.next.code(c)
	c.Int(&m.served)
	if len(m.hurt) != len(f.Enemies) || len(m.busy) != len(f.Friends) {
		c.Fail(errDamaged)
	}
}

var errDamaged = errors.New("a saved battle commander is damaged")

func (o *origin) code(c *wire.Coder) {
	c.Int(&o.detachment)
	c.Int(&o.first)
	if o.detachment < 0 || o.first < 0 {
		c.Fail(errDamaged)
	}
}

func (p *pooled) code(c *wire.Coder) {
	wire.Int(c, &p.Verb)
	wire.Int(c, &p.Target)
	c.Vec(&p.At)
	c.Float(&p.Priority)
	wire.Int(c, &p.Unit)
	p.Role.code(c)
	c.Int(&p.Most)
	c.Float(&p.Within)
	c.Float(&p.Damage)
	p.origin.code(c)
}
