package components

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/queries"
)

// QueryBuffer lets an agent's tree run queries, one at a time. Without it they fail.
type QueryBuffer struct{ queryBufferPart }

type queryBufferPart = hidden.Part[state.Link[query.Buffer]]

// Busy reports whether a query is waiting or under way.
func (q *QueryBuffer) Busy() bool {
	linked := state.Get(hidden.Of(q))
	return linked != nil && linked.Busy()
}

// Best returns where the first item of the last query's answer is, or false if it has none.
func (q *QueryBuffer) Best() (geom.Vec, bool) {
	linked := state.Get(hidden.Of(q))
	if linked == nil {
		return geom.Vec{}, false
	}
	best, ok := linked.Best()
	return best.At, ok
}

// Items returns the answer of the last query that found any, best first. The caller must not change the slice,
// which is valid until the next frame.
func (q *QueryBuffer) Items() []queries.Item {
	linked := state.Get(hidden.Of(q))
	if linked == nil {
		return nil
	}
	return linked.Items()
}

// Err returns why the last query failed, which is a [queries.Fault], or else nil.
func (q *QueryBuffer) Err() error {
	linked := state.Get(hidden.Of(q))
	if linked == nil {
		return nil
	}
	return linked.Err()
}
