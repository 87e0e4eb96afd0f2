// Package tenancy is what a grid knows of the AIs that have run on it, since a game may make several on one grid.
package tenancy

import "sync"

// Footprint is the tiles from Left and Top up to, but not including, Right and Bottom.
type Footprint struct{ Left, Top, Right, Bottom uint16 }

// Holds is the tiles that one AI's agents hold, by slot.
type Holds []Footprint

// Record is safe for concurrent use, since AIs that only read a grid may share it.
type Record struct {
	mu     sync.Mutex
	holds  *Holds
	levels map[uint64]bool
}

// Succeed notes the holds of a new AI, and returns those of the one before, or nil.
func (r *Record) Succeed(next *Holds) (last *Holds) {
	r.mu.Lock()
	defer r.mu.Unlock()
	last, r.holds = r.holds, next
	return last
}

// NoteLevel records the digest of a level that has been played on the grid.
func (r *Record) NoteLevel(digest uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.levels == nil {
		r.levels = map[uint64]bool{}
	}
	r.levels[digest] = true
}

// HadLevel reports whether [Record.NoteLevel] has been given a digest.
func (r *Record) HadLevel(digest uint64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.levels[digest]
}
