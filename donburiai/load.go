package donburiai

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/systems"
)

// Load is the AI's Load for a snapshot that comes from a file or from another world, or for a game that has made its
// entities anew. To roll this world back, the AI's own Restore is enough.
//
// First restore the game's own entities. find then returns the entry that each saved agent now is, from the handle
// that [Plugin.Entity] gave when it was saved; a nil find looks it up with [Plugin.Entry]. Each entry gets exactly
// the saved components of noumiso's, and its position, with a component for that if it has none. For a nil entry,
// an entity with only those is created. Handles, in keys too, stay as they were saved. No task's hook runs, not even
// for an agent that was removed since the last frame.
//
// It is an error if the world has an agent that is none of the saved ones. After an error nothing has changed.
func (p *Plugin) Load(s *noumiso.Snapshot, find func(noumiso.Entity) *donburi.Entry) (systems.Changes, error) {
	if find == nil {
		find = p.entryOrNil
	}
	r, owners := &restorer{Plugin: p, known: p.births}, map[donburi.Entity]noumiso.Entity{}
	for e := range s.Agents() {
		m := element(&r.marks, e.Slot())
		switch entry := find(e); {
		case entry == nil:
			*m = mark{agent: e, birth: p.births + 1}
		case entry.World.Id() != p.world.Id() || !entry.Valid():
			return systems.Changes{}, fmt.Errorf("the entry given for the saved %v is removed, or of another world", e)
		case owners[entry.Entity()] != 0:
			return systems.Changes{}, fmt.Errorf("the saved %v and %v were both given %v", owners[entry.Entity()], e, entry.Entity())
		default:
			*m, owners[entry.Entity()] = mark{agent: e, entity: entry.Entity(), birth: p.life(entry.Entity()).birth}, e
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
