package domainfile

import (
	"io/fs"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/internal/compile"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/treeload"
)

// Limits on a file with all that it includes, besides those of packages treefile and htn.
const (
	maxDomains = 256
	maxTasks   = 4096
)

// Loader loads domain files into a library. Use it on one goroutine, and between frames.
type Loader struct {
	files   *treeload.Loader
	library *htn.Library
}

// NewLoader returns a loader that works through a loader of trees, for the same nodes as the library's. From then on
// that one reads domains too, wherever a file holds them: check and reload domain files with it.
func NewLoader(trees *treefile.Loader, library *htn.Library) *Loader {
	files := (*treeload.Loader)(trees)
	files.Admit(compiler{library})
	return &Loader{files, library}
}

// Load compiles the keys, trees and domains of a file and its includes, and returns the file's first domain.
// [htn.Library.Domain] finds its others. If there is any mistake it changes nothing, and returns them all as bt.Errors.
func (l *Loader) Load(fsys fs.FS, name string) (*htn.Domain, error) {
	first, err := l.files.LoadDomains(fsys, name)
	if err != nil {
		return nil, err
	}
	return l.library.Domain(first), nil
}

type compiler struct{ library *htn.Library }

func (c compiler) Has(name string) bool { return c.library.Domain(name) != nil }

func (c compiler) Compile(files document.Domains, dry bool) error {
	var domains []*spec.Domain
	tasks := 0
	for _, f := range files.Fields {
		r := reader{files, &spec.Domain{Name: nameOf(f)}}
		r.readDomain(f)
		tasks += len(r.domain.Tasks)
		if len(domains) == maxDomains || tasks > maxTasks {
			files.Report.Add(f.At, "with this domain there are over %d domains or %d tasks", maxDomains, maxTasks)
			return nil
		}
		domains = append(domains, r.domain)
	}
	return compile.Load((*program.Library)(c.library), domains, files.Trees, dry || files.Report.Err() != nil)
}
