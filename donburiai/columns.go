package donburiai

import (
	"math/bits"
	"slices"
	"strings"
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
	// position is nil if it has none. The game is told once what is wrong with that.
	position            *position
	checked, unreadable bool

	// By row, as of the last reseat.
	entities []donburi.Entity
	seats    []seat
	sums     []uint64   // of the addresses of its components
	taken    []int32    // the rows that other entities had before
	findings []findings // by batch, as of the last scan
}

func (g *group) has(typ donburi.IComponentType) bool { return slices.Contains(g.types, typ) }

// plain reports whether its positions are in transforms that have no parents.
func (g *group) plain() bool { return g.position != nil && g.position.inherits && !g.family }

// String lists the components, for a warning. Ours are left out, unless there are no others.
func (g *group) String() string {
	var names []string
	for _, typ := range g.types {
		if !isOurs(typ) || len(g.types) == bits.OnesCount32(uint32(g.parts)) {
			names = append(names, typ.Name())
		}
	}
	return "{" + strings.Join(names, ", ") + "}"
}

func (p *Plugin) findGroups() {
	p.spawner.mend(p.world)
	for archetypes := p.world.Archetypes(); p.seen < len(archetypes); p.seen++ {
		types := archetypes[p.seen].ComponentTypes()
		if parts := partsOf(types); parts != 0 {
			p.groups = append(p.groups, group{
				index: p.seen, parts: parts, types: types, family: slices.ContainsFunc(types, isHierarchy), position: p.positionIn(types),
			})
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

// recount corrects donburi's count of an archetype's rows, which is one too high if an entity moved into it before any
// was created there. Pushing no components counts a row and says which, and a move to nowhere takes one off.
func recount(world donburi.World, index int) {
	storages, rows := world.StorageAccessor().Components, len(world.Archetypes()[index].Entities())
	archetype, _ := indices(storages.Storage(Agent).Component, index, 0)
	for row := int(storages.PushComponents(nil, archetype)); row >= rows; row-- {
		storages.Move(archetype, -1)
	}
}

// batch is how many rows are read from a column at a time.
const batch = 256

// readColumn fills a slice with the addresses of one component, which the group must have, from a row onwards.
// Workers may call it, since donburi has made the storage for the group's first row.
func (p *Plugin) readColumn(g *group, typ donburi.IComponentType, first int, addresses []unsafe.Pointer) {
	column := p.world.StorageAccessor().Components.Storage(typ)
	archetype, row := indices(column.Component, g.index, first)
	for i := range addresses {
		addresses[i] = column.Component(archetype, row)
		row++
	}
}

// sumColumn adds the same addresses to the sums of their rows.
func (p *Plugin) sumColumn(g *group, typ donburi.IComponentType, first int, sums []uint64) {
	column := p.world.StorageAccessor().Components.Storage(typ)
	archetype, row := indices(column.Component, g.index, first)
	for i := range sums {
		sums[i] = added(sums[i], column.Component(archetype, row))
		row++
	}
}

// eachBatch passes on all of a column.
func (p *Plugin) eachBatch(g *group, typ donburi.IComponentType, visit func(first int, addresses []unsafe.Pointer)) {
	for first := 0; first < len(g.seats); first += batch {
		addresses := p.addresses[:min(batch, len(g.seats)-first)]
		p.readColumn(g, typ, first, addresses)
		visit(first, addresses)
	}
}

// eachIn visits the agents of a group with the address of one component, which the group must have.
func (p *Plugin) eachIn(g *group, typ donburi.IComponentType, visit func(row int, c unsafe.Pointer)) {
	p.eachBatch(g, typ, func(first int, addresses []unsafe.Pointer) {
		for i, c := range addresses {
			if c != nil && g.seats[first+i].agent != 0 {
				visit(first+i, c)
			}
		}
	})
}
