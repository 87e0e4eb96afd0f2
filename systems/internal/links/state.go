package links

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Release frees the place of an agent that is gone.
func (s *System) Release(slot int) { s.Dequeue(slot) }

// Code saves or restores the users and whose turn it is.
func (s *System) Code(c *wire.Coder) {
	if c.Reading() {
		s.ClearUsers()
	}
	s.SortUsers()
	wire.Resize(c, &s.Users)
	for i := range s.Users {
		codeUser(c, &s.Users[i])
	}
	wire.Resize(c, &s.gates)
	for i := range s.gates {
		g := &s.gates[i]
		wire.Int(c, &g.link)
		c.Bool(&g.back)
		wire.Floats(c, &g.turn, &g.idle, &g.halt)
	}
	if !c.Reading() {
		return
	}
	if slices.ContainsFunc(s.Users, func(u table.User) bool { return !s.Alive(u.Who) || u.Stage > nav.Passing }) {
		c.Fail(errors.New("a saved crossing is damaged"))
		s.Users = s.Users[:0]
	}
	s.SortUsers()
}

func codeUser(c *wire.Coder, u *table.User) {
	wire.Int(c, &u.Who)
	wire.Int(c, &u.Link)
	wire.Int(c, &u.Stage)
	wire.Int(c, &u.Ticket)
	wire.Int(c, &u.Handing)
	wire.Flags(c, &u.Held, &u.Excused, &u.Back, &u.Called, &u.Behind, &u.Backing, &u.Done, &u.Failed)
	wire.Floats(c, &u.From.X, &u.From.Y, &u.To.X, &u.To.Y, &u.Expected.X, &u.Expected.Y, &u.Seconds, &u.Barred, &u.Speed)
}

func (s *System) ends(link nav.Link) [2]geom.Vec {
	return [2]geom.Vec{s.Grid.Center(link.From), s.Grid.Center(link.To)}
}

// Export adds the crossings that are under way. Those who only queue will join their queues again.
func (s *System) Export(out *table.Export) {
	for i, e := range s.Order {
		u := s.UserOf(e.Slot())
		if u == nil || u.Stage == nav.Queueing {
			continue
		}
		link, _ := s.Grid.Link(u.Link)
		out.Agents[i].Crossing = &saved.LinkCrossing{
			Link: uint32(u.Link), Ends: s.ends(link), From: u.From, To: u.To, Back: u.Back,
			Stage: uint8(u.Stage), Seconds: u.Seconds, Barred: u.Barred, Done: u.Done, Failed: u.Failed,
			Ticket: u.Ticket, Handing: u.Handing, Speed: u.Speed, Expected: u.Expected,
		}
	}
}

// Import resumes the crossings. One whose link is gone fails in the next frame, as if that had just been removed.
func (s *System) Import(in *table.Import) error {
	return in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) error {
		c := a.Crossing
		if c == nil {
			return nil
		}
		stage := nav.Stage(c.Stage)
		if stage != nav.Acting && stage != nav.Passing || !c.From.IsFinite() || !c.To.IsFinite() || !(c.Speed >= 0 && c.Barred >= 0) {
			return errors.New("its crossing is damaged")
		}
		u := s.Enqueue(a.ID, route.Hop{Link: s.find(c), From: c.From, To: c.To})
		u.Stage, u.Back, u.Seconds, u.Barred, u.Done, u.Failed = stage, c.Back, c.Seconds, c.Barred, c.Done, c.Failed
		u.Ticket, u.Handing, u.Speed, u.Expected = c.Ticket, c.Handing, c.Speed, c.Expected
		s.Flags[slot] |= table.OnLink
		return nil
	})
}

// find returns the link of a saved crossing, whose ID a patch may have changed, or 0.
func (s *System) find(c *saved.LinkCrossing) (found nav.LinkID) {
	for id, link := range s.Grid.Links() {
		ends := s.ends(link)
		same := ends[0].Dist(c.Ends[0]) < s.Tile/2 && ends[1].Dist(c.Ends[1]) < s.Tile/2
		if same && (found == 0 || id == nav.LinkID(c.Link)) {
			found = id
		}
	}
	return found
}
