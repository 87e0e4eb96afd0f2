package table

import (
	"bytes"
	"errors"
	"slices"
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
	hidden.Of(&t.Scene.Relations).Code(c)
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

// CodeAgents saves or restores the table's own part of some agents. The bytes do not depend on which of their components
// have been made.
func (t *Table) CodeAgents(c *wire.Coder, b *Batch) {
	was := b.flags[:len(b.Slots)]
	t.codeFlags(c, b, was)
	wire.VecColumn(c, t.Position, b.Slots)
	wire.VecColumn(c, t.Velocity, b.Slots)
	wire.VecColumn(c, t.Facing, b.Slots)
	wire.Column(c, t.Rand, b.Slots)
	CodeSparse(c, b, &t.shifted, (*wire.Coder).Vec)
	CodeSparse(c, b, &t.joined, wire.Plain[int16])
	t.codeTiers(c, b)
	for i, s := range b.Slots {
		slot := int(s)
		t.prefetchBody(b.Ahead(i))
		m := &t.Motion[slot]
		wire.Plain(c, &m.Velocity)
		m.Code(c)
		t.codeSettings(c, b, slot, was[i])
		t.codeHelm(c, slot)
		if t.hasIntent(slot) {
			t.codeIntent(c, slot)
		}
		if board := t.Board[slot]; board != nil {
			boards.Code(board, c)
		}
		if c.Reading() && t.Vocabulary.Schema.Shares() && t.changesTeam(slot) {
			t.touch(slot)
		}
	}
}

// prefetchBody asks for the components that CodeAgents reads, which lie anywhere.
func (t *Table) prefetchBody(slot int) {
	lines := [5]unsafe.Pointer{unsafe.Pointer(t.Agent(slot))}
	if t.Flags[slot]&OwnsIntent != 0 {
		lines[1] = unsafe.Pointer(t.Intent(slot))
	}
	if board := unsafe.Pointer(t.Board[slot]); board != nil {
		lines[2], lines[3], lines[4] = board, unsafe.Add(board, prefetch.Line), unsafe.Add(board, 2*prefetch.Line)
	}
	prefetch.Each(&lines)
}

// codeFlags leaves the flags from before a restore in was.
func (t *Table) codeFlags(c *wire.Coder, b *Batch, was []Flags) {
	const own = OwnsIntent | HasCursor | HasRoute | HasMemory | HasBuffer // these follow from its parts
	for i, slot := range b.Slots {
		was[i] = t.Flags[slot] &^ own
	}
	wire.Plains(c, was)
	if !c.Reading() {
		return
	}
	var all Flags
	for i, slot := range b.Slots {
		all |= was[i]
		was[i], t.Flags[slot] = t.Flags[slot], t.Flags[slot]&own|was[i]&^own
	}
	if !t.used && all&(Reduced|Resting|Hasty) != 0 {
		t.needsDetail.Store(true)
	}
}

// codeTiers spends one byte on a batch in which nobody has put anything off.
func (t *Table) codeTiers(c *wire.Coder, b *Batch) {
	made := paged.Peek(&t.Tiers, int(b.Slots[0])) != nil
	used := made && slices.ContainsFunc(b.Slots, func(slot int32) bool { return paged.At(&t.Tiers, int(slot)).used() })
	was := used
	c.Bool(&used)
	if !used && !was {
		return
	}
	for _, slot := range b.Slots {
		tier := paged.Get(&t.Tiers, int(slot))
		if used {
			wire.Int(c, &tier.PutOff)
			wire.Singles(c, &tier.Glide, &tier.grace)
			c.Bool(&tier.eager)
			wire.Plain(c, &tier.jostled)
		} else {
			tier = Tier{pinned: tier.pinned}
		}
		paged.Put(&t.Tiers, int(slot), tier)
	}
	if used && !t.used && c.Reading() {
		t.needsDetail.Store(true)
	}
}

func (t *Tier) used() bool { return *t != Tier{pinned: t.pinned} }

// codeSettings takes the agent's flags from before a restore.
func (t *Table) codeSettings(c *wire.Coder, b *Batch, slot int, was Flags) {
	var found uint8
	if !c.Reading() {
		found = b.Agents.Find(slot, t.sameAgent)
	}
	if other := b.Agents.Code(c, slot, found); other < 0 {
		own := t.resolved(slot)
		CodeSettings(c, &own)
		if c.Reading() {
			t.restoreSettings(c, slot, &own, -1, was)
		}
	} else if c.Reading() {
		t.restoreSettings(c, slot, t.Agent(other), other, was)
	}
}

func (t *Table) sameAgent(slot, other int) bool { return sameBits(t.Agent(slot), t.Agent(other)) }

// sameBits is much quicker than ==.
func sameBits(a, b *components.Agent) bool { return a == b || bytes.Equal(bytesOf(a), bytesOf(b)) }

// restoreSettings takes the slot that has them already, or -1.
func (t *Table) restoreSettings(c *wire.Coder, slot int, a *components.Agent, other int, was Flags) {
	if int(a.Movement) > len(t.Vocabulary.Movements) || a.Movement != 0 && t.Flags[slot]&Piloted == 0 {
		c.Fail(errors.New("a saved agent's movement is unknown"))
		t.Flags[slot] &^= Piloted
		return
	}
	paged.Put(&t.movements, slot, a.Movement)
	if sameBits(t.Agent(slot), a) && (t.Flags[slot]^was)&(Aboard|Piloted|GameMoves) == 0 {
		return
	}
	t.setAgent(slot, a, other)
	if !t.show(slot) {
		t.needsRoom.Store(true)
	}
	t.touch(slot)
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
	case sameBits(t.Agent(slot), a):
	case own != nil:
		*own = *a
	case other >= 0 && t.Bound(other).Agent == nil && sameBits(t.Agent(other), a):
		t.pointTo(slot, t.Agent(other))
	default:
		shared := *a
		t.pointTo(slot, &shared)
	}
}

// codeIntent spends 17 bytes on an Intent that holds only Buttons and what the Motion can.
func (t *Table) codeIntent(c *wire.Coder, slot int) {
	move, buttons, plain := t.Motion[slot].Move, uint64(0), true
	if t.Flags[slot]&OwnsIntent != 0 && !c.Reading() {
		t.ShowMove(slot) // a recording hashes the state after each system
		p := paged.At(&t.pads, slot)
		in := p.intent
		move, buttons = p.wrote, in.Buttons
		plain = in.Move == avoid.Widen(move) && in.Velocity == t.Answer(slot) && in.Aim == geom.Vec{} && paged.Get(&t.buttons, slot) == 0
	}
	c.Bool(&plain)
	if !plain {
		t.codeWholeIntent(c, slot)
		return
	}
	wire.Plain(c, &move)
	c.Word(&buttons)
	if c.Reading() {
		t.setIntent(slot, components.Intent{Move: avoid.Widen(move), Velocity: t.Answer(slot), Buttons: buttons}, move, 0)
	}
}

func (t *Table) codeWholeIntent(c *wire.Coder, slot int) {
	in, wrote, held := t.IntentOf(slot), t.wrote(slot), paged.Get(&t.buttons, slot)
	wire.Floats(c, &in.Move.X, &in.Move.Y, &in.Aim.X, &in.Aim.Y, &in.Velocity.X, &in.Velocity.Y)
	wire.Plain(c, &wrote)
	wire.Int(c, &in.Buttons)
	wire.Int(c, &held)
	if c.Reading() {
		t.setIntent(slot, in, wrote, held)
	}
}
