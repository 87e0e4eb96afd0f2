package noumiso

import (
	"io/fs"

	"github.com/noumiso/noumiso/planner/htn"
)

// Domain compiles a planning domain. Give it to a [Kind], or run it from a tree with [htn.Run].
// The error lists every mistake.
func (d *Definitions) Domain(definition *htn.Definition) (*htn.Domain, error) {
	if len(d.faults) > 0 {
		return nil, d.Err()
	}
	return d.vocabulary.Domains().Compile(definition)
}

// LoadDomain loads a domain file with all that it includes, and returns its first domain. The error lists every
// mistake with its file, line and column, and after one nothing has changed. [Definitions.Reload] reloads it.
func (d *Definitions) LoadDomain(fsys fs.FS, name string) (*htn.Domain, error) {
	if len(d.faults) > 0 {
		return nil, d.Err()
	}
	return d.domains.Load(fsys, name)
}

// Domains returns every domain that has been compiled or loaded.
func (d *Definitions) Domains() *htn.Library { return d.vocabulary.Domains() }
