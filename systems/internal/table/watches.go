package table

import (
	"math/bits"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/prefetch"
)

// watchList lets a sync pass quickly over the components that the game has left alone.
//
// Each component is an allocation of its own, so in the order of slots each would cost a cache miss and a walk of the page
// tables. The list is in the order in which they were made, which is nearly that of their addresses.
type watchList struct {
	watches []watch
	watchOf paged.Column[int32] // by slot, one more than the index
	dropped int                 // how many watches are of agents that have gone
}

// watch is an agent's usual components, and what Audit last found in them.
type watch struct {
	watched
	request    *interp.Request
	owner      *state.Generation
	settings   uint64 // a digest
	generation state.Generation
	slot       int32 // -1 once dropped
}

type watched struct {
	agent   *components.Agent // nil until the first audit
	board   *components.Blackboard
	sensors *components.Sensors
	cursor  *components.TreeCursor
	route   *components.Route
	buffer  *components.QueryBuffer
}

// expose notes that the game has an agent's components, and has the next sync audit them. No worker may call it.
func (p *Parts) expose(slot int) {
	if p.reach[slot] < ofGame {
		p.watches = append(p.watches, watch{slot: int32(slot)})
		*paged.Open(&p.watchOf, slot) = int32(len(p.watches))
	}
	p.reach[slot] = ofGame
}

// startWatch is for an exposed agent that Audit has found to be in order.
func (p *Parts) startWatch(slot int) {
	if p.Has(slot, rareParts) {
		return
	}
	t, b, w := p.t, p.Bound(slot), &p.watches[paged.Get(&p.watchOf, slot)-1]
	w.watched = watched{t.Agent(slot), t.Board[slot], b.Sensors, b.TreeCursor, b.Route, b.QueryBuffer}
	w.owner, w.generation, w.settings = &b.Generation, b.Generation, digest(w.agent, t.Vocabulary.Schema.Shares())
	if w.cursor != nil {
		w.request = hidden.Of(w.cursor).Request
	}
	p.reach[slot] = ofWatch
}

// doubt has the next sync audit a watched agent, whose columns may have changed.
func (p *Parts) doubt(slot int) {
	if p.reach[slot] == ofWatch {
		p.reach[slot] = ofGame
	}
}

func (p *Parts) dropWatch(slot int) {
	if p.reach[slot] >= ofGame {
		p.watches[paged.Get(&p.watchOf, slot)-1] = watch{slot: -1}
		p.dropped++
	}
}

// Watches returns the length of the list, after closing its gaps if those are many.
func (p *Parts) Watches() int {
	if p.dropped <= len(p.watches)/8 {
		return len(p.watches)
	}
	kept := p.watches[:0]
	for i := range p.watches {
		if w := &p.watches[i]; w.slot >= 0 {
			kept = append(kept, *w)
			*paged.At(&p.watchOf, int(kept[len(kept)-1].slot)) = int32(len(kept))
		}
	}
	clear(p.watches[len(kept):])
	p.watches, p.dropped = kept, 0
	return len(kept)
}

// CheckWatches goes through part of the list, and leaves to Audit the agents whose components have changed.
func (p *Parts) CheckWatches(_, lo, hi int) {
	const lead = 8 // how many agents ahead the components are fetched
	watches, shares := p.watches[lo:hi], p.t.Vocabulary.Schema.Shares()
	for i := range watches {
		if i+lead < len(watches) {
			prefetch.Each(&watches[i+lead].watched)
		}
		if w := &watches[i]; w.agent != nil && (w.settings != digest(w.agent, shares) || !w.intact()) {
			p.doubt(int(w.slot))
		}
	}
}

// intact is [Parts.Intact], from the watch alone.
func (w *watch) intact() bool {
	return (w.board == nil || w.board.Linked()) &&
		(w.sensors == nil || state.Matches(&hidden.Of(w.sensors).Link, w.owner, w.generation)) &&
		(w.cursor == nil || state.Matches(&hidden.Of(w.cursor).Link, w.owner, w.generation) && hidden.Of(w.cursor).Request == w.request) &&
		(w.route == nil || state.Matches(&hidden.Of(w.route).Link, w.owner, w.generation) && !hidden.Of(w.route).Listed) &&
		(w.buffer == nil || state.Matches(hidden.Of(w.buffer), w.owner, w.generation))
}

// digest sums up what an audit depends on: the settings, and whether any key is shared. It misses a change about once in 2⁶⁴.
func digest(a *components.Agent, shares bool) uint64 {
	var w [8]uint64
	_ = unsafe.Sizeof(w) - unsafe.Sizeof(*a) // does not compile unless it fits
	copy(bytesOf(&w), bytesOf(a))
	sum := mix(w[0]^0x9e3779b97f4a7c15, w[1]^0xbf58476d1ce4e5b9) + mix(w[2]^0x94d049bb133111eb, w[3]^0xd6e8feb86659fd93) +
		mix(w[4]^0xa0761d6478bd642f, w[5]^0xe7037ed1a0b428db) + mix(w[6]^0x8ebc6af09c88c6e3, w[7]^0x589965cc75374cc3)
	if shares {
		sum++
	}
	return sum
}

// mix folds a whole product, so that every bit of each factor counts.
func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func bytesOf[T any](v *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v)) }
