package interp

// Request is what a game has asked of a cursor: to run a tree, and then to fill some of its slots. It is never changed, so
// copies of a component may share it.
type Request struct {
	Tree *Tree
	// Unless Earlier is nil, this request is Earlier and one more filling.
	Earlier *Request
	Slot    string
	Filling *Tree
}

// Request returns the request to run a tree with its slots as they are. For a nil tree it is nil.
func (t *Tree) Request() *Request {
	switch {
	case t == nil:
		return nil
	case t.plain.Tree == nil: // a zero Tree, which whoever runs it refuses
		return &Request{Tree: t}
	}
	return &t.plain
}

// Fills reports whether a request, which may be nil, fills any slot.
func (r *Request) Fills() bool { return r != nil && r.Earlier != nil }

// Fill makes a request's fillings, the earliest first.
func (r *Request) Fill(c *Cursor) {
	if r.Fills() {
		r.Earlier.Fill(c)
		_ = c.Fill(r.Slot, r.Filling) // fails only if a reload has removed the slot since it was checked
	}
}
