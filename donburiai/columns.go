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
	sums     []uint64 // of the addresses of its components
	stale    bool
}

func (g *group) has(typ donburi.IComponentType) bool { return slices.Contains(g.types, typ) }

// String lists the components, for a warning. Ours are left out, unless there are no others.
func (g *group) String() string {
	var names []string
	for i, typ := range g.types {
		if partsOf(g.types[i:i+1]) == 0 || len(g.types) == bits.OnesCount32(uint32(g.parts)) {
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

// eachBatch passes on the addresses of one component, which the group must have, from a row onwards.
func (p *Plugin) eachBatch(g *group, typ donburi.IComponentType, visit func(first int, addresses []unsafe.Pointer)) {
	column := p.world.StorageAccessor().Components.Storage(typ)
	for first := 0; first < len(g.seats); first += batch {
		archetype, row := indices(column.Component, g.index, first)
		addresses := p.addresses[:min(batch, len(g.seats)-first)]
		for i := range addresses {
			addresses[i] = column.Component(archetype, row)
			row++
		}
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

// change is a row whose components may not be where they were.
type change struct {
	group *group
	row   int
	set   components.Set
}

// findChanges appends to p.changed. It keeps one word for each row, a polynomial of its addresses, which reads
// half the memory that a copy of them would. That always shows a change to one, and misses a change to several
// about once in 2⁶⁰.
func (p *Plugin) findChanges(g *group) {
	const multiplier = 0x9e3779b97f4a7c15
	storages := p.world.StorageAccessor().Components
	for first := 0; first < len(g.sums); first += batch {
		var room [batch]uint64
		sums := room[:min(batch, len(g.sums)-first)]
		for _, pt := range partTypes() {
			if g.parts&pt.part == 0 {
				continue
			}
			column := storages.Storage(pt.typ)
			archetype, row := indices(column.Component, g.index, first)
			for i := range sums {
				sums[i] = sums[i]*multiplier + uint64(uintptr(column.Component(archetype, row))) + 1
				row++
			}
		}
		for i, sum := range sums {
			if row := first + i; sum != g.sums[row] {
				g.sums[row] = sum
				p.changed = append(p.changed, change{g, row, setOf(p.world.Entry(g.entities[row]))})
			}
		}
	}
}
