package sensors

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/reuse"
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
	widest := s.scene.widest
	s.sector.open(v, radius, widest)
	whole = s.findInSector(s.scene.bodies.Team[v.viewer.Slot()], cmp.Or(v.Of, Hostile), shadows, most)
	s.spent += searchUnits + s.met/bodiesPerUnit
	if len(s.candidates) == 0 {
		return whole
	}
	kept, focus := 0, m.focus()
	for i := range s.candidates {
		e := &s.candidates[i]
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
		e.rank = rank
		if kept < i {
			s.candidates[kept] = *e
		}
		kept++
	}
	s.candidates = s.candidates[:kept]
	return whole
}

// findInSector fills s.candidates with those in s.sector whom a team regards in one of some ways, as yet without ranks.
func (s *Scanner) findInSector(team uint8, filter Relation, shadows *spatial.Shadows, most int) (whole bool) {
	c, index, bodies := &s.sector, s.scene.index, &s.scene.bodies
	if s.findInMinority(team, filter) && len(s.candidates) <= most {
		s.met = len(s.candidates)
		return true
	}
	search := index.Part(c.eye, c.radius, c.box)
	s.slots, whole = index.AppendSome(s.slots[:0], &search, s.regarded(team, filter), shadows, most)
	near, found, n := reuse.Resized(s.near, len(s.slots)), reuse.Resized(s.candidates, len(s.slots)), 0
	for i, slot := range s.slots { // a short loop, so that its cache misses overlap
		near[i] = Body{bodies.Who[slot], bodies.Position[slot]}
	}
	for _, e := range near {
		found[n] = candidate{Body: e}
		n += c.count(e.At) & one(e.Who != 0)
	}
	s.near, s.candidates, s.met = near, found[:n], len(near)
	return whole
}

// trace fills s.seen with the nearest candidates that nothing hides.
// Rays are the costly part, so they stop once there is no more room.
func (s *Scanner) trace(v *view, m *Memory) {
	s.sortCandidates()
	for i := 0; i < len(s.candidates) && len(s.seen) < int(m.room); i++ {
		c := &s.candidates[i]
		if c.member == 0 {
			prefetch.Value(&s.scene.bodies.Velocity[c.Who.Slot()]) // the ray hides the wait
		}
		var seen bool
		used := 1
		if p := s.scene.profile(c.Who); s.scene.wide(&p) {
			_, seen, used = s.scene.shown(v, c.At, &p, v.rangeFor(m, c.Who))
		} else {
			seen = s.scene.visible(v.viewer, v.eye, p.eyeAt(c.At))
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
	for i := 0; i < int(m.inView); {
		records := hidden.Of(m).InView()
		r := &records[i]
		r.focused = false
		if n := s.indexOf(r.Who); n >= 0 {
			c := &s.seen[n]
			r.Position, r.Velocity, r.Time, c.tracked = s.scene.placeOf(c), s.scene.velocityOf(c), s.scene.now, true
			i++
		} else {
			s.lose(m, r)
			*r, records[m.inView] = records[m.inView], *r
		}
	}
	for i := 0; m.reacts() && i < len(m.slow.waiting); i++ {
		m.slow.waiting[i].InView = m.slow.waiting[i].InView && s.indexOf(m.slow.waiting[i].Who) >= 0
	}
	focused := false
	for i := range s.seen {
		c := &s.seen[i]
		if !c.tracked {
			s.notice(m, s.contact(viewer, c, Seen))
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
func (s *Scanner) contact(who Entity, e *candidate, sense Sense) *Record {
	s.news = Record{
		Who: e.Who, Position: s.scene.placeOf(e), Velocity: s.scene.velocityOf(e), Time: s.scene.now, Strength: 1,
		Sense: sense, InView: sense == Seen, relation: s.scene.relation(who, e.Who), importance: float32(sense.importance()),
	}
	return &s.news
}

// placeOf returns a candidate's Position as it was given.
func (s *Scene) placeOf(c *candidate) geom.Vec {
	if s.bodies.Middle == nil {
		return c.At
	}
	return s.places[c.Who.Slot()]
}

func (s *Scene) velocityOf(c *candidate) geom.Vec {
	if c.member == 0 {
		return s.bodies.Velocity[c.Who.Slot()]
	}
	return s.minority.members[c.member-1].velocity
}
