package squad

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
)

// Convoy is units that have been sent to a place together, until the last has come to rest. It has no head, and a unit
// is in it only for as long as its route keeps the ticket.
type Convoy struct {
	Goal geom.Vec
	// Spots are by size and then along a Z-order curve, so that neighbours in the list tend to be so on the ground.
	Spots []Spot
	// Reach is how far from the goal the spots' bodies extend.
	Reach float64
	// Settling is the seconds since the last unit arrived.
	Settling float64
	// Laid says that the spots have been chosen, and Trading that their holders may exchange them.
	Laid, Trading bool
	// Spoilt says that an edit has cut some units off, and that it waits to be laid again.
	Spoilt bool
	// Delay is the frames until it may be laid.
	Delay uint8
}

// Spot is a place at a convoy's goal.
type Spot struct {
	At geom.Vec
	// Size is the same for spots whose holders can exchange them.
	Size int
	Traveller
}

// Traveller is the holder of a spot.
type Traveller struct {
	Who    entity.ID
	Ticket uint32
	// Alone says that its route leads to its spot, whether or not that is in sight.
	Alone bool
	// Mark is where it last made headway, and Waited the seconds since.
	Mark   geom.Vec
	Waited float64
}

// Code saves or restores the convoy.
func (v *Convoy) Code(c *wire.Coder) {
	c.Vec(&v.Goal)
	c.Float(&v.Reach)
	c.Float(&v.Settling)
	wire.Flags(c, &v.Laid, &v.Trading, &v.Spoilt)
	wire.Int(c, &v.Delay)
	wire.Resize(c, &v.Spots)
	for i := range v.Spots {
		s := &v.Spots[i]
		c.Vec(&s.At)
		c.Int(&s.Size)
		wire.Int(c, &s.Who)
		wire.Int(c, &s.Ticket)
		c.Bool(&s.Alone)
		c.Vec(&s.Mark)
		c.Float(&s.Waited)
	}
}

// Export returns the convoy as lasting state.
func (v *Convoy) Export() saved.Convoy {
	out := saved.Convoy{Goal: v.Goal, Reach: v.Reach, Laid: v.Laid && !v.Spoilt, Trading: v.Trading}
	for _, s := range v.Spots {
		out.Spots = append(out.Spots, saved.Spot{At: s.At, Size: s.Size, Who: s.Who, Ticket: s.Ticket, Alone: s.Alone})
	}
	return out
}

// ImportConvoy is the inverse of [Convoy.Export].
func ImportConvoy(in saved.Convoy) Convoy {
	v := Convoy{Goal: in.Goal, Reach: in.Reach, Laid: in.Laid, Trading: in.Trading}
	for _, s := range in.Spots {
		v.Spots = append(v.Spots, Spot{s.At, s.Size, Traveller{Who: s.Who, Ticket: s.Ticket, Alone: s.Alone}})
	}
	return v
}
