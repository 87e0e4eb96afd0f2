package table

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/paged"
)

const (
	// MaxFocus is the most points of interest.
	MaxFocus = 256
	// MaxLevels is the most levels below full detail.
	MaxLevels = 4

	// reviewEvery is the frames between looks at an agent's distance from the focus.
	reviewEvery = 8
)

// DetailLevel is one that systems.DetailLevel documents, with its defaults filled in.
type DetailLevel struct{ Beyond, Avoid, Look, Think float64 }

// Detail sets the agents' levels of detail, and says whose turn it is. Levels count from 0 for full.
type Detail struct {
	Levels      []DetailLevel
	Loud, Grace float64 // a noise this loud brings an agent to full detail for so many seconds

	// Tiers takes no memory until any agent could be reduced.
	Tiers paged.Column[Tier]
	// By level: the frames and the seconds between turns at steering, which are 0 if every frame is one.
	Every   [8]int
	Strides [8]float64

	looks, thinks [8]clock.Time // the other periods
	focus         []geom.Vec
	used          bool // it only spares work, so it is not saved
	review        func(worker, lo, hi int)
	t             *Table
}

// Tier is what an agent's level has put off.
type Tier struct {
	// PutOff is when its tree was last ticked, if the next tick has been put off.
	PutOff clock.Time
	// Glide is the seconds for which its velocity is still known to be safe.
	Glide float32
	grace float32 // the seconds for which it stays at full detail
	eager bool    // its tree's last tick asked for the very next frame
	// jostled counts down the frames in which no velocity can be kept, because the game has moved it or it is in a jam.
	jostled uint8
	pinned  components.Detail // as in its Agent
}

// SetLevels is called once.
func (d *Detail) SetLevels(levels []DetailLevel, loud, grace float64) {
	d.Levels, d.Loud, d.Grace, d.review = levels, loud, grace, d.reviewSlots
	for i, l := range levels {
		d.looks[i+1], d.thinks[i+1] = max(clock.Seconds(l.Look), 1), max(clock.Seconds(l.Think), 1)
	}
}

// SetFocus sets the points from which the levels are measured.
func (d *Detail) SetFocus(points []geom.Vec) {
	d.focus = append(d.focus[:0], points...)
	if len(points) > 0 {
		d.useDetail()
	}
}

func (d *Detail) useDetail() {
	if d.used {
		return
	}
	d.used = true
	paged.Fill(&d.Tiers)
	for slot := range d.t.IDs {
		paged.At(&d.Tiers, slot).pinned = d.t.Agent(slot).Detail
	}
}

// Review sets the levels of some agents, and says of all whether they rest in this frame.
func (d *Detail) Review() {
	if !d.used {
		return
	}
	dt := d.t.Delta
	for i, l := range d.Levels {
		d.Every[i+1], d.Strides[i+1] = 0, 0
		if every := int(min(l.Avoid/dt+1e-6, 1<<20)); every > 1 {
			d.Every[i+1], d.Strides[i+1] = every, float64(every)*dt
		}
	}
	d.t.Each(d.review)
}

func (d *Detail) reviewSlots(_, lo, hi int) {
	t, frame, dt := d.t, d.t.Number, float32(d.t.Delta)
	for slot := lo; slot < hi; slot++ {
		tier := paged.At(&d.Tiers, slot)
		if tier.grace > 0 {
			tier.grace = max(tier.grace-dt, 0)
		} else if (frame+slot>>4)%reviewEvery == 0 && t.IDs[slot] != 0 {
			d.setLevel(slot, d.levelOf(slot))
		}
		// An agent's level and turn could not be predicted, so nothing here branches on them.
		f := t.Flags[slot] &^ (Resting | Hasty)
		every := d.Every[f.Level()]
		reduced := When(every != 0, ^Flags(0))
		tier.Glide = math.Float32frombits(math.Float32bits(tier.Glide) & uint32(reduced))
		if m := &t.Motion[slot]; m.Speed == 0 && m.Velocity != (avoid.Vec{}) { // it has just been stopped
			tier.Glide = 0
		}
		tier.jostled -= min(tier.jostled, 1)
		if tier.jostled > 0 || d.outruns(slot, f.Level()) {
			f |= Hasty & reduced
		}
		if f&Steered == 0 && every != 0 && (frame+slot>>4)%every != 0 {
			f |= Resting
		}
		t.Flags[slot] = f | When(tier.Glide > 0.99*dt, Resting)
	}
}

func (d *Detail) levelOf(slot int) (level int) {
	if pinned := paged.At(&d.Tiers, slot).pinned; pinned != 0 {
		return min(int(pinned-components.Full), len(d.Levels))
	}
	if len(d.focus) == 0 {
		return 0
	}
	nearest := math.Inf(1)
	for _, p := range d.focus {
		if gap := p.Sub(d.t.Position[slot]).LenSq(); gap < nearest {
			nearest = gap
		}
	}
	for level < len(d.Levels) && nearest > d.Levels[level].Beyond*d.Levels[level].Beyond {
		level++
	}
	return level
}

// setLevel does at once what a coarser level had put off.
func (d *Detail) setLevel(slot, level int) {
	t, tier, was := d.t, paged.At(&d.Tiers, slot), d.t.Flags[slot].Level()
	if level == was {
		return
	}
	if level < was {
		if tier.PutOff != 0 {
			t.Wake.At[slot] = 0
		}
		if t.ServeAt[slot] != clock.Never {
			t.ServeAt[slot] = min(t.ServeAt[slot], t.Now)
		}
		if t.MemoryOf(slot) != nil {
			t.SetLook(slot, min(t.LookAt[slot], t.Now), min(t.LookDue(slot), t.Now))
		}
	}
	t.Flags[slot] = t.Flags[slot]&^Reduced | Flags(level)<<levelShift
	tier.Glide, tier.eager = 0, false
}

