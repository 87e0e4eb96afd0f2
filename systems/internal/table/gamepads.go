package table

import (
	"runtime"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/paged"
)

// Gamepads is the agents' Intents. An agent that only routes and squads steer needs no component for that: its Move is
// the one in its Motion, and the rest is zero.
type Gamepads struct {
	// Unwatched says that no code of the game runs between this frame's Routes and its Steering.
	Unwatched bool
	// Unshown is by slot: the Move in its Motion has yet to be written to its component. None is, once Steering has run.
	Unshown []bool

	pads    paged.Column[pad]    // in use for those with the flag OwnsIntent
	buttons paged.Column[uint64] // the buttons that the tree holds
	t       *Table
}

type pad struct {
	intent *components.Intent
	wrote  avoid.Vec // the last Move that a route or a squad put there
}

// hasIntent reports whether an agent has an Intent, or a stand-in for one.
func (p *Parts) hasIntent(slot int) bool {
	return p.Has(slot, components.HasIntent|components.HasRoute|components.HasTreeCursor)
}

// bindIntent gives an agent a component in place of its last, or none.
func (g *Gamepads) bindIntent(slot int, intent *components.Intent) {
	t := g.t
	if intent != nil {
		wrote := g.wrote(slot)
		p := paged.Open(&g.pads, slot)
		p.intent, p.wrote = intent, wrote
	} else if t.Flags[slot]&OwnsIntent != 0 {
		paged.Clear(&g.pads, slot)
		paged.Clear(&g.buttons, slot)
		t.Motion[slot].Move = avoid.Vec{}
	}
	t.Flags[slot].Set(OwnsIntent, intent != nil)
}

// Intent returns the component of an agent with the flag OwnsIntent.
func (g *Gamepads) Intent(slot int) *components.Intent { return paged.At(&g.pads, slot).intent }

// FetchIntents loads the components of up to a Grain of agents. They lie anywhere, and a loop that met each
// in turn would wait for it. The reads of a short loop overlap.
func (g *Gamepads) FetchIntents(slots []int32) {
	var intents [Grain]*components.Intent
	n, flags := uint(0), g.t.Flags
	for _, slot := range slots {
		if flags[slot]&OwnsIntent != 0 {
			intents[n%Grain] = g.Intent(int(slot))
			n++
		}
	}
	var sum uint64
	for _, in := range intents[:n] {
		sum += in.Buttons
	}
	runtime.KeepAlive(sum)
}

// IntentOf returns what an agent's Intent is, or would be if it were made.
func (g *Gamepads) IntentOf(slot int) components.Intent {
	t := g.t
	if t.Flags[slot]&OwnsIntent != 0 {
		return *g.Intent(slot)
	}
	return components.Intent{Move: avoid.Widen(t.Motion[slot].Move), Velocity: g.Answer(slot)}
}

// Answer returns the velocity that steering has chosen for an agent, in the game's units.
func (g *Gamepads) Answer(slot int) geom.Vec {
	if f := g.t.Flags[slot]; f&(Steered|Piloted) == 0 || f&Aboard != 0 {
		return geom.Vec{}
	}
	return avoid.Widen(g.t.Motion[slot].Velocity).Scale(g.t.Tile)
}

// showAnswer follows a change to the Answer that steering has not made. One that the game is to act on is left alone.
func (g *Gamepads) showAnswer(slot int) {
	if f := g.t.Flags[slot]; f&OwnsIntent != 0 && (f&GameMoves == 0 || f&Aboard != 0) {
		g.Intent(slot).Velocity = g.Answer(slot)
	}
}

func (g *Gamepads) wrote(slot int) avoid.Vec {
	if g.t.Flags[slot]&OwnsIntent != 0 && !g.Unshown[slot] {
		return paged.At(&g.pads, slot).wrote
	}
	return g.t.Motion[slot].Move
}

// want returns an agent's Move at any point of a frame. Its Motion has that of a component only while it is steered.
func (g *Gamepads) want(slot int) avoid.Vec {
	if g.t.Flags[slot]&OwnsIntent != 0 && !g.Unshown[slot] {
		return avoid.Narrow(g.Intent(slot).Move)
	}
	return g.t.Motion[slot].Move
}

// Lag returns how far an agent falls short of the velocity that it wants, from 0 to 1. It is 1 if it wants none.
func (g *Gamepads) Lag(slot int) float64 { return g.t.Motion[slot].Lag(g.want(slot)) }

// RouteLag is Lag for the Move that its route last gave it, which needs no component.
func (g *Gamepads) RouteLag(slot int) float64 { return g.t.Motion[slot].Lag(g.wrote(slot)) }

