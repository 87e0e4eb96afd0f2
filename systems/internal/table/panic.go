package table

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/planner/bt"
)

// Panic is a panic in the game's code, as systems.Panic documents it.
type Panic struct {
	Agent Entity
	Site  bt.Site
	Frame int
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

// Explain returns a panic of the agent's code.
func (w *Worker) Explain(at bt.Site, cause any) *Panic {
	err, ok := cause.(error)
	if !ok {
		err = fmt.Errorf("%v", cause)
	}
	return &Panic{Agent: w.Self, Site: at, Frame: w.Number, Cause: err, Stack: debug.Stack()}
}

// Blame is deferred round work for agents. It adds to a panic which agent and node it came from.
func (w *Worker) Blame() {
	if w.Acting {
		if cause := recover(); cause != nil {
			panic(w.Accuse(cause))
		}
	}
}

// Accuse returns a panic that has broken off the worker's acting, with the node that was running.
func (w *Worker) Accuse(cause any) *Panic {
	site := w.Runner.TakeSite()
	var at bt.Site
	if w.Thinking {
		at = bt.Site{Tree: site.Tree, Node: site.Node, At: bt.Position(site.At)}
	}
	w.Acting, w.Thinking = false, false
	return w.Explain(at, cause)
}

// Culprit returns the node that is to blame for a panic in a system, or nil if none is.
func (f *Frame) Culprit(cause any) (p *Panic) {
	switch cause := cause.(type) {
	case *Panic:
		p = cause
	case *pool.Panic:
		errors.As(cause, &p)
	default:
		if w := f.Workers[0]; w.Acting {
			p = w.Accuse(cause)
		}
	}
	return p
}

// TakePanics returns those that the workers have caught, in agent order.
func (f *Frame) TakePanics() (all []*Panic) {
	for _, w := range f.Workers {
		all, w.Panics = append(all, w.Panics...), nil
	}
	slices.SortStableFunc(all, func(a, b *Panic) int { return cmp.Compare(a.Agent, b.Agent) })
	return all
}