// Promote brings an agent to full detail in this very frame.
func (d *Detail) Promote(slot int) {
	if d.t.Flags[slot]&Reduced != 0 || paged.Get(&d.Tiers, slot).grace > 0 || len(d.focus) > 0 {
		d.setLevel(slot, 0)
		paged.At(&d.Tiers, slot).grace = float32(d.Grace)
		d.t.Flags[slot] &^= Resting
	}
}

// Rouse gives an agent a turn at steering in this frame.
func (d *Detail) Rouse(slot int) {
	if tier := paged.Peek(&d.Tiers, slot); tier != nil {
		tier.Glide = 0
	}
	d.t.Flags[slot] &^= Resting
}

// Jostle notes that the game has moved an agent that steers. Its velocity was safe only from where it stood.
func (d *Detail) Jostle(slot int) {
	f, tier := d.t.Flags[slot], paged.Peek(&d.Tiers, slot)
	if tier == nil || f&GameMoves != 0 {
		return
	}
	tier.Glide = 0
	if f&Steered != 0 && f&Reduced != 0 {
		tier.jostled = max(tier.jostled, 2) // the review that follows takes one
	}
}

// Hasten has a reduced agent steer in every frame for a while. One that is in a jam would miss the gaps as they open.
func (d *Detail) Hasten(slot int) {
	const seconds = 0.75
	if d.t.Flags[slot]&Reduced != 0 {
		paged.At(&d.Tiers, slot).jostled = uint8(min(seconds/d.t.Delta, 254)) + 1
	}
}

// outruns reports whether an agent would cover more than a tile between the turns of a level, and so overshoot corners.
func (d *Detail) outruns(slot, level int) bool {
	return d.Strides[level]*float64(d.t.Motion[slot].Speed) > 1
}

// Gait returns the level at which an agent steers, which is 0 if it does so in every frame.
func (d *Detail) Gait(slot int) int {
	f := d.t.Flags[slot]
	level := f.Level()
	for f&Hasty != 0 && level > 0 && (paged.At(&d.Tiers, slot).jostled > 0 || d.outruns(slot, level)) {
		level--
	}
	if d.Strides[level] == 0 {
		return 0
	}
	return level
}

// Stride returns the time that an agent's next move is for.
func (d *Detail) Stride(slot int) float64 {
	if d.t.Flags[slot]&(Reduced|Unsliced) == 0 {
		return d.t.Slice
	}
	return d.unusualStride(slot)
}

func (d *Detail) unusualStride(slot int) float64 {
	if d.t.Flags[slot]&Unsliced != 0 {
		return cmp.Or(d.Strides[d.Gait(slot)], d.t.Delta)
	}
	return cmp.Or(d.Strides[d.Gait(slot)], d.t.Slice)
}

// nextTurn returns when an agent's next turn comes, of those a period apart, or 0 without a period.
func (d *Detail) nextTurn(e Entity, period clock.Time) clock.Time {
	if period == 0 {
		return 0
	}
	now := d.t.Now
	return now.Add(period - (now+Phase(e, period))%period)
}

// NextLook returns the earliest time at which an agent's level lets it look again.
func (d *Detail) NextLook(e Entity) clock.Time {
	return d.nextTurn(e, d.looks[d.t.Flags[e.Slot()].Level()])
}

// NextThought is NextLook for its services and its tree.
func (d *Detail) NextThought(e Entity) clock.Time {
	return d.nextTurn(e, d.thinks[d.t.Flags[e.Slot()].Level()])
}

// Throttle slows a reduced tree that asks for every frame. It may have one more at once, as one that has just finished needs.
func (d *Detail) Throttle(e Entity) {
	t, tier := d.t, paged.At(&d.Tiers, e.Slot())
	eager := t.Wake.At[e.Slot()] <= t.Now
	if eager && tier.eager {
		t.Wake.At[e.Slot()], tier.PutOff = d.NextThought(e), t.Now
	}
	tier.eager = eager
}

// InUse reports whether any agent could be reduced, so that all have Tiers.
func (d *Detail) InUse() bool { return d.used }

// golden is the golden ratio's share of 1<<16. Its multiples spread evenly.
const golden = 0x9e37

// BeatOf returns the beat of a slot's turns, which is zero for the first slots.
//
// Beyond those, neighbours in the table have their turns together. A frame then visits runs of slots, which the
// processor reads ahead in, rather than every sixth or so.
func BeatOf(slot int) clock.Beat {
	const first, run = 1024, 64
	if slot < first {
		return 0
	}
	return clock.Beat(uint(slot) / run * golden)
}

// Phase returns when in a period an agent has its turn.
func Phase(e Entity, period clock.Time) clock.Time {
	return cmp.Or(BeatOf(e.Slot()), clock.Beat(e.Serial()*golden)).In(period)
}

// FirstTurn returns when a new agent has the first of its turns, which are a period apart.
func FirstTurn(e Entity, now, period clock.Time) clock.Time {
	if beat := BeatOf(e.Slot()); beat != 0 {
		return beat.Next(now, period)
	}
	return now.Add(Phase(e, period))
}
