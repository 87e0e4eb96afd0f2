package table

import (
	"fmt"
	"runtime/debug"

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
