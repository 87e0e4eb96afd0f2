package table

import (
	"cmp"
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/sensors"
)

// Bodies is where agents are and how they move. Senses, routes and steering all work on these columns in place.
type Bodies struct {
	// These are in the game's units. A position is in double precision, so that the shortest step counts anywhere.
	Position []geom.Vec
	Velocity []geom.Vec // how it has moved, whoever has moved it
	Facing   []geom.Vec
	// Motion is its size, its limits, the move that it wants and the velocity that steering has chosen, in tiles.
	Motion []avoid.Motion
	Size   []spatial.Size
	Team   []uint8
	// Profile is nil until some agent has a height, stealth or an altitude, or is wider than a tile.
	Profile []sensors.Profile
	// Helms takes memory only for those with inertia.
	Helms paged.Column[avoid.Helm]

	// Index sorts the agents by place, and Scene senses in it. Call Survey before using either.
	Index spatial.Index
	Scene sensors.Scene
	// Moved says that an agent has been warped since the host last took the positions.
	Moved bool
	// Stirred says that an agent has moved, changed its size or left since the steppers last had their tiles listed.
	Stirred atomic.Bool
	// Widest is the greatest of the surveyed radii, in the game's units.
	Widest float64

	middles []geom.Vec             // as of the last Survey; nil unless a movement has an Offset
	radii   []float32              // see SurveyForTrees
	agent   []unsafe.Pointer       // a *components.Agent; atomic, since a node may make its own while another reads its tags
	shifted paged.Column[geom.Vec] // how far the game has moved it since the last frame began
	stale   atomic.Bool            // the index is
	t       *Table
}

// Nowhere is the position of an agent that has not been placed.
func Nowhere() geom.Vec { return geom.Vec{X: math.NaN(), Y: math.NaN()} }

func (b *Bodies) resize(slots int) {
	Fit(&b.Position, slots)
	Fit(&b.Velocity, slots)
	Fit(&b.Facing, slots)
	Fit(&b.Motion, slots)
	Fit(&b.Size, slots)
	Fit(&b.Team, slots)
	Fit(&b.agent, slots)
	paged.Fit(&b.shifted, slots)
	paged.Fit(&b.Helms, slots)
	if b.Profile != nil {
		Fit(&b.Profile, slots)
	}
	if b.middles != nil {
		Fit(&b.middles, slots)
	}
	b.showScene()
}

func (b *Bodies) vacate(slot int) {
	paged.Clear(&b.t.movements, slot)
	b.Position[slot], b.Velocity[slot], b.Facing[slot] = Nowhere(), geom.Vec{}, geom.Vec{X: 1}
	b.Motion[slot], b.Size[slot], b.Team[slot] = avoid.Motion{}, spatial.Absent, 0
	b.pointTo(slot, &b.t.noAgent)
	paged.Clear(&b.shifted, slot)
	paged.Clear(&b.Helms, slot)
	if b.Profile != nil {
		b.Profile[slot] = sensors.Profile{}
	}
}

// Agent returns an agent's settings, which others may share. Do not change them.
func (b *Bodies) Agent(slot int) *components.Agent {
	return (*components.Agent)(atomic.LoadPointer(&b.agent[slot]))
}

func (b *Bodies) pointTo(slot int, a *components.Agent) {
	if b.Agent(slot) != a { // the store waits for all those before it
		atomic.StorePointer(&b.agent[slot], unsafe.Pointer(a))
	}
}

// ProfileOf returns an agent's height and stealth as of the last sync.
func (b *Bodies) ProfileOf(slot int) sensors.Profile {
	if b.Profile == nil {
		return sensors.Profile{}
	}
	return b.Profile[slot]
}

// profileFor leaves out a radius that is too small to matter, so that most games need no column.
func (b *Bodies) profileFor(a *components.Agent) sensors.Profile {
	p := sensors.Profile{Height: a.Height, Stealth: a.Stealth}
	if 2*a.Radius > b.t.Tile {
		p.Radius = a.Radius
	}
	return p
}

