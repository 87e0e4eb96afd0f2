package queries

// The game's own steps. Each is called with the asker. The slices that it is given are valid only during the call.
type (
	// Generator appends items for one member of its context. One that is not finite is dropped.
	Generator[A any] func(asker A, around Anchor, dst []Item) []Item
	// Modifier changes a batch of items in place. To drop one, it sets a coordinate to NaN.
	Modifier[A any] func(asker A, context []Anchor, items []Item)
	// Evaluator measures a batch of items from one member of its context. The values start at 0; NaN is none.
	Evaluator[A any] func(asker A, from Anchor, items []Item, values []float64)
	// Members appends the members of a context.
	Members[A any] func(asker A, dst []Anchor) []Anchor
	// Rays sets, for each item, the share of the way to it at which a ray is stopped, or 1 if it is not.
	Rays[A any] func(asker A, from Item, to []Item, reach []float64)
)

// Costly is the least cost, in units of the budget for each item, of an evaluator that is asked about one item at a
// time and only if that could win. A cheaper one is asked about all, in batches.
const Costly = 5
