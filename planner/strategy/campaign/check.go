package campaign

import (
	"io/fs"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Check finds the mistakes in a file without the game: any unit and any place passes. So does any key, if keys is nil.
func Check(fsys fs.FS, name string, keys *blackboard.Schema) error {
	return (&loader{names: Names{Keys: keys}, anyName: true}).load(fsys, name)
}
