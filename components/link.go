package components

// link joins a component to the state that its engine works on.
//
// The state is kept outside the component so that it survives being overwritten, and running tasks can still
// be aborted. A component's methods never write through the link: they note a request and cut the link, which
// the next sync notices. So a copy cannot disturb the original.
type link[S any] struct{ state *S }

// linked reports whether the component is in step with a state.
func (l *link[S]) linked(state *S) bool { return l.state == state && state != nil }
