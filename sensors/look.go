package sensors

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/prefetch"
)

// What sensing costs, in work units of about 10 ns.
const (
	searchUnits   = 10
	rayUnits      = 6
	bodiesPerUnit = 2
)

// loyalty scales the squared distance of the agent in focus, so that two at like distances do not take turns.
const loyalty = 0.5

// Look updates a viewer's memory with those that it sees, nearest first, as many as the memory holds.
// facing is a unit vector. It returns the work units that it has used.
func (s *Scanner) Look(viewer Entity, facing geom.Vec, sight *Sight, m *Memory) (units int) {
	s.seen = s.seen[:0]
	if !(sight.Range > 0) {
		m.dropGlimpses()
		s.behold(viewer, m)
		return 0
	}
	prefetch.Slice(m.Records()) // they are pooled, and so lie anywhere; the search hides the wait
	v := s.aim(viewer, facing, sight)
	units = s.survey(v, m)
	if sight.Notice > 0 {
		slow := m.delay()
		s.seen = s.heed(m, v, s.seen)
		slow.looked = s.scene.now
	} else {
		m.dropGlimpses()
	}
	s.behold(viewer, m)
	return units
}

// gather fills s.candidates with those within a radius who would be seen if nothing were in the way. It may leave out
// those in some shadows. It gives up, and returns false, on finding more than most.
func (s *Scanner) gather(v *view, m *Memory, radius float64, shadows *spatial.Shadows, most int) (whole bool) {
	lose := v.Range
	if m.inView > 0 {
		lose = v.lose
	}
	box, widest := v.box(), s.scene.widest
	if widest > 0 && radius <= math.MaxFloat64 { // the cone's box, and a body's width all round it
		rim, scale := geom.Vec{X: widest, Y: widest}, 1/(radius+widest)
		box = geom.Rect{Min: box.Min.Scale(radius).Sub(rim).Scale(scale), Max: box.Max.Scale(radius).Add(rim).Scale(scale)}
	}
	search := s.scene.index.Part(v.eye, radius+widest, box)
	teams := s.regarded(s.scene.bodies.Team[v.viewer.Slot()], cmp.Or(v.Of, Hostile))
	s.slots, whole = s.scene.index.AppendSome(s.slots[:0], &search, teams, shadows, most)
	s.fetch(&search)
	s.spent += searchUnits + len(s.near)/bodiesPerUnit
	s.candidates = s.candidates[:0]
	focus := m.focus()
	for _, e := range s.near {
		to := e.At.Sub(v.eye)
		rank := to.LenSq()
		switch reach := v.reach(to, rank, v.Range); {
		case e.Who == v.viewer:
			continue
		case widest > 0 && s.scene.wide(&s.scene.bodies.Profile[e.Who.Slot()]): // its edges are tried with its rays
		case reach < 0:
			continue
		default:
			p := s.scene.profile(e.Who)
			rank += s.scene.riseSq(v.viewer, e.At, p.Altitude)
			if !inReach(rank, reach, p.Stealth) && !(lose > v.Range && inReach(rank, v.reach(to, to.LenSq(), lose), p.Stealth) && m.sees(e.Who)) {
				continue
			}
		}
		if e.Who == focus {
			rank *= loyalty
		}
		s.candidates = append(s.candidates, candidate{Body: e, rank: rank})
	}
	return whole
}

// trace fills s.seen with the nearest candidates that nothing hides.
// Rays are the costly part, so they stop once there is no more room.
func (s *Scanner) trace(v *view, m *Memory) {
	s.sortCandidates()
	for i := 0; i < len(s.candidates) && len(s.seen) < int(m.room); i++ {
		c := &s.candidates[i]
		prefetch.Value(&s.scene.bodies.Velocity[c.Who.Slot()]) // the ray hides the wait
		var seen bool
		used := 1
		if p := s.scene.profile(c.Who); s.scene.wide(&p) {
			_, seen, used = s.scene.shown(v, c.At, &p, v.rangeFor(m, c.Who))
		} else {
			seen = s.scene.visible(v, p.eyes(), c.At)
		}
		s.spent += rayUnits * used
		if seen {
			s.seen = append(s.seen, *c)
		}
	}
}

// indexOf returns where an agent is in s.seen, or -1.
func (s *Scanner) indexOf(who Entity) int {
	for i := range s.seen {
		if s.seen[i].Who == who {
			return i
		}
	}
	return -1
}

// behold makes those of s.seen the ones in view.
func (s *Scanner) behold(viewer Entity, m *Memory) {
	if r := m.Focus(); r != nil {
		r.focused = false
	}
	for i := 0; m.inView > 0 && i < int(m.count); i++ {
		r := &m.Records()[i]
		if !r.InView {
			continue
		}
		if n := s.indexOf(r.Who); n < 0 {
			s.lose(m, r)
		} else {
			c := &s.seen[n]
			r.Position, r.Velocity, r.Time, c.tracked = s.scene.places[c.Who.Slot()], s.scene.bodies.Velocity[c.Who.Slot()], s.scene.now, true
		}
	}
	for i := 0; m.reacts() && i < len(m.slow.waiting); i++ {
		m.slow.waiting[i].InView = m.slow.waiting[i].InView && s.indexOf(m.slow.waiting[i].Who) >= 0
	}
	focused := false
	for _, c := range s.seen {
		if !c.tracked {
			s.notice(m, s.contact(viewer, c.Body, Seen))
			if m.reacts() {
				continue
			}
		}
		if !focused {
			m.offerFocus(c.Who)
			focused = true
		}
	}
}

// contact returns the news of an agent that is seen or touched now. It is valid until the next call.
func (s *Scanner) contact(who Entity, e Body, sense Sense) *Record {
	s.news = Record{
		Who: e.Who, Position: s.scene.places[e.Who.Slot()], Velocity: s.scene.bodies.Velocity[e.Who.Slot()], Time: s.scene.now, Strength: 1,
		Sense: sense, InView: sense == Seen, relation: s.scene.relation(who, e.Who), importance: float32(sense.importance()),
	}
	return &s.news
}
