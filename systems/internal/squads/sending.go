package squads

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	leastSharers = 16   // the fewest units that share the long way, rather than each finding its own
	laidPerFrame = 2048 // once so many units have been given spots in a frame, other convoys wait for the next
	mostAtOnce   = 256  // the most units that are aimed in the first frame, rather than each at its next review
	mostInPlace  = 32   // the most units that try to reach their own places in an arrangement too tight to walk through
)

// sending is the calls of Send that wait for the next sync, and the scratch memory for choosing spots.
type sending struct {
	calls []call
	sent  []table.Entity

	units  []spots.Unit
	keys   []int64
	sorted []squad.Spot
}

type call struct {
	goal  geom.Vec
	units int // of those in sent
}

// Send gives an order to each unit that has a Route, and returns how many do. They become a convoy in the next sync,
// so whichever order a unit is given last is the one that counts.
func (sq *System) Send(units []table.Entity, o nav.Order) (sent int) {
	if o.Queued {
		return sq.sendLater(units, o)
	}
	for _, e := range units {
		if r := sq.Components(e).Route; r != nil {
			r.Go(o)
			sq.sent, sent = append(sq.sent, e), sent+1
		}
	}
	sq.calls = append(sq.calls, call{o.Goal, sent})
	return sent
}

// sendLater queues an order for each unit. They will set off at different times, so they are no convoy: each is given a spot
// now, by where it stands among the others now.
func (sq *System) sendLater(units []table.Entity, o nav.Order) (sent int) {
	first := len(sq.sent)
	sq.units = sq.units[:0]
	for _, e := range units {
		r := sq.Components(e).Route
		if r == nil {
			continue
		}
		sent++
		if at, mover := sq.Position[e.Slot()], sq.Mover(e); o.Target == 0 && o.Fight != nav.Hold && sq.Flags[e.Slot()]&table.Piloted == 0 && spots.Reaches(sq.Grid.Layer(mover), at, o.Goal) {
			sq.sent, sq.units = append(sq.sent, e), append(sq.units, spots.Unit{At: at, Mover: mover})
		} else {
			r.Go(o)
		}
	}
	if len(sq.units) > 0 {
		sq.planner.Arrange(sq.Grid, sq.units, o.Goal)
		sq.planner.Fit(sq.Grid, sq.units, o.Goal, nobody{})
	}
	for i, e := range sq.sent[first:] {
		o.Goal = sq.units[i].Spot
		sq.Components(e).Route.Go(o)
	}
	sq.sent = sq.sent[:first]
	return sent
}

// nobody is the bystanders of a time to come, who are not known.
type nobody struct{}

func (nobody) AppendDiscs(dst []spots.Disc, _ spots.Disc) []spots.Disc { return dst }

// TakeSent makes a convoy of each call's units, once their routes have taken up the order.
func (sq *System) TakeSent() {
	if len(sq.calls) == 0 {
		return
	}
	for i := range sq.convoys { // most calls take units from an earlier one, which then frees its memory for the next
		v := &sq.convoys[i]
		v.Spots = slices.DeleteFunc(v.Spots, func(s squad.Spot) bool { return sq.travelling(&s) == nil })
	}
	sq.dropEmptyConvoys()
	sent := sq.sent
	for _, call := range sq.calls {
		v := sq.addConvoy(call.goal)
		for _, e := range sent[:call.units] {
			r := sq.RouteOf(e)
			if r == nil || !r.Progress().Active() || r.Fights() || r.Target() != 0 || r.Order().Goal != call.goal || sq.Flags[e.Slot()]&table.Piloted != 0 {
				continue
			}
			if stops, _ := r.Tour(); len(stops) == 0 {
				// A new ticket voids any earlier mention of the unit, in this call or another.
				v.Spots = append(v.Spots, squad.Spot{At: call.goal, Traveller: squad.Traveller{Who: e, Ticket: r.Reissue()}})
			}
		}
		if len(sq.sent) > laidPerFrame {
			v.Delay = 2 // in which its units take up their orders, and then find their field
		}
		sent = sent[call.units:]
	}
	sq.calls, sq.sent = sq.calls[:0], sq.sent[:0]
}

// addConvoy reuses the memory of one that has ended.
func (sq *System) addConvoy(goal geom.Vec) *squad.Convoy {
	sq.convoys = reuse.Resized(sq.convoys, len(sq.convoys)+1)
	v := &sq.convoys[len(sq.convoys)-1]
	*v = squad.Convoy{Goal: goal, Spots: v.Spots[:0]}
	return v
}

