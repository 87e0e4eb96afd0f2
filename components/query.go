package components

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/queries"
)

// QueryBuffer lets an agent's tree run queries, one at a time. Without it they fail.
type QueryBuffer struct{ link[query.Buffer] }

// Busy reports whether a query is waiting or under way.
func (q *QueryBuffer) Busy() bool { return q.state != nil && q.state.Busy() }

// Best returns where the first item of the last query's answer is, or false if it has none.
func (q *QueryBuffer) Best() (geom.Vec, bool) {
	if q.state == nil {
		return geom.Vec{}, false
	}
	best, ok := q.state.Best()
	return best.At, ok
}

// Items returns the answer of the last query that found any, best first. The caller must not change the slice,
// which is valid until the next frame.
func (q *QueryBuffer) Items() []queries.Item {
	if q.state == nil {
		return nil
	}
	return q.state.Items()
}

// Err returns why the last query failed, which is a [queries.Fault], or else nil.
func (q *QueryBuffer) Err() error {
	if q.state == nil {
		return nil
	}
	return q.state.Err()
}
