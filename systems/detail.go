package systems

import (
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/crowd"
)

const (
	// maxFocus is the most points that [AI.SetFocus] takes.
	maxFocus = 256
	// reviewEvery is the frames between looks at an agent's distance from the focus.
	reviewEvery = 8
	// patchSide is the side in tiles of a patch, whose agents take their turns together and so avoid each other mutually.
	patchSide = 64
)

// tier is an agent's level of detail.
type tier struct {
	glide float32 // the seconds for which its velocity is still known to be safe
	grace float32 // the seconds for which it stays at full detail
	eager bool    // its tree's last tick asked for the very next frame
	// jostled is above 0 in a frame in which the game has moved or paced it. No velocity can then be kept.
	jostled uint8
	// pinned and speed follow from its Agent. The speed is in tiles.
	pinned components.Detail
	speed  float32
}

func (t *tier) code(c *wire.Coder) {
	wire.Flags(c, &t.eager)
	wire.Bytes(c, &t.jostled)
	wire.Singles(c, &t.glide, &t.grace)
}

// detail sets the agents' levels, and says whose turn it is.
type detail struct {
	DetailConfig
	ai    *AI
	focus []geom.Vec
	// used is false until any agent could be reduced. It only spares work, so it is not saved.
	used, found atomic.Bool
	anyReduced  bool // in this frame

	// By level: the frames and the seconds between turns, which are 0 if every frame is one; and the other periods.
	every         [8]int
	strides       [8]float64
	looks, thinks [8]clock.Time

	visit func(worker, lo, hi int)
}

func (d *detail) init(ai *AI) {
	d.DetailConfig, d.ai, d.visit = ai.config.Detail, ai, d.reviewSlots
	for i, l := range d.Levels {
		d.looks[i+1], d.thinks[i+1] = max(clock.Seconds(l.Look), 1), max(clock.Seconds(l.Think), 1)
	}
}

// SetFocus sets the points of interest, such as the players, from which [Config.Detail] measures. Call it whenever they
// move. With none, all agents are at full detail. It panics beyond 256 points.
func (ai *AI) SetFocus(points ...geom.Vec) {
	if len(points) > maxFocus {
		panic(fmt.Sprintf("noumiso: SetFocus takes up to %d points, not %d; set each Agent's Detail instead", maxFocus, len(points)))
	}
	if ai.detail.focus = append(ai.detail.focus[:0], points...); len(points) > 0 {
		ai.detail.used.Store(true)
	}
}

// Detail returns an agent's level of detail, or 0 if it is gone.
func (ai *AI) Detail(e Entity) components.Detail {
	if !ai.table.Alive(e) {
		return 0
	}
	return components.Full + components.Detail(ai.table.flags[e.Slot()].level())
}

func (d *detail) review() {
	if !d.used.Load() {
		return
	}
	for i, l := range d.Levels {
		d.every[i+1], d.strides[i+1] = 0, 0
		if every := int(min(l.Avoid/d.ai.dt+1e-6, 1<<20)); every > 1 {
			d.every[i+1], d.strides[i+1] = every, float64(every)*d.ai.dt
		}
	}
	d.ai.each(d.visit)
	d.anyReduced = d.found.Swap(false)
}

func (d *detail) reviewSlots(_, lo, hi int) {
	t, frame, dt, found := &d.ai.table, d.ai.frame, float32(d.ai.dt), flags(0)
	for slot := lo; slot < hi; slot++ {
		tier := &t.tiers[slot]
		if tier.grace > 0 {
			tier.grace = max(tier.grace-dt, 0)
		} else if (frame+slot>>4)%reviewEvery == 0 && t.ids[slot] != 0 {
			d.setLevel(slot, d.levelOf(slot))
		}
		// An agent's level and turn could not be predicted, so nothing here branches on them.
		f := t.flags[slot] &^ (resting | hasty)
		every := d.every[f.level()]
		reduced := when(every != 0, ^flags(0))
		tier.glide = math.Float32frombits(math.Float32bits(tier.glide) & uint32(reduced))
		if tier.jostled >>= 1; tier.jostled > 0 || d.outruns(tier, f.level()) {
			f |= hasty & reduced
		}
		if f&steered == 0 && every != 0 && (frame+slot>>4)%every != 0 {
			f |= resting
		}
		t.flags[slot], found = f|when(tier.glide > 0.99*dt, resting), found|reduced
	}
	if found != 0 {
		d.found.Store(true)
	}
}

func when(holds bool, f flags) flags {
	if holds {
		return f
	}
	return 0
}

// glide returns for how long an agent that has just taken a turn is to keep its velocity: until its patch's next turn.
func (d *detail) glide(level int, at crowd.Vec) float32 {
	patch := 0
	if at.X >= 0 && at.Y >= 0 && at.X+at.Y < 2*nav.MaxSide {
		patch = int(at.X)/patchSide + int(at.Y)/patchSide*3
	}
	every := d.every[level]
	return float32(float64(every-(d.ai.frame+patch)%every) * d.ai.dt)
}

