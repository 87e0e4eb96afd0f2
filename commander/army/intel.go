package army

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// In work units.
const memberUnits, recordUnits = 25, 1

const (
	// missileReach is the tiles beyond which a weapon counts as a missile.
	missileReach = 2
	// chaseShare is how far its agents turn aside for an enemy, as a share of Near. The commander leads them farther.
	chaseShare = 0.25
)

// intel is what an army knows. A survey renews it an agent at a time.
type intel struct {
	known     []unit
	unasked   []systems.Entity // the team's agents that the survey has yet to visit, last first
	surveying bool
	surveyed  float64 // when the last one ended, or -1

	index []int32 // of known, by slot
}

// unit is a member of the army, or an enemy as it was last sensed.
type unit struct {
	battle.Piece
	damage, reload, sensed float64
	friend                 bool
}

func (n *intel) find(id strategy.ID) *unit {
	if slot := systems.Entity(id).Slot(); slot < len(n.index) {
		if i := int(n.index[slot]); i < len(n.known) && n.known[i].ID == id {
			return &n.known[i]
		}
	}
	return nil
}

func (n *intel) enter(i int) {
	slot := systems.Entity(n.known[i].ID).Slot()
	if slot >= len(n.index) {
		n.index = append(n.index, make([]int32, slot+1-len(n.index))...)
	}
	n.index[slot] = int32(i)
}

func (n *intel) reindex() {
	for i := range n.known {
		n.enter(i)
	}
}

// open returns what is known of an agent, which may be nothing yet.
func (n *intel) open(e systems.Entity) *unit {
	if u := n.find(strategy.ID(e)); u != nil {
		return u
	}
	n.known = append(n.known, unit{Piece: battle.Piece{Unit: strategy.Unit{ID: strategy.ID(e)}}, sensed: math.Inf(-1)})
	n.enter(len(n.known) - 1)
	return &n.known[len(n.known)-1]
}

func (a *Army) beginSurvey() (units int) {
	agents := a.ai.Agents()
	a.known = slices.DeleteFunc(a.known, func(u unit) bool {
		return u.friend || a.ai.Now()-u.sensed > a.o.Memory || !a.hostile(systems.Entity(u.ID))
	})
	a.reindex()
	a.unasked, a.surveying = a.unasked[:0], true
	for e := range agents.Team(a.o.Team) {
		a.unasked = append(a.unasked, e)
	}
	slices.Reverse(a.unasked)
	return 1 + agents.Len() + 2*len(a.known)
}

func (a *Army) hostile(e systems.Entity) bool {
	return a.ai.Agents().Alive(e) && a.ai.Relations().Of(a.o.Team, a.ai.Agents().TeamOf(e)) == sensors.Hostile
}

// surveyNext takes in one of the team's agents, and what that has sensed.
func (a *Army) surveyNext() (units int) {
	last, now := len(a.unasked)-1, a.ai.Now()
	if last < 0 {
		a.surveying, a.surveyed = false, now
		return 1
	}
	e := a.unasked[last]
	a.unasked = a.unasked[:last]
	parts := a.ai.Agents().Components(e)
	if w, armed := a.ai.Weapon(e); armed && parts.Route != nil {
		if w.Chase == math.MaxFloat64 {
			w.Chase = chaseShare * a.o.Near
			a.ai.Arm(e, w)
		}
		u := a.open(e)
		a.describe(u, e)
		foe, _ := a.ai.Foe(e)
		u.friend, u.At, u.Target, u.Speed = true, a.ai.Agents().Position(e), strategy.ID(foe), parts.Agent.Speed
	}
	if parts.Sensors == nil {
		return memberUnits
	}
	records := parts.Sensors.Records()
	for i := range records {
		r := &records[i]
		if u := a.find(strategy.ID(r.Who)); u != nil && (u.friend || r.Time <= u.sensed) || now-r.Time > a.o.Memory || !a.hostile(r.Who) {
			continue
		}
		u := a.open(r.Who)
		if u.sensed < a.surveyed || u.Health == 0 { // once in a survey is enough
			a.describe(u, r.Who)
			units += memberUnits
		}
		u.At, u.Speed, u.sensed = r.Position, r.Velocity.Len(), r.Time
	}
	return units + memberUnits + recordUnits*len(records)
}

func (a *Army) stats(e systems.Entity) (s Stats) {
	if a.o.Stats != nil {
		s = a.o.Stats(e)
	}
	s.Health, s.Damage = cmp.Or(s.Health, 1), cmp.Or(s.Damage, 1)
	return s
}

// describe fills in what a unit is worth. By Lanchester's square law, that is the root of its health times its rate of damage.
func (a *Army) describe(u *unit, e systems.Entity) {
	w, _ := a.ai.Weapon(e)
	s := a.stats(e)
	u.damage, u.reload = s.Damage, cmp.Or(w.Reload, 1)
	u.Health, u.Wounded, u.Strength = s.Health, s.Health < s.MaxHealth/4, math.Sqrt(s.Health*s.Damage/u.reload)
	u.Range, u.Traits = w.Reach+float64(2*a.ai.Radius(e)), cmp.Or(s.Traits, battle.Melee)
	if s.Traits == 0 && w.Reach > missileReach*a.ai.Grid().TileSize() {
		u.Traits = battle.Missile
	}
}

func (n *intel) code(c *wire.Coder) {
	c.Bool(&n.surveying)
	c.Float(&n.surveyed)
	wire.Resize(c, &n.unasked)
	for i := range n.unasked {
		wire.Int(c, &n.unasked[i])
	}
	wire.Resize(c, &n.known)
	for i := range n.known {
		u := &n.known[i]
		u.Code(c)
		wire.Int(c, &u.Traits)
		wire.Floats(c, &u.Strength, &u.Range, &u.Speed, &u.damage, &u.reload, &u.sensed)
		wire.Flags(c, &u.Wounded, &u.friend)
		if u.ID == 0 {
			c.Fail(errors.New("a saved army is damaged"))
		}
	}
	if c.Reading() && c.Err() == nil {
		n.reindex()
	}
}
