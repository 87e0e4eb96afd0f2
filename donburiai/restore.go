package donburiai

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/systems"
)

// restorer takes the world back to the agents of one snapshot.
type restorer struct {
	*Plugin
	marks []mark // by slot
	known int    // the last birth before the snapshot
}

// mark says which entity a saved agent is, and how to make another if that is gone.
type mark struct {
	agent  noumiso.Entity // zero in a free slot
	entity donburi.Entity
	group  int32 // 1 more than its index, or 0 if that is not known
	birth  int
}

func (h host) Bookmark(old systems.Restorer) systems.Restorer {
	r, _ := old.(*restorer)
	if r == nil {
		r = new(restorer)
	}
	r.Plugin, r.known, r.marks = h.Plugin, h.births, resized(r.marks, len(h.entities))
	clear(r.marks)
	h.reseat() // an abort hook may have changed entities since the sync
	for i := range h.groups {
		g := &h.groups[i]
		for row, entity := range g.entities {
			if agent := g.seats[row].agent; agent != 0 {
				r.marks[agent.Slot()] = mark{agent, entity, int32(i + 1), h.life(entity).birth}
			}
		}
	}
	return r
}

// Prepare creates and removes entities before any state is restored, so that whatever the game's OnCreate and OnRemove
// do to the AI is undone too. Those may create or remove yet more, so it takes a few rounds.
func (r *restorer) Prepare() {
	const rounds = 8
	if r.unchanged() {
		return
	}
	for range rounds {
		created, dismissed := r.createMissing(), r.dismissStrangers()
		if !created && !dismissed {
			return
		}
	}
}

// unchanged reports whether the agents are just the saved ones, as in most rollbacks.
func (r *restorer) unchanged() bool {
	standing := 0
	for i := range r.marks {
		if m := &r.marks[i]; r.stands(m) {
			standing++
		} else if m.agent != 0 {
			return false
		}
	}
	return standing == r.table.Len()
}

func (r *restorer) createMissing() (created bool) {
	r.wanted = resized(r.wanted, len(r.records))
	clear(r.wanted)
	want := func(m *mark) { *element(&r.wanted, int(m.entity.Id())) = m.entity }
	var missing []*mark
	for i := range r.marks {
		if m := &r.marks[i]; r.stands(m) || r.world.Valid(m.entity) {
			want(m)
		} else if m.agent != 0 {
			missing = append(missing, m)
		}
	}
	for _, m := range missing {
		// An earlier rollback may have brought it back as another entity.
		if entry, ok := r.Entry(m.agent); ok && !r.isWanted(entry.Entity()) {
			m.entity = entry.Entity()
		} else if m.group != 0 {
			r.create(m, slices.DeleteFunc(slices.Clone(r.groups[m.group-1].types), isHierarchy))
			created = true
		} else {
			continue // only Revive knows its parts
		}
		want(m)
	}
	return created
}

// stands reports whether a saved agent is still the same entity. It is quicker than asking donburi.
func (r *restorer) stands(m *mark) bool { return r.table.Alive(m.agent) && r.Keeps(m.agent) }

func (r *restorer) isWanted(entity donburi.Entity) bool {
	return int(entity.Id()) < len(r.wanted) && r.wanted[entity.Id()] == entity
}

func (r *restorer) create(m *mark, types []donburi.IComponentType) {
	r.reviving = m.agent
	m.entity = r.spawner.create(r.world, types).Entity()
}

// dismissStrangers removes the agents whose entities were created since. Any other loses only our components.
func (r *restorer) dismissStrangers() (dismissed bool) {
	var strangers []donburi.Entity
	for e := range r.table.All() {
		if entity := r.entities[e.Slot()]; !r.isWanted(entity) {
			strangers = append(strangers, entity)
		}
	}
	for _, entity := range strangers {
		if !r.world.Valid(entity) {
			continue
		}
		entry := r.world.Entry(entity)
		if types := entry.Archetype().ComponentTypes(); r.life(entity).birth > r.known || len(appendTypes(nil, partsOf(types))) == len(types) {
			leaveFamily(entry)
			entry.Remove()
		} else {
			r.setParts(entry, 0)
			r.leave(entity)
		}
	}
	return len(strangers) > 0
}

// leaveFamily keeps other transforms from pointing at an entry, which will come to stand for another entity.
func leaveFamily(entry *donburi.Entry) {
	if !entry.HasComponent(transform.Transform) {
		return
	}
	children, _ := transform.GetChildren(entry)
	for _, child := range children {
		if child.Valid() && child.HasComponent(transform.Transform) {
			if parent, _ := transform.GetParent(child); parent == entry {
				transform.RemoveParent(child, true)
			}
		}
	}
	transform.RemoveParent(entry, false)
}

func (r *restorer) setParts(entry *donburi.Entry, parts components.Parts) {
	r.addParts(entry, parts)
	for _, pt := range partTypes() {
		if parts&pt.part == 0 && entry.HasComponent(pt.typ) {
			entry.RemoveComponent(pt.typ)
		}
	}
	r.spawner.mend(r.world)
}

func (r *restorer) Keeps(e noumiso.Entity) bool {
	return r.marks[e.Slot()].entity == r.entities[e.Slot()]
}

func (r *restorer) Discard(e noumiso.Entity) {
	r.unseat()
	if old := r.record(r.entities[e.Slot()]); old != nil {
		r.owners.Swap(old.set, components.Set{})
		*old = record{}
	}
}

func (r *restorer) Revive(e noumiso.Entity, parts components.Parts) components.Set {
	r.unseat()
	m := &r.marks[e.Slot()]
	if !r.world.Valid(m.entity) {
		r.create(m, append(appendTypes(nil, parts), r.positions[0].typ))
	}
	entry := r.world.Entry(m.entity)
	if m.group == 0 && r.positionOf(entry) == nil && *element(&r.entities, e.Slot()) != m.entity {
		entry.AddComponent(r.positions[0].typ)
	}
	r.setParts(entry, parts)
	set := r.owners.Swap(components.Set{}, components.Set{}.Only(parts))
	store(entry, set)
	put(Agent, entry, set.Agent)

	s := seat{e, nowhere(), nowhere()}
	if pos := r.positionOf(entry); pos != nil {
		s.stored, _ = pos.read(entry.Component(pos.typ))
		s.placed = r.inWorld(pos, m.entity, s.stored)
	}
	*element(&r.entities, e.Slot()) = m.entity
	*element(&r.records, int(entry.Id())) = record{m.entity, set, s}
	*r.life(m.entity) = life{entity: m.entity, birth: m.birth}
	return set
}