// show copies an agent's settings to the columns. It writes only what has changed, so that the lines stay clean.
// It returns false if it needs what only makeRoomFor can do.
func (b *Bodies) show(slot int) bool {
	a := b.Agent(slot)
	if b.Team[slot] != a.Team {
		b.Team[slot] = a.Team
	}
	if !hidden.Of(a).Resolved() {
		return false
	}
	b.measure(slot)
	profile := b.profileFor(a)
	if b.Profile == nil {
		return profile == sensors.Profile{} && (a.Detail <= components.Full || b.t.used)
	}
	profile.Altitude = b.Profile[slot].Altitude
	if b.Profile[slot] != profile {
		b.Profile[slot] = profile
	}
	return a.Detail <= components.Full || b.t.used
}

// showWhole is show, with whatever that needs. No worker may call it.
func (b *Bodies) showWhole(slot int) {
	for !b.show(slot) {
		b.makeRoomFor(b.Agent(slot))
	}
}

// makeRoomFor adds the columns that some settings need, and fills in their defaults. No worker may, since agents share both.
func (b *Bodies) makeRoomFor(a *components.Agent) {
	b.resolve(a)
	if b.Profile == nil && b.profileFor(a) != (sensors.Profile{}) {
		Fit(&b.Profile, len(b.Position))
	}
	if a.Detail > components.Full {
		b.t.useDetail()
	}
}

func (b *Bodies) resolve(a *components.Agent) {
	if !hidden.Of(a).Resolved() {
		b.fillIn(a)
	}
}

// fillIn gives some settings their defaults, which a way of moving may have its own of.
func (b *Bodies) fillIn(a *components.Agent) {
	if v := b.t.Vocabulary; a.Movement != 0 && int(a.Movement) <= len(v.Movements) {
		if own, ok := v.Movement(a.Movement).Settings.(Bulky); ok {
			radius, speed := own.Bulk(b.t.Tile)
			a.Radius = cmp.Or(a.Radius, radius)
			if !hidden.Of(a).Resolved() {
				a.Speed = cmp.Or(a.Speed, speed)
			}
		}
	}
	stopped := a.Speed == 0
	hidden.Of(a).Resolve(b.t.Tile)
	if stopped && a.Speed != 0 && b.t.TurnBased {
		a.Speed = b.t.Tile
	}
}

// resolved returns a copy of an agent's settings, with the defaults filled in even if it has been overwritten since the sync.
func (b *Bodies) resolved(slot int) components.Agent {
	a := *b.Agent(slot)
	b.fillIn(&a)
	return a
}

// measure is the part of show that no worker reads of another's agent. The settings must be resolved.
func (b *Bodies) measure(slot int) {
	t, a, m := b.t, b.Agent(slot), &b.Motion[slot]
	t.doubt(slot)
	radius, speed := positive(a.Radius), positive(a.Speed)
	if f := t.Flags[slot]; f&Aboard != 0 || f&Piloted != 0 && b.aloft(slot) {
		radius = 0
	}
	perUnit := t.PerUnit
	r, v, acceleration := float32(radius*perUnit), float32(speed*perUnit), float32(a.Acceleration)*float32(perUnit)
	if a.Turning == (components.Turning{}) {
		if m.Acceleration > 0 {
			paged.Clear(&b.Helms, slot)
		}
	} else if !(acceleration > 0) {
		acceleration = float32(math.Inf(1))
	}
	if m.Radius != r || m.Speed != v || m.Acceleration != acceleration || m.Layers != a.Layers || m.Class != a.Class || m.Priority != a.RightOfWay {
		m.Radius, m.Speed, m.Acceleration = r, v, acceleration
		m.Layers, m.Class, m.Priority = a.Layers, a.Class, a.RightOfWay
	}
	if size := spatial.SizeOf(r); b.Size[slot] != size && t.IDs[slot] != 0 {
		b.Size[slot] = size
		b.Outdate()
	}
	if tier := paged.Peek(&t.Tiers, slot); tier != nil && tier.pinned != a.Detail {
		tier.pinned = a.Detail
	}
}

