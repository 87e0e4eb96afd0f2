package systems

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/planner/bt"
)

// Panic is a panic in the game's code, with where it happened. Unless the game has a handler for it, the frame
// panics again with it, on the goroutine that runs the frame.
type Panic struct {
	Agent Entity
	// Site is zero for code that is no node, such as a sense or a function given to [Actor.Later].
	Site  bt.Site
	Frame int
	// Cause is what was passed to panic, as an error.
	Cause error
	Stack []byte
}

func (p *Panic) Error() string {
	where := ""
	if p.Site != (bt.Site{}) {
		where = fmt.Sprint(" in ", p.Site)
	}
	return fmt.Sprintf("%v panicked%s, in frame %d: %v\n\n%s", p.Agent, where, p.Frame, p.Cause, p.Stack)
}

func (p *Panic) Unwrap() error { return p.Cause }

// OnPanic is noumiso.Definitions.OnPanic.
func (v *vocabulary) OnPanic(handle func(*Panic)) error {
	if handle == nil {
		return errors.New("OnPanic needs a function, not nil")
	}
	err := v.library.Shield(func(a *Actor, at bt.Site, cause any) { a.panics = append(a.panics, a.describe(at, cause)) })
	if err == nil {
		v.onPanic = handle
	}
	return err
}

func (a *Actor) describe(at bt.Site, cause any) *Panic {
	err, ok := cause.(error)
	if !ok {
		err = fmt.Errorf("%v", cause)
	}
	return &Panic{Agent: a.entity, Site: at, Frame: a.ai.frame, Cause: err, Stack: debug.Stack()}
}

// blame is deferred round work for agents. It adds to a panic which agent and node it came from.
func (a *Actor) blame() {
	if !a.acting {
		return
	}
	if cause := recover(); cause != nil {
		site := a.runner.TakeSite()
		at := bt.Site{Tree: site.Tree, Node: site.Node, At: bt.Position(site.At)}
		if !a.thinking {
			at = bt.Site{}
		}
		a.acting, a.thinking = false, false
		panic(a.describe(at, cause))
	}
}

// exit undoes enter. It also says who was acting if the game's code has panicked on this goroutine.
func (ai *AI) exit() {
	ai.busy = false
	switch cause := recover().(type) {
	case nil:
	case *Panic:
		panic(cause)
	case *pool.Panic:
		var p *Panic
		if errors.As(cause, &p) {
			panic(p)
		}
		panic(cause)
	default:
		defer ai.actors[0].blame()
		panic(cause)
	}
}

// reportPanics hands over, in agent order, those that have failed a node.
func (ai *AI) reportPanics() {
	var all []*Panic
	for _, a := range ai.actors {
		all, a.panics = append(all, a.panics...), nil
	}
	slices.SortStableFunc(all, func(a, b *Panic) int { return cmp.Compare(a.Agent, b.Agent) })
	for _, p := range all {
		ai.vocabulary.onPanic(p)
	}
}
