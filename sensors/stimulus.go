package sensors

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/wire"
)

// Stimulus is something that happens at one moment, for agents to sense.
type Stimulus struct {
	// Sense is the one that it is for. That is never Seen, since sight looks for itself.
	Sense Sense
	// Source is who caused it, or whom a report is about. It may be nobody.
	Source Entity
	// Position and Velocity are where it happens and how that moves, as receivers will remember them.
	Position, Velocity geom.Vec
	// Radius is how far it spreads. It reaches everyone there but its Source.
	Radius float64
	// Target, if there is one, is the only agent that it reaches, wherever that is.
	Target Entity
	// Teller, if there is one, passes it on: it spreads from the teller, to the others that the teller regards as
	// Friendly. It is lost if the teller is gone by then.
	Teller Entity
	// Strength is its loudness, its damage, or what the game likes. Zero means 1.
	Strength float64
	// Importance weighs it against others in a full memory, and in a flood. Zero means 4 for Hurt, 2 for Touched,
	// as a sighting has, and 1 for the rest.
	Importance float64
	// Delay is how long it takes to arrive.
	Delay float64
}

// Valid reports whether the numbers make sense: none is negative or NaN, and only the Radius may be infinite.
func (st *Stimulus) Valid() bool {
	return st.Position.IsFinite() && st.Velocity.IsFinite() && min(st.Radius, st.Strength, st.Importance, st.Delay) >= 0 &&
		max(st.Strength, st.Importance, st.Delay) <= math.MaxFloat64
}

// Weight returns its strength times its importance, with the defaults filled in.
func (st *Stimulus) Weight() float64 { return float64(cmp.Or(st.Strength, 1) * st.importance()) }

func (st *Stimulus) importance() float64 {
	if st.Importance == 0 {
		return st.Sense.importance()
	}
	return min(st.Importance, maxImportance)
}

// Code saves or restores the stimulus. It is for snapshots.
func (st *Stimulus) Code(c *wire.Coder) {
	wire.Int(c, &st.Sense)
	wire.Int(c, &st.Source)
	wire.Int(c, &st.Target)
	wire.Int(c, &st.Teller)
	wire.Floats(c, &st.Position.X, &st.Position.Y, &st.Velocity.X, &st.Velocity.Y, &st.Radius, &st.Strength, &st.Importance, &st.Delay)
}

// Reports describes how an agent tells its friends of those that it sees. The zero value tells nobody.
type Reports struct {
	// Range is how far from it they are told.
	Range float64
	// Delay is how long a report takes to arrive.
	Delay float64
	// Interval is the time between further reports of the agent in focus. With zero, only coming into view is reported.
	Interval float64
}

// Code saves or restores the settings. It is for snapshots.
func (r *Reports) Code(c *wire.Coder) { wire.Floats(c, &r.Range, &r.Delay, &r.Interval) }

// Of returns the stimulus by which a teller passes on a record.
func (r Reports) Of(teller Entity, record *Record) Stimulus {
	return Stimulus{
		Sense: Told, Source: record.Who, Position: record.Position, Velocity: record.Velocity,
		Teller: teller, Radius: r.Range, Delay: r.Delay,
	}
}

// Narrow has stimuli spread only among the bodies whose indices pass a test, or with nil among all again. The rest then cost
// nothing, but the call takes as long as an update. It changes the strips.
func (s *Scene) Narrow(senses func(index int) bool) {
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
func (s *Scene) Strips() int { return s.reachable().Strips() }

// Spread returns the strips, from lo up to hi, in which a stimulus may reach someone, and a bound on the work.
func (s *Scene) Spread(st *Stimulus) (lo, hi, cost int) {
	search := s.search(st)
	if st.Target != 0 {
		return search.Top, search.Bottom, 1
	}
	return search.Top, search.Bottom, s.reachable().Cost(&search)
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

// Reached returns those in the strips from lo up to hi whom a stimulus reaches, in no useful order.
// The result is valid until the scanner next searches.
func (s *Scanner) Reached(st *Stimulus, lo, hi int) []Body {
	search := s.scene.search(st)
	search.Top, search.Bottom = max(search.Top, lo), min(search.Bottom, hi)
	switch bodies := &s.scene.bodies; {
	case search.Top >= search.Bottom:
		return nil
	case st.Target != 0:
		return append(s.near[:0], Body{Who: st.Target, At: bodies.Position[st.Target.Slot()]})
	case st.Teller != 0:
		s.findIn(s.scene.reachable(), &search, bodies.Team[st.Teller.Slot()], Friendly)
	default:
		s.findIn(s.scene.reachable(), &search, 0, Anyone)
	}
	reached := s.near[:0]
	for _, e := range s.near {
		if e.Who != st.Source && e.Who != st.Teller {
			reached = append(reached, e)
		}
	}
	return reached
}

// Receive puts a stimulus in a memory, as sensed with some strength.
func (s *Scanner) Receive(m *Memory, st *Stimulus, strength float64) { s.ReceiveAs(0, m, st, strength) }

// ReceiveAs is [Scanner.Receive] for the memory of an agent in the scene, which also notes how it regards the source.
func (s *Scanner) ReceiveAs(who Entity, m *Memory, st *Stimulus, strength float64) {
	s.notice(m, &Record{
		Who: st.Source, Position: st.Position, Velocity: st.Velocity, Time: s.scene.now, Strength: strength,
		Sense: st.Sense, relation: s.scene.relation(who, st.Source), importance: float32(st.importance()),
	})
}