// Bulk returns an agent's radius and top speed in the game's units, with the defaults filled in.
func (b *Bodies) Bulk(slot int) (radius, speed float64) {
	a := b.Agent(slot)
	radius, speed = a.Radius, a.Speed
	if !hidden.Of(a).Resolved() {
		filled := b.resolved(slot)
		radius, speed = filled.Radius, filled.Speed
	}
	return positive(radius), positive(speed)
}

// positive gives 0 for a NaN or a negative number.
func positive(v float64) float64 {
	if v > 0 {
		return v
	}
	return 0
}

// Radius returns that of an agent's body, or 0 if it is gone.
func (b *Bodies) Radius(e Entity) (radius float64) {
	if b.t.Alive(e) {
		radius, _ = b.Bulk(e.Slot())
	}
	return radius
}

// Body returns a living agent as steering behaviours see it.
func (b *Bodies) Body(e Entity) group.Body {
	radius, speed := b.Bulk(e.Slot())
	return group.Body{Position: b.Position[e.Slot()], Velocity: b.Velocity[e.Slot()], Radius: radius, Speed: speed}
}

// Locate returns where an agent is, or false if it is gone.
func (b *Bodies) Locate(e Entity) (geom.Vec, bool) {
	if !b.t.Alive(e) {
		return geom.Vec{}, false
	}
	return b.Position[e.Slot()], true
}

// Place is the game saying where an agent is.
func (b *Bodies) Place(e Entity, at geom.Vec) {
	t, slot := b.t, e.Slot()
	if !t.Alive(e) || at == b.Position[slot] {
		return
	}
	if shift := at.Sub(b.Position[slot]); shift.IsFinite() {
		paged.Fill(&b.shifted)
		*paged.At(&b.shifted, slot) = paged.At(&b.shifted, slot).Add(shift)
	} else {
		t.Flags[slot] |= Teleported
	}
	b.Position[slot] = at
	b.Outdate()
	t.Flags[slot] |= Placed
}

// TakeShift returns how far the game has moved an agent, which is NaN if from nowhere, and counts afresh.
func (b *Bodies) TakeShift(slot int) geom.Vec {
	shift := b.shiftOf(slot)
	paged.Clear(&b.shifted, slot)
	b.t.Flags[slot] &^= Placed | Teleported
	return shift
}

func (b *Bodies) shiftOf(slot int) geom.Vec {
	if b.t.Flags[slot]&Teleported != 0 {
		return Nowhere()
	}
	return paged.Get(&b.shifted, slot)
}

// SetVelocity says how fast something other than steering moves an agent.
func (b *Bodies) SetVelocity(slot int, v geom.Vec) {
	b.Velocity[slot], b.Motion[slot].Velocity = v, avoid.Narrow(v.Scale(b.t.PerUnit))
	b.t.showAnswer(slot)
}

// Turn faces an agent along a vector, and reports whether that has a direction.
func (b *Bodies) Turn(slot int, direction geom.Vec) bool {
	unit := direction.Unit()
	if unit == (geom.Vec{}) {
		return false
	}
	b.Facing[slot] = unit
	return true
}

// Face turns an agent to its Aim, or else the way that it is heading.
func (b *Bodies) Face(slot int, heading geom.Vec) {
	t, f := b.t, b.t.Flags[slot]
	aims := f&OwnsIntent != 0 && t.Intent(slot).Aim != geom.Vec{} && b.Turn(slot, t.Intent(slot).Aim)
	if aims != (f&Aiming != 0) {
		t.Flags[slot] ^= Aiming
	}
	if !aims && f&HostFaces == 0 && heading != (geom.Vec{}) {
		b.Turn(slot, heading)
	}
}

// SetAboard puts an agent on a vehicle, where it has no body, or takes it off.
func (b *Bodies) SetAboard(slot int, aboard bool) {
	b.t.Flags[slot].Set(Aboard, aboard)
	b.Motion[slot].Memory = avoid.Memory{}
	b.t.showAnswer(slot)
	b.resolve(b.Agent(slot))
	b.measure(slot)
	b.Outdate()
}