// Drive fills an agent's Move for a route or a squad.
func (g *Gamepads) Drive(slot int, move geom.Vec) {
	t := g.t
	if t.Flags[slot]&OwnsIntent == 0 {
		t.Motion[slot].Move = avoid.Narrow(move)
		return
	}
	g.ShowMove(slot)
	p := paged.At(&g.pads, slot)
	if t.Flags[slot]&Blends != 0 {
		move = move.Add(p.intent.Move)
	}
	p.wrote = avoid.Narrow(move) // as it would be without the component
	p.intent.Move = avoid.Widen(p.wrote)
}

// DriveSoon is Drive for the Routes system. If no code of the game runs before Steering, it leaves the component for
// that, which has to visit it anyway. That spares two of the three cache misses that a component costs.
func (g *Gamepads) DriveSoon(slot int, move geom.Vec) {
	f := g.t.Flags[slot]
	if f&OwnsIntent != 0 && (f&(Blends|Resting) != 0 || !g.Unwatched) {
		g.Drive(slot, move)
		return
	}
	g.t.Motion[slot].Move, g.Unshown[slot] = avoid.Narrow(move), f&OwnsIntent != 0
}

// ShowMove writes to a component what DriveSoon has left out.
func (g *Gamepads) ShowMove(slot int) {
	if g.Unshown[slot] {
		p, move := paged.At(&g.pads, slot), g.t.Motion[slot].Move
		p.intent.Move, p.wrote, g.Unshown[slot] = avoid.Widen(move), move, false
	}
}

// TakeBack undoes Drive, unless something else has filled the Move since.
func (g *Gamepads) TakeBack(slot int) {
	if g.t.Flags[slot]&OwnsIntent == 0 {
		g.t.Motion[slot].Move = avoid.Vec{}
		return
	}
	g.ShowMove(slot)
	p := paged.At(&g.pads, slot)
	if avoid.Narrow(p.intent.Move) == p.wrote {
		p.intent.Move = geom.Vec{}
	}
	p.wrote = avoid.Vec{}
}

// Hold works an agent's gamepad until its tree's next tick.
func (g *Gamepads) Hold(slot int, in components.Intent) {
	t := g.t
	intent, f := t.Lend(slot, components.HasIntent).Intent, &t.Flags[slot]
	*f |= Holding
	t.Wake.At[slot] = 0
	paged.Put(&g.buttons, slot, paged.Get(&g.buttons, slot)|in.Buttons)
	intent.Buttons |= in.Buttons
	if in.Move != (geom.Vec{}) {
		*f |= HoldsMove
		intent.Move = in.Move
	}
	if in.Aim != (geom.Vec{}) {
		*f |= HoldsAim
		intent.Aim = in.Aim
	}
	if *f&(HoldsMove|HoldsAim) != 0 {
		t.Rouse(slot) // or it might be let go before the agent's turn
	}
}

// ReleaseHold undoes Hold.
func (g *Gamepads) ReleaseHold(slot int) {
	f := &g.t.Flags[slot]
	if *f&OwnsIntent != 0 {
		p := paged.At(&g.pads, slot)
		p.intent.Buttons &^= paged.Get(&g.buttons, slot)
		paged.Clear(&g.buttons, slot)
		if *f&HoldsMove != 0 {
			p.intent.Move = geom.Vec{}
		}
		if *f&HoldsAim != 0 {
			p.intent.Aim = geom.Vec{}
		}
	}
	*f &^= Holding | HoldsMove | HoldsAim | Blends
}

// setIntent is the inverse of IntentOf. It makes the component only if the Motion cannot hold all.
func (g *Gamepads) setIntent(slot int, in components.Intent, wrote avoid.Vec, held uint64) {
	t := g.t
	paged.Put(&g.buttons, slot, held)
	if t.Flags[slot]&OwnsIntent != 0 {
		own := paged.At(&g.pads, slot)
		*own.intent, own.wrote = in, wrote
		return
	}
	plain := components.Intent{Move: avoid.Widen(wrote), Velocity: g.Answer(slot)}
	if t.Flags[slot]&GameMoves == 0 && in == plain && held == 0 {
		t.Motion[slot].Move = wrote
		return
	}
	intent := t.Make(slot, components.HasIntent).Intent
	*intent, *paged.At(&g.pads, slot) = in, pad{intent, wrote}
}

// Blend adds to the Move that the tree holds in this frame. Even a move of nothing keeps a squad's hands off it.
func (w *Worker) Blend(move geom.Vec) {
	f, in := &w.Flags[w.Slot], w.OwnIntent()
	if !move.IsFinite() {
		move = geom.Vec{}
	}
	if *f&HoldsMove != 0 {
		move = move.Add(in.Move)
	}
	w.Hold(w.Slot, components.Intent{})
	*f, in.Move = *f|HoldsMove|Blends, move
}
