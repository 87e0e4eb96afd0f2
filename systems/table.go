package systems

import (
	"iter"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Table lists the agents of one AI. Anyone may read it between frames; only a [Host] changes it.
// Its methods treat a removed agent as nobody: they do nothing, or return zero.
type Table struct{ t *table.Table }

// Join adds an agent with no components and no position. It panics beyond 16,777,216 agents at once.
func (t *Table) Join() Entity { return t.t.Join() }

// Spawn adds an agent whose components the table keeps itself. Until someone asks for its [Table.Components], it has
// them only in columns, and a sync need not look for changes in them.
func (t *Table) Spawn(kind components.Kind, at geom.Vec) Entity { return t.t.Spawn(&kind, at) }

// Leave removes an agent. It is gone at once, and its running tasks are aborted in the next sync.
func (t *Table) Leave(e Entity) { t.t.Leave(e) }

// Bind says where an agent's components are. Call it again whenever one is added, removed or moved.
// No two agents may share one: see [components.Owners].
func (t *Table) Bind(e Entity, set components.Set) { t.t.Bind(e, set) }

// Components returns the components of an agent. The first call for one that the table keeps allocates them.
func (t *Table) Components(e Entity) components.Set { return t.t.Components(e) }

// Place says where an agent is. A long jump counts as a teleport, after which it plans its route again.
func (t *Table) Place(e Entity, at geom.Vec) { t.t.Place(e, at) }

// Face says which way an agent faces. From then on it no longer turns to where it walks.
// An [components.Intent.Aim] still overrides it. A body with a [components.Turning] heeds it only while it stands.
func (t *Table) Face(e Entity, direction geom.Vec) {
	if !t.Alive(e) {
		return
	}
	f := &t.t.Flags[e.Slot()]
	*f |= table.HostFaces
	if *f&table.Aiming == 0 {
		t.t.Turn(e.Slot(), direction)
	}
}

// SetVelocity says how fast an agent is moving in the coming frame. Without it, that is worked out from its positions.
func (t *Table) SetVelocity(e Entity, velocity geom.Vec) {
	if t.Alive(e) && velocity.IsFinite() {
		t.t.Flags[e.Slot()] |= table.VelocityGiven
		t.t.SetVelocity(e.Slot(), velocity)
	}
}

// Spread calls body on the AI's workers, for ranges that cover 0 to n and start at multiples of 256. It is for a host that
// looks for changes: body may read the table and the host's storage, but change neither. To avoid allocating, make body once.
func (t *Table) Spread(n int, body func(worker, lo, hi int)) { t.t.Pool.For(n, table.Grain, body) }

// Alive reports whether an agent exists.
func (t *Table) Alive(e Entity) bool { return t.t.Alive(e) }

// Len returns the number of agents.
func (t *Table) Len() int { return t.t.Len() }

// All yields the agents in the order in which they joined. Agents may leave meanwhile, and frames may run.
// Those who join meanwhile are left out.
func (t *Table) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) { t.t.All(yield) } // a method value would be allocated
}

// Team yields the agents of one team, in the order in which they joined.
func (t *Table) Team(team uint8) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for e := range t.All() {
			if t.t.Agent(e.Slot()).Team == team && !yield(e) {
				return
			}
		}
	}
}

// TeamOf returns an agent's team.
func (t *Table) TeamOf(e Entity) uint8 {
	if !t.Alive(e) {
		return 0
	}
	return t.t.Agent(e.Slot()).Team
}

// Position returns where an agent is. It is NaN for one that has not been placed.
func (t *Table) Position(e Entity) geom.Vec { return t.read(t.t.Position, e) }

// Velocity returns how fast an agent is moving, per second.
func (t *Table) Velocity(e Entity) geom.Vec { return t.read(t.t.Velocity, e) }

// Facing returns the unit vector along which an agent looks. At first that is +X.
func (t *Table) Facing(e Entity) geom.Vec { return t.read(t.t.Facing, e) }

func (t *Table) read(column []geom.Vec, e Entity) geom.Vec {
	if !t.Alive(e) {
		return geom.Vec{}
	}
	return column[e.Slot()]
}
