package squads

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// fights is the armed agents. Other agents cost it nothing.
type fights struct {
	OnStrike func(who, foe table.Entity)

	fighters  []fighter // by entity
	blows     []blow    // of this frame
	everArmed bool      // it only spares a warning, so it is not saved
}

type fighter struct {
	who, foe, preferred table.Entity
	components.Weapon
	ready     float64 // when it can strike again
	nearest   float64 // how near a chase has come,
	since     float64 // and when
	restUntil float64 // when it may chase again
	ticket    uint32  // of the order that it had in the last frame
	inReach   bool
	blocked   bool // it makes little headway towards its foe
}

type blow struct{ who, foe table.Entity }

func (sq *System) findFighter(e table.Entity) (i int, found bool) {
	for hi := len(sq.fighters); i < hi; { // slices.BinarySearchFunc would copy each that it tries
		if middle := (i + hi) / 2; sq.fighters[middle].who < e {
			i = middle + 1
		} else {
			hi = middle
		}
	}
	return i, i < len(sq.fighters) && sq.fighters[i].who == e && sq.Alive(e)
}

func (sq *System) armed(e table.Entity) bool {
	_, found := sq.findFighter(e)
	return found
}

// Arm gives an agent a weapon, or with a negative reach takes it away. A reload that is under way goes on.
func (sq *System) Arm(e table.Entity, w components.Weapon) {
	if math.IsNaN(w.Reach) || math.IsNaN(w.Reload) || math.IsNaN(w.Chase) || w.Reload < 0 {
		panic(fmt.Sprintf("noumiso: a Weapon's Reach (%v), Reload (%v) and Chase (%v) must be numbers, and its Reload not negative", w.Reach, w.Reload, w.Chase))
	}
	if !sq.Alive(e) {
		return
	}
	sq.everArmed = true
	i, found := sq.findFighter(e)
	if !found {
		sq.fighters = slices.Insert(sq.fighters, i, fighter{who: e})
		sq.blows, sq.driven = slices.Grow(sq.blows, len(sq.fighters)), slices.Grow(sq.driven, len(sq.fighters))
	}
	f := &sq.fighters[i]
	f.foe, f.inReach = 0, false
	sq.showTarget(f)
	w.Reach, w.Reload, w.Chase = cmp.Or(w.Reach, sq.Tile/2), cmp.Or(w.Reload, 1), cmp.Or(w.Chase, math.MaxFloat64)
	f.Weapon = w
	if w.Reach >= 0 {
		return
	}
	if r := sq.Route(e.Slot()); r != nil && r.Fight() == nav.Attack {
		sq.engage(f, r)
	}
	sq.fighters = slices.Delete(sq.fighters, i, i+1)
}

// Weapon returns an agent's, or false.
func (sq *System) Weapon(e table.Entity) (w components.Weapon, armed bool) {
	if i, found := sq.findFighter(e); found {
		return sq.fighters[i].Weapon, true
	}
	return w, false
}

// Foe returns whom an agent fights.
func (sq *System) Foe(e table.Entity) (foe table.Entity, inReach bool) {
	if i, found := sq.findFighter(e); found && sq.Alive(sq.fighters[i].foe) {
		return sq.fighters[i].foe, sq.fighters[i].inReach
	}
	return 0, false
}

// SetFoe has an agent prefer a foe from its next review.
func (sq *System) SetFoe(e, foe table.Entity) {
	if i, found := sq.findFighter(e); found {
		sq.fighters[i].preferred = foe
	}
}

func (sq *System) codeFighters(c *wire.Coder) {
	if !c.Reading() {
		sq.dropDeadFighters()
	}
	wire.Resize(c, &sq.fighters)
	for i := range sq.fighters {
		f := &sq.fighters[i]
		wire.Int(c, &f.who)
		wire.Int(c, &f.foe)
		wire.Int(c, &f.preferred)
		wire.Int(c, &f.ticket)
		wire.Floats(c, &f.Reach, &f.Reload, &f.Chase, &f.ready, &f.nearest, &f.since, &f.restUntil)
		wire.Flags(c, &f.inReach, &f.blocked)
		(*boards.Slot)(&f.Target.Slot).Code(c, sq.Vocabulary.Schema)
		if f.inReach && f.foe == 0 {
			c.Fail(errors.New("a saved fight is damaged"))
		}
	}
}

func (sq *System) exportFighters(out *table.Export) {
	sq.dropDeadFighters()
	for _, f := range sq.fighters {
		i, _ := slices.BinarySearch(sq.Order, f.who)
		to := &saved.Weapon{Reach: f.Reach, Reload: f.Reload, Chase: f.Chase, Ready: f.ready, Foe: f.foe, Preferred: f.preferred, InReach: f.inReach}
		if !f.Target.IsZero() {
			to.Target = boards.Slot(f.Target.Slot).Index() + 1
		}
		out.Agents[i].Weapon = to
	}
}

func (sq *System) importFighter(in *table.Import, a *saved.Agent) error {
	w := a.Weapon
	if w == nil {
		return nil
	}
	if !(w.Reach > 0 && w.Reload > 0) || math.IsNaN(w.Chase) || uint(w.Target) > uint(len(in.Keys.Slots)) || w.InReach && w.Foe == 0 {
		return errors.New("its weapon is damaged")
	}
	f := fighter{
		who: a.ID, foe: w.Foe, preferred: w.Preferred, ready: w.Ready, inReach: w.InReach, nearest: math.MaxFloat64,
		Weapon: components.Weapon{Reach: w.Reach, Reload: w.Reload, Chase: w.Chase},
	}
	if w.Target > 0 && !in.Keys.Slots[w.Target-1].IsZero() {
		f.Target, _ = blackboard.As[table.Entity](blackboard.Slot(in.Keys.Slots[w.Target-1])) // one of another type is as good as gone
	}
	if a.Route != nil {
		f.ticket = a.Route.Ticket
	}
	sq.fighters = append(sq.fighters, f)
	return nil
}