func (d *detail) levelOf(slot int) (level int) {
	t := &d.ai.table
	if pinned := t.tiers[slot].pinned; pinned != 0 {
		return min(int(pinned-components.Full), len(d.Levels))
	}
	if len(d.focus) == 0 {
		return 0
	}
	nearest := math.Inf(1)
	for _, p := range d.focus {
		if gap := p.Sub(t.position[slot]).LenSq(); gap < nearest {
			nearest = gap
		}
	}
	for level < len(d.Levels) && nearest > d.Levels[level].Beyond*d.Levels[level].Beyond {
		level++
	}
	return level
}

// setLevel does at once what a coarser level had put off.
func (d *detail) setLevel(slot int, level int) {
	t, now := &d.ai.table, d.ai.now
	tier := &t.tiers[slot]
	if level == t.flags[slot].level() {
		return
	}
	if r := &t.rows[slot]; level < t.flags[slot].level() {
		if r.putOff != 0 {
			t.wake.At[slot] = 0
		}
		if t.serveAt[slot] != clock.Never {
			t.serveAt[slot] = min(t.serveAt[slot], now)
		}
		if r.memory != nil {
			r.watch.lookAt, t.lookAt[slot] = min(r.watch.lookAt, now), min(t.lookAt[slot], now)
		}
	}
	t.flags[slot], tier.glide, tier.eager = t.flags[slot]&(1<<levelShift-1)|flags(level)<<levelShift, 0, false
}

// promote brings an agent to full detail in this very frame.
func (d *detail) promote(slot int) {
	if t := &d.ai.table; t.flags[slot].level() > 0 || t.tiers[slot].grace > 0 || len(d.focus) > 0 {
		d.setLevel(slot, 0)
		t.tiers[slot].grace, t.flags[slot] = float32(d.Hold), t.flags[slot]&^resting
	}
}

// noticeEdits gives a turn to one who might otherwise glide into a new wall.
func (d *detail) noticeEdits(slot int, since uint64) {
	t, grid := &d.ai.table, d.ai.config.Grid
	b, at := &t.build[slot], grid.TileAt(t.position[slot])
	reach := 1 + int(min((b.radius+float64(b.speed*float64(t.tiers[slot].glide)))/t.tile, 32))
	around := nav.Area{Min: nav.Tile{X: at.X - reach, Y: at.Y - reach}, Max: nav.Tile{X: at.X + reach, Y: at.Y + reach}}
	if grid.Layer(nav.Mover{Class: b.class}).Changed(around, since) {
		t.rouse(slot)
	}
}

// rouse gives an agent a turn at steering in this frame.
func (t *Table) rouse(slot int) {
	t.tiers[slot].glide, t.flags[slot] = 0, t.flags[slot]&^resting
}

// outruns reports whether an agent would cover more than a tile between the turns of a level, and so overshoot corners.
func (d *detail) outruns(t *tier, level int) bool { return d.strides[level]*float64(t.speed) > 1 }

// gait returns the level at which an agent steers, which is 0 if it does so in every frame.
func (d *detail) gait(slot int) int {
	t := &d.ai.table
	level := t.flags[slot].level()
	if t.flags[slot]&hasty != 0 {
		for tier := &t.tiers[slot]; level > 0 && (tier.jostled > 0 || d.outruns(tier, level)); {
			level--
		}
	}
	if d.strides[level] == 0 {
		return 0
	}
	return level
}

// stride returns the time that an agent's next move is for.
func (d *detail) stride(slot int) float64 {
	if stride := d.strides[d.gait(slot)]; stride > 0 {
		return stride
	}
	return d.ai.dt
}

// nextTurn returns when an agent's next turn comes, of those a period apart, or 0 without a period.
// The golden ratio spreads the agents evenly over it.
func (d *detail) nextTurn(e Entity, period clock.Time) clock.Time {
	if period == 0 {
		return 0
	}
	now := d.ai.now
	return now.Add(period - (now+period*clock.Time(e.Serial()*0x9e37%(1<<16))>>16)%period)
}

func (d *detail) nextLook(e Entity) clock.Time {
	return d.nextTurn(e, d.looks[d.ai.table.flags[e.Slot()].level()])
}

func (d *detail) nextThought(e Entity) clock.Time {
	return d.nextTurn(e, d.thinks[d.ai.table.flags[e.Slot()].level()])
}

// putOff slows a tree that asks for every frame. It may have one more at once, as one that has just finished needs.
func (d *detail) putOff(e Entity) {
	t, slot := &d.ai.table, e.Slot()
	eager := t.wake.At[slot] <= d.ai.now
	if eager && t.tiers[slot].eager {
		t.wake.At[slot], t.rows[slot].putOff = d.nextThought(e), d.ai.now
	}
	t.tiers[slot].eager = eager
}

func (d *detail) code(c *wire.Coder) {
	if wire.Vecs(c, &d.focus); len(d.focus) > maxFocus {
		c.Fail(errors.New("the saved focus has too many points"))
	}
	if c.Reading() {
		d.used.Store(true)
	}
}
