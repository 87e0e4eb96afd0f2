package table

import (
	"errors"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
)

// CodeClock saves or restores the clock, the counters and the vacant slots.
func (t *Table) CodeClock(c *wire.Coder) {
	wire.Int(c, &t.Number)
	wire.Floats(c, &t.Seconds, &t.Delta, &t.Unseen)
	for i := range t.Counters.list() {
		wire.Int(c, &t.Counters.list()[i])
	}
	wire.Int(c, &t.serial)
	for _, slots := range [...]*[]int32{&t.limbo, &t.free} {
		wire.Resize(c, slots)
		for i := range *slots {
			wire.Int(c, &(*slots)[i])
		}
	}
	if c.Reading() {
		t.Now = clock.Seconds(t.Seconds)
		t.Outdate()
	}
}

// CodeWorld saves or restores the rest that belongs to no agent and no system. It follows the agents.
func (t *Table) CodeWorld(c *wire.Coder) {
	wire.Vecs(c, &t.focus)
	if len(t.focus) > MaxFocus {
		c.Fail(errors.New("the saved focus has too many points"))
	}
	t.Scene.Relations.Code(c)
	t.codeOccupancy(c)
	if !c.Reading() {
		return
	}
	if len(t.focus) > 0 || t.needsDetail.Swap(false) {
		t.useDetail()
	}
	if t.needsRoom.Swap(false) {
		for e := range t.All {
			t.makeRoomFor(t.Agent(e.Slot()))
		}
		for e := range t.All {
			t.show(e.Slot())
		}
	}
}

// Fetch prefetches what an image has of an agent outside the columns.
func (t *Table) Fetch(slot int) {
	if b := t.Bound(slot); b.Agent != nil {
		prefetch.Each(&[...]unsafe.Pointer{unsafe.Pointer(b.Agent), unsafe.Pointer(b.Intent)})
	}
	if settings := t.Settings[slot]; settings != nil {
		prefetch.Value(settings)
	}
	if board := t.Board[slot]; board != nil {
		prefetch.Value(board)
	}
	if memory := t.MemoryOf(slot); memory != nil {
		prefetch.Slice(memory.Records())
	}
	if cursor := t.Cursor(slot); cursor != nil {
		cursor.Prefetch()
	}
	if r := t.Route(slot); r != nil {
		r.Prefetch()
	}
}

// CodeAgent saves or restores the table's own part of an agent. last is the slot that was coded before it, or -1.
// The bytes do not depend on which of its components have been made.
func (t *Table) CodeAgent(c *wire.Coder, slot, last int) {
	const own = OwnsIntent | HasCursor | HasRoute | HasMemory | HasBuffer // these follow from its parts
	flags := t.Flags[slot] &^ own
	wire.Int(c, &flags)
	m := &t.Motion[slot]
	c.Vec(&t.Position[slot])
	c.Vec(&t.Velocity[slot])
	c.Vec(&t.Facing[slot])
	wire.Plain(c, &m.Velocity)
	m.Code(c)
	c.Word((*uint64)(&t.Rand[slot]))
	var shift geom.Vec
	if flags&Placed != 0 {
		shift = paged.Get(&t.shifted, slot)
		c.Vec(&shift)
	}
	was := t.Flags[slot]
	if c.Reading() {
		t.Flags[slot] = t.Flags[slot]&own | flags&^own
		paged.Put(&t.shifted, slot, shift)
	}
	t.codeTier(c, slot)
	t.codeSettings(c, slot, last, was)
	t.codeHelm(c, slot)
	if t.hasIntent(slot) {
		t.codeIntent(c, slot)
	}
	if board := t.Board[slot]; board != nil {
		boards.Code(board, c)
		joined := paged.Get(&t.joined, slot)
		wire.Int(c, &joined)
		if joined != paged.Get(&t.joined, slot) {
			paged.Put(&t.joined, slot, joined)
			t.touch(slot)
		}
	}
}

