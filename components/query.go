package components

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/queries"
)

// QueryBuffer lets an agent's tree run queries, one at a time. Without it they fail.
type QueryBuffer struct{ link[queries.Buffer] }

// Busy reports whether a query is waiting or under way.
func (q *QueryBuffer) Busy() bool { return q.state != nil && q.state.Busy() }

// Best returns the last query's answer, or false if it has none.
func (q *QueryBuffer) Best() (geom.Vec, bool) {
	if q.state == nil {
		return geom.Vec{}, false
	}
	return q.state.Best()
}

// Link joins the component to its state. It is for the agent table.
func (q *QueryBuffer) Link(b *queries.Buffer) { q.state = b }
