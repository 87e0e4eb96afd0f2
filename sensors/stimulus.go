package sensors

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/reuse"
)

// Stimulus is an event that agents can sense, such as a noise or a hit. One with a negative or NaN number is dropped.
type Stimulus struct {
	// Sense is the one sense that it is for. That cannot be Seen, which only looking produces.
	Sense Sense
	// Source is who caused it, or whom a report is about. It may be nobody.
	Source Entity
	// Position and Velocity are where it happens and how that moves, as receivers will remember them.
	Position, Velocity geom.Vec
	// Radius is how far it spreads. It reaches everyone there but its Source.
	Radius float64
	// Target, if there is one, is the only agent that it reaches, wherever that is.
	Target Entity
	// Teller, if set, makes the stimulus a report: it spreads from the teller's position, to the agents that the teller
	// regards as Friendly. It is lost if the teller is gone before it arrives.
	Teller Entity
	// Strength is its loudness, its damage, or what the game likes. Zero means 1.
	Strength float64
	// Importance ranks it when a memory is full, or there are too many stimuli. Zero means 4 for Hurt, 2 for Touched, and 1
	// for the rest.
	Importance float64
	// Delay is how long it takes to arrive.
	Delay float64
}

// Weight returns its strength times its importance, with the defaults filled in.
func (st *Stimulus) Weight() float64 { return float64(cmp.Or(st.Strength, 1) * st.importance()) }

func (st *Stimulus) importance() float64 {
	if st.Importance == 0 {
		return st.Sense.importance()
	}
	return min(st.Importance, maxImportance)
}

// Reports describes how an agent tells its friends about the agents that it sees. The zero value sends no reports.
type Reports struct {
	// Range is how far from the sender its friends are told.
	Range float64
	// Delay is how long a report takes to arrive.
	Delay float64
	// Interval is the time between further reports of the agent in focus. With zero, only coming into view is reported.
	Interval float64
}

// Of returns the stimulus by which a teller passes on a record.
func (r Reports) Of(teller Entity, record *Record) Stimulus {
	return Stimulus{
		Sense: Told, Source: record.Who, Position: record.Position, Velocity: record.Velocity,
		Teller: teller, Radius: r.Range, Delay: r.Delay,
	}
}

// Narrow has stimuli spread only among the bodies whose indices pass a test, or with nil among all again. The rest then cost
// nothing, but the call takes as long as an update. It changes the strips.
func (s *sceneMachinery) Narrow(senses func(index int) bool) {
	s.audience = nil
	if senses == nil {
		return
	}
	s.audience, s.members = &s.narrowed, reuse.Zeroed(s.members, len(s.bodies.Who))
	for i := range s.members {
		if !s.index.Has(i) || !senses(i) {
			s.members[i] = spatial.Absent
		}
	}
	s.narrowed.Build(spatial.On(s.grid, s.bodies.Position, s.members, s.bodies.Team), spatial.Alone{})
}

func (s *Scene) reachable() *spatial.Index { return cmp.Or(s.audience, s.index) }

// Strips returns how many strips the scene is cut into. Each body is in one, so goroutines that take different
// strips never reach the same body.
func (s *sceneMachinery) Strips() int { return (*Scene)(s).reachable().Strips() }

// Spread returns the strips, from lo up to hi, in which a stimulus may reach someone, and a bound on the work.
func (s *sceneMachinery) Spread(st *Stimulus) (lo, hi, cost int) {
	scene := (*Scene)(s)
	search := scene.search(st)
	if st.Target != 0 {
		return search.Top, search.Bottom, 1
	}
	return search.Top, search.Bottom, scene.reachable().Cost(&search)
}

func (s *Scene) search(st *Stimulus) spatial.Search {
	switch {
	case st.Teller != 0 && !s.has(st.Teller), st.Target != 0 && !s.has(st.Target):
		return spatial.Search{}
	case st.Target != 0:
		row := s.reachable().StripOf(s.bodies.Position[st.Target.Slot()])
		return spatial.Search{Top: row, Bottom: row + 1}
	case st.Teller != 0:
		return s.reachable().Circle(s.bodies.Position[st.Teller.Slot()], st.Radius)
	}
	return s.reachable().Circle(st.Position, st.Radius)
}

// Body is an agent and where it is.
type Body struct {
	Who Entity
	At  geom.Vec
}

// Reached returns those whom a stimulus reaches, in no useful order. The result is valid until the scanner next searches.
func (s *Scanner) Reached(st *Stimulus) []Body {
	return hidden.Of(s).ReachedIn(st, 0, hidden.Of(s.scene).Strips())
}

// ReachedIn is [Scanner.Reached] for the strips from lo up to hi.
func (s *scannerMachinery) ReachedIn(st *Stimulus, lo, hi int) []Body {
	scanner := (*Scanner)(s)
	search := scanner.scene.search(st)
	search.Top, search.Bottom = max(search.Top, lo), min(search.Bottom, hi)
	switch bodies := &scanner.scene.bodies; {
	case search.Top >= search.Bottom:
		return nil
	case st.Target != 0:
		return append(scanner.near[:0], Body{Who: st.Target, At: bodies.Position[st.Target.Slot()]})
	case st.Teller != 0:
		scanner.findIn(scanner.scene.reachable(), &search, bodies.Team[st.Teller.Slot()], Friendly)
	default:
		scanner.findIn(scanner.scene.reachable(), &search, 0, Anyone)
	}
	reached := scanner.near[:0]
	for _, e := range scanner.near {
		if e.Who != st.Source && e.Who != st.Teller {
			reached = append(reached, e)
		}
	}
	return reached
}

// Receive puts a stimulus in a memory, as sensed with some strength. who is the memory's owner, whose relation to the
// source is recorded, and may be nobody.
func (s *Scanner) Receive(who Entity, m *Memory, st *Stimulus, strength float64) {
	s.notice(m, &Record{
		Who: st.Source, Position: st.Position, Velocity: st.Velocity, Time: s.scene.now, Strength: strength,
		Sense: st.Sense, relation: s.scene.relation(who, st.Source), importance: float32(st.importance()),
	})
}