func (t *Table) codeTier(c *wire.Coder, slot int) {
	tier := paged.Get(&t.Tiers, slot)
	used := tier != Tier{pinned: tier.pinned}
	c.Bool(&used)
	if used {
		wire.Int(c, &tier.PutOff)
		wire.Singles(c, &tier.Glide, &tier.grace)
		c.Bool(&tier.eager)
		wire.Bytes(c, &tier.jostled)
	} else {
		tier = Tier{pinned: tier.pinned}
	}
	if c.Reading() {
		paged.Put(&t.Tiers, slot, tier)
		if !t.used && (used || t.Flags[slot]&(Reduced|Resting|Hasty) != 0) {
			t.needsDetail.Store(true)
		}
	}
}

// codeSettings spends a byte on an agent whose settings are those of the last. Most are.
// was is its flags from before a restore.
func (t *Table) codeSettings(c *wire.Coder, slot, last int, was Flags) {
	a := t.Agent(slot)
	same := last >= 0 && (a == t.Agent(last) || *a == *t.Agent(last))
	c.Bool(&same)
	if same && last >= 0 {
		a = t.Agent(last)
	} else {
		own := t.resolved(slot)
		a = &own
		CodeSettings(c, a)
	}
	if c.Reading() {
		if int(a.Movement) > len(t.Vocabulary.Movements) || a.Movement != 0 && t.Flags[slot]&Piloted == 0 {
			c.Fail(errors.New("a saved agent's movement is unknown"))
			t.Flags[slot] &^= Piloted
			return
		}
		paged.Put(&t.movements, slot, a.Movement)
		if *t.Agent(slot) == *a && (t.Flags[slot]^was)&(Aboard|Piloted|GameMoves) == 0 {
			return
		}
		t.setAgent(slot, a, last)
		if !t.show(slot) {
			t.needsRoom.Store(true)
		}
		t.touch(slot)
	}
}

// CodeSettings saves or restores an Agent's fields.
func CodeSettings(c *wire.Coder, a *components.Agent) {
	wire.Floats(c, &a.Radius, &a.Speed, &a.Acceleration, &a.Height, &a.Stealth)
	hidden.Of(&a.Tags).Code(c)
	wire.Int(c, &a.Layers)
	wire.Int(c, &a.RightOfWay)
	wire.Bytes(c, (*uint8)(&a.Class), &a.Team, (*uint8)(&a.Detail), (*uint8)(&a.Movement))
	wire.Int(c, &a.Priority)
	c.Bool(&a.GameMoves)
	c.Bool(&a.HoldPosition)
	codeTurning(c, &a.Turning)
}

// setAgent overwrites an agent's settings. It shares those of another slot if they are the same; that may be -1.
func (t *Table) setAgent(slot int, a *components.Agent, other int) {
	switch own := t.Bound(slot).Agent; {
	case t.Agent(slot) == a || *t.Agent(slot) == *a:
	case own != nil:
		*own = *a
	case other >= 0 && t.Bound(other).Agent == nil && *t.Agent(other) == *a:
		t.pointTo(slot, t.Agent(other))
	default:
		shared := *a
		t.pointTo(slot, &shared)
	}
}

// codeIntent spends 9 bytes on an Intent that holds only what the Motion can.
func (t *Table) codeIntent(c *wire.Coder, slot int) {
	move, plain := t.Motion[slot].Move, true
	own, answer := t.Flags[slot]&OwnsIntent != 0, t.Answer(slot)
	if own && !c.Reading() {
		p := paged.At(&t.pads, slot)
		in := p.intent
		move = avoid.Narrow(in.Move)
		plain = in.Move == avoid.Widen(move) && in.Move == p.wrote && in.Velocity == answer && in.Aim == geom.Vec{} && in.Buttons|p.held == 0
	}
	c.Bool(&plain)
	if !plain {
		t.codeWholeIntent(c, slot)
		return
	}
	wire.Plain(c, &move)
	if c.Reading() {
		t.setIntent(slot, components.Intent{Move: avoid.Widen(move), Velocity: answer}, pad{wrote: avoid.Widen(move)})
	}
}

func (t *Table) codeWholeIntent(c *wire.Coder, slot int) {
	in, p := t.IntentOf(slot), paged.Get(&t.pads, slot)
	wire.Floats(c, &in.Move.X, &in.Move.Y, &in.Aim.X, &in.Aim.Y, &in.Velocity.X, &in.Velocity.Y, &p.wrote.X, &p.wrote.Y)
	wire.Int(c, &in.Buttons)
	wire.Int(c, &p.held)
	if c.Reading() {
		t.setIntent(slot, in, p)
	}
}
