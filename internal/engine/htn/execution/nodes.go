package execution

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/bt"
)

// Cast is the nodes' view of the agent that they run for. Its methods may be called on any worker.
type Cast interface {
	Runner(interp.Agent) *interp.Runner
	// Execution returns nil if the agent cannot plan.
	Execution(interp.Agent) *Execution
	// Scratch returns a world that is the worker's own.
	Scratch(interp.Agent) *program.World
	// Report has [Dispatcher.Settle] called for the agent, once the trees have been ticked.
	Report(interp.Agent)
}

// DefineNodes defines the nodes Plan and Assist, and returns a library for the domains that they run.
func DefineNodes[A any](nodes *bt.Library[A], cast Cast) *program.Library {
	l := program.NewLibrary(nodes, true)
	defineNodes(l, cast, func(name string, options ...bt.Option) { nodes.Task(name, nil, options...) })
	return l
}

func defineNodes(l *program.Library, cast Cast, define func(name string, options ...bt.Option)) {
	define("Plan", interp.AsHost(func(p *bt.Ports) interp.Host {
		n := &planNode{cast: cast, role: leading, domain: domainPort(l, p)}
		n.repeat = p.Flag("repeat", false, "Whether to run for ever. The node then plans again after each plan, and waits for a key to change while there is none.")
		n.tries = p.AtLeast(1, "tries", "3", "How many steps may fail before the node does.")
		return n.host()
	}), bt.ParallelSafe(), bt.Doc("Plans in a domain and carries out the plan, planning again as need be. It fails if there is no plan."))
	define("Assist", interp.AsHost(func(p *bt.Ports) interp.Host {
		return (&planNode{cast: cast, role: assisting, domain: domainPort(l, p)}).host()
	}), bt.ParallelSafe(), bt.Doc("Runs the steps that the leader of a crew hands to the agent. It never ends."))
}

// domainPort reads the name of a domain, which may be one that is being loaded.
func domainPort(l *program.Library, p *bt.Ports) *program.Domain {
	name := p.Text("domain", bt.Required, "The domain's name.")
	var names []string
	for _, d := range l.Declared() {
		names = append(names, d.Name())
		if d.Name() == name {
			return d
		}
	}
	if name != "" {
		p.Refuse(fmt.Sprintf("there is no domain %q%s", name, suggest.Hint(name, names)))
	}
	return nil
}

type planNode struct {
	cast   Cast
	role   role
	domain *program.Domain
	repeat bool
	tries  bt.Number
}

func (n *planNode) host() interp.Host {
	return interp.Host{Lanes: maxRunning, Tick: n.tick, Abort: n.stop, Guest: n.guest}
}

func (n *planNode) guest(i int) *interp.Tree {
	if operators := n.domain.Current().Operators; i < len(operators) {
		return (*interp.Tree)(operators[i])
	}
	return nil
}

func (n *planNode) stop(a interp.Agent, turn uint64) {
	if e := n.cast.Execution(a); e != nil && turn == e.turn {
		e.Stop()
		n.cast.Report(a)
	}
}

// tick lets the node that has started last have the agent, since a reactive parent starts a node before it aborts the
// one that it replaces. An earlier one that is still running fails.
func (n *planNode) tick(a interp.Agent, turn *uint64) bt.Status {
	e, r := n.cast.Execution(a), n.cast.Runner(a)
	if e != nil && *turn == 0 {
		e.Stop()
		e.turn++
		*turn = e.turn
	}
	if e == nil || *turn != e.turn {
		return bt.Failure
	}
	version, news := n.domain.Current(), false
	if e.role == noRole || e.program != version {
		e.Stop()
		e.role, e.program, e.repeat, e.result, news = n.role, version, n.repeat, bt.Running, true
		e.tries = int32(min(n.tries.Get(r.Board), 1<<30))
	}
	if result := e.result; result != bt.Running {
		n.stop(a, *turn)
		return result
	}
	if n.role == leading && version.Samples != nil {
		for _, s := range version.Samples {
			s.Key.Set(r.Board, s.Holds(r.Board))
		}
		r.WakeAt = min(r.WakeAt, r.Now.Add(boards.AgentPoll))
	}
	if n.role == leading && r.Await(version.Watched) && !news && version.Digest(r.Board) != e.seen {
		news = true
		e.dropFailing(n.cast.Scratch(a), r.Board)
	}
	// Whatever has been taken back stops before anything else starts.
	for i := range e.lanes {
		if e.lanes[i].state != running {
			r.AbortGuest(i)
		}
	}
	for i := range e.lanes {
		if l := &e.lanes[i]; l.busy() {
			t := &l.program.Tasks[l.task]
			l.program.Bind(t.Bound.Params, l.frame, r.Board)
			l.state = running
			switch status := r.RunGuest(i, (*interp.Tree)(t.Operators)); {
			case *turn != e.turn: // an operator has begun a plan of its own, which cannot outlast this one
				return bt.Failure
			case status == bt.Success:
				l.state, news = succeeded, true
			case status == bt.Failure:
				l.state, news = failed, true
			}
		}
	}
	if news || e.wantsSearch() {
		n.cast.Report(a)
	}
	return bt.Running
}
