package systems

import (
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/prefetch"
)

func (ai *AI) syncIn() {
	t := &ai.table
	if !ai.extra {
		ai.events = ai.events[:0]
	}
	ai.open = false
	ai.settle()
	scale := ai.consult()
	if ai.recorder != nil {
		ai.recorder.takeInput(ai, scale)
	}
	dt := float64(ai.config.Step * scale)
	if ai.open, ai.running = true, dt > 0; !ai.running {
		return
	}
	ai.each(ai.audit.track)
	if ai.dt = dt; !ai.extra {
		ai.unseen = 0
	}
	ai.frame++
	ai.seconds += ai.dt
	ai.unseen += ai.dt
	ai.now = clock.Seconds(ai.seconds)
	t.free, t.limbo = append(t.free, t.limbo...), t.limbo[:0]
	ai.detail.review()
	ai.scheduler.Begin(ai.governor.jobs.Allow(ai.config.units(t.Len())))
}

func (ai *AI) syncOut() {
	if ai.open, ai.warped = false, false; ai.host != nil {
		ai.host.SyncOut(&ai.table)
	}
}

// settle brings the table up to date with the game. It changes nothing that the next sync would not.
func (ai *AI) settle() {
	ai.syncHost()
	ai.absorb()
}

func (ai *AI) syncHost() {
	if ai.host != nil && !ai.open {
		ai.host.SyncIn(&ai.table)
	}
}

// absorb acts on all that the game has changed.
func (ai *AI) absorb() {
	// Abort hooks are the game's code, and may remove or change yet more agents. No tree starts meanwhile,
	// so this ends.
	for hooks := true; hooks || len(ai.table.leaving) > 0; {
		ai.reap()
		ai.flush()
		hooks = ai.audit.run()
		ai.flush()
	}
	ai.noticeReloads()
	ai.wakeKeys()
	ai.routes.noticeEdits()
	ai.share()
	if ai.warped && !ai.open {
		ai.syncOut() // or the host's next SyncIn would undo the warp
	}
}

// reap aborts the tasks of the agents that have left, and frees what they held.
func (ai *AI) reap() {
	t := &ai.table
	if len(t.leaving) == 0 {
		return
	}
	slices.Sort(t.leaving)
	for i := 0; i < len(t.leaving); i++ { //nolint:intrange // abort hooks add to the list
		e := t.leaving[i]
		if ai.abort(e); t.wake.Dirty[e.Slot()] {
			ai.withStoresOf(e.Slot(), (*boards.Shared).Collect)
		}
		ai.release(e.Slot())
		t.limbo = append(t.limbo, int32(e.Slot()))
	}
	t.leaving = t.leaving[:0]
	t.order = slices.DeleteFunc(t.order, func(e Entity) bool { return !t.Alive(e) })
}

func (ai *AI) release(slot int) {
	r := &ai.table.rows[slot]
	unlink(r.Blackboard)
	ai.squads.disband(r)
	ai.routes.releaseAgent(r)
	ai.queries.releaseAgent(r)
	ai.dropClaim(slot)
	ai.withdrawOffer(slot)
	ai.table.vacate(slot)
}

// audit finds the components that the game has replaced or overwritten, and notes how it has moved agents.
type audit struct {
	ai          *AI
	changed     []Entity
	scan, track func(worker, lo, hi int)
}

func (au *audit) init(ai *AI) { au.ai, au.scan, au.track = ai, au.scanSlots, au.trackSlots }

// run reports whether it has aborted a tree.
func (au *audit) run() (aborted bool) {
	ai := au.ai
	au.changed = au.changed[:0]
	ai.each(au.scan)
	for _, a := range ai.actors {
		au.changed, a.changed = append(au.changed, a.changed...), a.changed[:0]
	}
	slices.Sort(au.changed)
	for _, e := range au.changed {
		if ai.table.Alive(e) && ai.relink(e) {
			aborted = true
		}
	}
	return aborted
}

func (au *audit) scanSlots(worker, lo, hi int) {
	t, a, shares := &au.ai.table, au.ai.actors[worker], (*boards.Schema)(au.ai.vocabulary.schema).Shares()
	pinned := false
	for i, reach := range t.reach[lo:hi] {
		slot := lo + i
		if reach == ofNobody || t.ids[slot] == 0 {
			continue
		} else if reach == ofNodes {
			t.reach[slot] = ofNobody
		}
		if slot+8 < hi && reach == ofGame {
			next := &t.rows[slot+8]
			prefetch.Two(next.Agent, next.Blackboard)
			prefetch.Two(next.Sensors, next.Route)
			prefetch.Two(next.TreeCursor, next.QueryBuffer)
		}
		r, f := &t.rows[slot], t.flags[slot]
		if f&rebound != 0 || !r.intact() || shares && r.changesTeam() || r.SmartObject != nil && !t.keepsOffer(slot) {
			a.changed = append(a.changed, t.ids[slot])
		}
		t.show(slot)
		if r.Agent.GameMoves != (f&gameMoves != 0) {
			t.flags[slot] ^= gameMoves
		}
		pinned = pinned || r.Agent.Detail > components.Full
	}
	if pinned {
		au.ai.detail.used.Store(true)
	}
}

// trackSlots is a pass of its own, after all hooks have run, so that it sees the same whether or not a snapshot
// has settled the table first.
func (au *audit) trackSlots(_, lo, hi int) {
	t := &au.ai.table
	for slot := lo; slot < hi; slot++ {
		if t.flags[slot]&(steered|hostPaces|gameMoves|placed) != steered && t.ids[slot] != 0 {
			au.trackSlot(slot)
		}
	}
}

// trackSlot works out the velocity of an agent that the game moves, and notices teleports.
func (au *audit) trackSlot(slot int) {
	ai, t := au.ai, &au.ai.table
	r, f, shift, tile := &t.rows[slot], t.flags[slot], t.shifted[slot], ai.config.Grid.TileSize()
	if t.shifted[slot], t.flags[slot] = (geom.Vec{}), f&^(hostPaces|placed); f&(steered|gameMoves) == steered && f.level() > 0 {
		// Its velocity was safe only from where it stood. The review that follows halves the mark.
		t.tiers[slot].glide, t.tiers[slot].jostled = 0, 2
	} else if f&gameMoves == 0 {
		t.tiers[slot].glide = 0
	}

	_, speed := size(r.Agent, tile)
	stride := max(2*tile, 4*speed*ai.unseen)
	teleported := !(shift.LenSq() <= stride*stride)
	if teleported && r.route != nil {
		r.route.Replan()
	}
	switch ours := f&(steered|gameMoves) == steered; {
	case f&hostPaces != 0:
	case teleported:
		t.velocity[slot] = geom.Vec{}
	case !ours && !ai.extra && ai.unseen > 0:
		t.velocity[slot] = shift.Scale(1 / ai.unseen)
	}
}
