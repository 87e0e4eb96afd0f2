package bt

import (
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

func (l *Library[A]) builtin(name string, r role, doc string, build func(*Ports, *node[A])) {
	l.define(name, r, []Option{Doc(doc), ParallelSafe()}, build)
}

func (l *Library[A]) defineBuiltins() {
	l.builtin("Sequence", roleComposite, "Runs its children in order until one fails.",
		func(_ *Ports, n *node[A]) { n.op = opSequence })
	l.builtin("Selector", roleComposite, "Runs its children in order until one succeeds.",
		func(_ *Ports, n *node[A]) { n.op = opSelector })
	l.builtin("Repeat", roleDecorator, "Runs its child until it has succeeded count times, or fails.",
		func(p *Ports, n *node[A]) {
			n.op, n.size = opRepeat, 1
			n.number = p.AtLeast(Forever, "count", "-1", "How many times; -1 is for ever.")
		})
	l.builtin("Wait", roleTask, "Succeeds after a time.",
		func(p *Ports, n *node[A]) {
			n.op, n.size = opWait, 1
			n.number = p.AtLeast(0, "seconds", Required, "How long.")
			n.deviation = p.AtLeast(0, "deviation", "0", "The most that is added or taken at random.")
		})
	l.builtin("If", roleCondition, "Tests an expression.",
		func(p *Ports, n *node[A]) { n.holds = p.condition("condition", "The expression.") })
	l.builtin("Script", roleTask, "Runs assignments and succeeds.",
		func(p *Ports, n *node[A]) { n.op, n.script = opScript, p.script("code", "The assignments.") })
}

func (p *Ports) condition(name, doc string) func(*blackboard.Board) bool {
	text, ok := p.text(name, Required, doc)
	if !ok {
		return nil
	}
	c, err := expression.CompileCondition(text, p.scope)
	p.check(name, err)
	p.reads = append(p.reads, c.Reads...)
	return c.Holds
}

func (p *Ports) script(name, doc string) func(*blackboard.Board) {
	text, ok := p.text(name, Required, doc)
	if !ok {
		return nil
	}
	run, err := expression.CompileScript(text, p.scope)
	p.check(name, err)
	return run
}
