package strategy

import "github.com/noumiso/noumiso/geom"

// Reporter is a commander that can explain itself. The inspector shows the report of every job that is one.
type Reporter interface {
	// Report is called between frames, and must change nothing. It may allocate.
	Report() Report
}

// Report is what a commander is doing and why, in words.
type Report struct {
	// Name tells it from other commanders, and Summary is one sentence on how it stands.
	Name, Summary string
	Sections      []Section
}

// Section is a list in a [Report], such as "Waves".
type Section struct {
	Title   string
	Entries []Entry
}

// Entry is one objective, wave, purchase or belief.
type Entry struct {
	What, Why string
	// At is where it is, or is bound for. It is nil if it has no place.
	At *geom.Vec
	// Units are those that it concerns. The inspector selects them, if they are agents.
	Units []ID
}
