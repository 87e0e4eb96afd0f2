package donburiai

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso/components"
)

// Query.Each takes a lock and rebuilds an Entry for each entity, and each Get looks its storage up again.
// Walking the storage's columns is several times faster, and is the only way to notice Set, AddComponent and
// RemoveComponent, which have no hooks. This file has all that depends on donburi's internal types.

// group is an archetype with some of our components.
type group struct {
	index int
	parts components.Parts
	types []donburi.IComponentType
	// family is true if its transforms may have parents.
	family bool
}

func (g *group) has(typ donburi.IComponentType) bool { return slices.Contains(g.types, typ) }

func (p *Plugin) findGroups() {
	for archetypes := p.world.Archetypes(); p.seen < len(archetypes); p.seen++ {
		types := archetypes[p.seen].ComponentTypes()
		if parts := partsOf(types); parts != 0 {
			p.groups = append(p.groups, group{p.seen, parts, types, slices.ContainsFunc(types, isHierarchy)})
		}
	}
}

// isHierarchy recognises the unexported components that link parents and children.
func isHierarchy(typ donburi.IComponentType) bool {
	return typ != transform.Transform && typ.Typ() != nil && typ.Typ().PkgPath() == transform.Transform.Typ().PkgPath()
}

// indices returns numbers as a column's two index types, which cannot be named outside donburi.
func indices[A, I ~int](_ func(A, I) unsafe.Pointer, archetype, row int) (A, I) {
	return A(archetype), I(row)
}

// eachIn visits the agents of a group with the address of one component, which the group must have.
func (p *Plugin) eachIn(g *group, typ donburi.IComponentType, visit func(*record, unsafe.Pointer)) {
	column := p.world.StorageAccessor().Components.Storage(typ)
	archetype, row := indices(column.Component, g.index, 0)
	for _, entity := range p.world.Archetypes()[g.index].Entities() {
		if r, c := p.record(entity), column.Component(archetype, row); r != nil && c != nil {
			visit(r, c)
		}
		row++
	}
}

// change is an entity whose components are not where they were.
type change struct {
	entity donburi.Entity
	set    components.Set
}

// findChanges appends to p.changed, and returns how many entities the group has.
func (p *Plugin) findChanges(g *group) int {
	storages := p.world.StorageAccessor().Components
	agents, intents, boards := storages.Storage(Agent), storages.Storage(Intent), storages.Storage(Blackboard)
	senses, cursors := storages.Storage(Sensors), storages.Storage(TreeCursor)
	routes, buffers, objects := storages.Storage(Route), storages.Storage(QueryBuffer), storages.Storage(SmartObject)

	archetype, row := indices(agents.Component, g.index, 0)
	entities, parts := p.world.Archetypes()[g.index].Entities(), g.parts
	var s components.Set
	for _, entity := range entities {
		if parts&components.HasAgent != 0 {
			s.Agent = (*components.Agent)(agents.Component(archetype, row))
		}
		if parts&components.HasIntent != 0 {
			s.Intent = (*components.Intent)(intents.Component(archetype, row))
		}
		if parts&components.HasBlackboard != 0 {
			s.Blackboard = (*components.Blackboard)(boards.Component(archetype, row))
		}
		if parts&components.HasSensors != 0 {
			s.Sensors = (*components.Sensors)(senses.Component(archetype, row))
		}
		if parts&components.HasTreeCursor != 0 {
			s.TreeCursor = (*components.TreeCursor)(cursors.Component(archetype, row))
		}
		if parts&components.HasRoute != 0 {
			s.Route = (*components.Route)(routes.Component(archetype, row))
		}
		if parts&components.HasQueryBuffer != 0 {
			s.QueryBuffer = (*components.QueryBuffer)(buffers.Component(archetype, row))
		}
		if parts&components.HasSmartObject != 0 {
			s.SmartObject = (*components.SmartObject)(objects.Component(archetype, row))
		}
		if r := p.record(entity); r == nil || r.set != s {
			p.changed = append(p.changed, change{entity, s})
		}
		row++
	}
	return len(entities)
}