// lay chooses a convoy's spots, or fits them again after an edit of the map. It may add a convoy.
func (sq *System) lay(index int) {
	sq.splitOff(index)
	v := &sq.convoys[index]
	if len(v.Spots) == 0 {
		return
	}
	sq.units, sq.bystanders = sq.units[:0], bystanders{system: sq}
	for _, s := range v.Spots {
		sq.bystanders.layers |= sq.layersOf(s.Who)
		sq.units = append(sq.units, spots.Unit{At: sq.Position[s.Who.Slot()], Mover: sq.Mover(s.Who), Spot: s.At, Kept: true})
	}
	again := v.Laid
	if !again {
		sq.planner.Arrange(sq.Grid, sq.units, v.Goal)
	}
	v.Laid = false // so that it is not its own bystander
	sq.planner.Fit(sq.Grid, sq.units, v.Goal, &sq.bystanders)
	v.Laid, v.Spoilt, v.Reach = true, false, 0

	var bulk, spread float64
	sq.keys, sq.sorted = sq.keys[:0], append(sq.sorted[:0], v.Spots...)
	for i, u := range sq.units {
		v.Reach, v.Trading = max(v.Reach, u.Spot.Dist(v.Goal)+u.Mover.Radius), v.Trading || !u.Kept
		bulk, spread = bulk+float64(u.Mover.Radius*u.Mover.Radius), spread+u.Spot.Sub(v.Goal).LenSq()
		sq.keys = append(sq.keys, int64(u.Size%(1<<11))<<52|zOrder(sq.Grid.TileAt(u.Spot))<<32|int64(i))
	}
	// A round crowd covers 2π times its mean squared distance from the middle. With over a quarter of that under its
	// bodies, there is no lane between them.
	n := len(sq.units)
	v.Trading = v.Trading || n > mostInPlace && bulk > spread/float64(2*n)
	slices.Sort(sq.keys)
	for i, key := range sq.keys {
		u, s := &sq.units[uint32(key)], &v.Spots[i]
		*s = squad.Spot{At: u.Spot, Size: u.Size, Traveller: sq.sorted[uint32(key)].Traveller}
		s.Mark, s.Waited, s.Alone = u.At, 0, false
	}
	for round := 0; v.Trading && round < 2*bits.Len(uint(n)); round++ {
		sq.trade(v, round, false)
	}
	for i := range v.Spots {
		s := &v.Spots[i]
		if r := sq.travelling(s); r.Progress().Active() {
			by := r.Order().By
			s.Alone = n < leastSharers || r.Detours() || by != nav.ByAuto && by != nav.ByField
			if s.Alone || again && n <= laidPerFrame || n <= mostAtOnce {
				sq.guide(v, s, r, true)
			}
		}
	}
}

// zOrder interleaves the low ten bits of a tile's column and row.
func zOrder(t nav.Tile) int64 {
	spread := func(v int64) int64 {
		v = (v | v<<8) & 0x00ff00ff
		v = (v | v<<4) & 0x0f0f0f0f
		v = (v | v<<2) & 0x33333333
		return (v | v<<1) & 0x55555555
	}
	return spread(int64(t.X&1023)) | spread(int64(t.Y&1023))<<1
}

// splitOff drops the units that have left a convoy, and those that cannot reach its goal. If they are to go as near as
// they can, those become another convoy, whose goal is the nearest that the first of them can reach. Otherwise their routes fail.
func (sq *System) splitOff(index int) {
	all, goal, other := sq.convoys[index].Spots, sq.convoys[index].Goal, (*squad.Convoy)(nil)
	staying := all[:0]
	for _, s := range all {
		r := sq.travelling(&s)
		if r == nil {
			continue
		}
		layer, at := sq.Grid.Layer(sq.Mover(s.Who)), sq.Position[s.Who.Slot()]
		if spots.Reaches(layer, at, goal) {
			staying = append(staying, s)
			continue
		}
		if !r.Progress().Active() {
			continue
		}
		aimAt(r, goal)
		if other == nil && r.Order().Partial {
			if near, ok := spots.Reachable(layer, at, goal); ok {
				other = sq.addConvoy(near)
			}
		}
		if other != nil {
			other.Spots = append(other.Spots, s)
		}
	}
	sq.convoys[index].Spots = staying
}
