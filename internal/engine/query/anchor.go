package query

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/queries"
)

// Item is a candidate answer.
type Item = queries.Item

// Entity is a handle to an agent.
type Entity = queries.Entity

// Fault is why a query has no answer.
type Fault = queries.Fault

// Limits on one query.
const (
	maxItems  = queries.MaxItems // which is 1 << indexBits
	maxSteps  = queries.MaxSteps
	maxWeight = 1000
)

// anchor is a member of a context, as a plan holds it.
type anchor struct {
	queries.Anchor
	vital bool // a key named this agent, so the query fails if it is removed
}

func (a *anchor) code(c *wire.Coder) {
	codeItem(c, &a.Item)
	c.Vec(&a.Facing)
	c.Bool(&a.vital)
}

func codeItem(c *wire.Coder, it *Item) {
	c.Vec(&it.At)
	c.Float(&it.Height)
	wire.Int(c, &it.Who)
}

// appendAnchors appends anchors in the form that a game sees.
func appendAnchors(dst []queries.Anchor, anchors []anchor) []queries.Anchor {
	for i := range anchors {
		dst = append(dst, anchors[i].Anchor)
	}
	return dst
}
