package treeload

import (
	"io/fs"

	"github.com/noumiso/noumiso/planner/internal/document"
)

// domainOwner keeps the names of domains apart from those of trees, among the owners.
const domainOwner = "\x00"

// Admit lets files hold planning domains. It is for package domainfile.
func (l *Loader) Admit(domains document.DomainCompiler) { l.domains = domains }

// LoadDomains is like Load, but returns the name of the file's first domain. It is for package domainfile.
func (l *Loader) LoadDomains(fsys fs.FS, name string) (first string, err error) {
	b := l.newBatch()
	if root := b.read(fsys, name, false).top().root; root != nil && root.Domains == nil {
		b.report.Add(root.At, `the file holds no domain; put one under "domains"`)
	} else if root != nil {
		first = root.Domains[0].Name
		if len(root.Domains) > 1 && root.Sorted {
			b.report.Warn(root.Domains[0].At, document.SortedKeys+"%q may not be its first domain; give each domain a file of its own", first)
		}
	}
	return first, l.keep(b)
}

func (l *Loader) prepareDomains(b *batch) {
	for _, d := range b.domains {
		switch owner, fromFile := l.owners[domainOwner+d.Name]; {
		case l.domains == nil:
			b.report.Add(d.At, "this loader reads only trees; give it to domainfile.NewLoader first")
		case b.isElsewhere(owner):
			b.report.Add(d.At, "domain %q has been loaded from %s; rename one of the two", d.Name, owner)
		case !fromFile && l.domains.Has(d.Name):
			b.report.Add(d.At, "the game has defined a domain %q already; rename one of the two", d.Name)
		}
	}
}

// compile loads a batch's trees and domains, all or none. A dry run only finds the mistakes.
func (l *Loader) compile(b *batch, dry bool) error {
	switch {
	case l.domains != nil && b.domains != nil:
		return l.domains.Compile(document.Domains{
			Fields: b.domains, Trees: b.definitions, Describe: b.describeOperators, Values: &b.values, Report: &b.report,
		}, dry)
	case dry:
		return l.library.Check(b.definitions...)
	}
	return l.library.Load(b.definitions...)
}
