package donburiai

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/systems"
)

// Load is the AI's Load for a world whose entities have come and gone, or have new ids.
//
// First restore the game's own entities. find then returns the entry that each saved agent now is, from the handle
// that [Plugin.Entity] gave when it was saved; a nil find looks it up with [Plugin.Entry]. Each entry gets exactly
// the saved components of noumiso's, and its position, with a component for that if it has none. For a nil entry,
// an entity with only those is created. Handles, in keys too, stay as they were saved.
//
// It is an error if the world has an agent that is none of the saved ones. After an error nothing has changed.
func (p *Plugin) Load(s *noumiso.Snapshot, find func(noumiso.Entity) *donburi.Entry) (systems.Changes, error) {
	if find == nil {
		find = func(e noumiso.Entity) *donburi.Entry { entry, _ := p.Entry(e); return entry }
	}
	r, owners := restorer{p, map[noumiso.Entity]donburi.Entity{}}, map[donburi.Entity]noumiso.Entity{}
	for e := range s.Agents() {
		switch entry := find(e); {
		case entry == nil:
		case entry.World.Id() != p.world.Id() || !entry.Valid():
			return systems.Changes{}, fmt.Errorf("the entry given for the saved %v is removed, or of another world", e)
		case owners[entry.Entity()] != 0:
			return systems.Changes{}, fmt.Errorf("the saved %v and %v were both given %v", owners[entry.Entity()], e, entry.Entity())
		default:
			r.entities[e], owners[entry.Entity()] = entry.Entity(), e
		}
	}
	host{p}.SyncIn(p.table)
	for e := range p.table.All() {
		if entity := p.entities[e.Slot()]; owners[entity] == 0 {
			return systems.Changes{}, fmt.Errorf("the entity with id %d is an agent that the snapshot lacks, or that find has not returned: remove it first", entity.Id())
		}
	}
	return p.ai.LoadInto(r, s)
}

type restorer struct {
	*Plugin
	entities map[noumiso.Entity]donburi.Entity
}

func (r restorer) Keeps(e noumiso.Entity) bool { return r.entities[e] == r.Plugin.entities[e.Slot()] }

func (r restorer) Discard(e noumiso.Entity) {
	r.unseat()
	if old := r.record(r.Plugin.entities[e.Slot()]); old != nil {
		r.owners.Swap(old.set, components.Set{})
		*old = record{}
	}
}

func (r restorer) Revive(e noumiso.Entity, parts components.Parts) components.Set {
	r.unseat()
	var entry *donburi.Entry
	if entity, given := r.entities[e]; given && r.world.Valid(entity) {
		if entry = r.world.Entry(entity); !entry.HasComponent(r.position.typ) && *element(&r.Plugin.entities, e.Slot()) != entity {
			entry.AddComponent(r.position.typ)
		}
	} else {
		// It has none of ours as yet, so it does not join as a new agent.
		entry = r.spawner.create(r.world, []donburi.IComponentType{r.position.typ})
	}
	for _, pt := range partTypes() {
		if parts&pt.part != 0 && !entry.HasComponent(pt.typ) {
			entry.AddComponent(pt.typ)
		}
	}
	for _, pt := range partTypes() {
		if parts&pt.part == 0 && entry.HasComponent(pt.typ) {
			entry.RemoveComponent(pt.typ)
		}
	}
	set := r.owners.Swap(components.Set{}, components.Set{}.Only(parts))
	store(entry, set)
	put(Agent, entry, set.Agent)

	s := seat{e, nowhere(), nowhere()}
	if entry.HasComponent(r.position.typ) {
		s.stored, s.placed = r.position.get(entry.Component(r.position.typ)), noumiso.Vec(r.Position(entry))
	}
	*element(&r.Plugin.entities, e.Slot()) = entry.Entity()
	*element(&r.records, int(entry.Id())) = record{entry.Entity(), set, s}
	return set
}
