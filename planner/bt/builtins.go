package bt

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func (l *library) builtin(name string, r Role, doc string, build func(*Ports, *interp.Node), aliases ...string) {
	l.define(name, r, []Option{Doc(doc), ParallelSafe(), Aliases(aliases...)}, build)
}

// plain builds a node that has no ports.
func plain(o interp.Op, status Status) func(*Ports, *interp.Node) {
	return func(_ *Ports, n *interp.Node) { n.Op, n.Status = o, status }
}

func (l *library) defineLeaves() {
	l.builtin("Wait", RoleTask, "Succeeds after a time.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size, n.Number, n.Deviation = interp.OpWait, 1, p.seconds("How long."), p.deviation()
	})
	l.builtin("Sleep", RoleTask, "Works like Wait, but takes milliseconds.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size, n.Number = interp.OpWait, 1, p.milliseconds(newPort(PortNumber, "msec", Required, "How long."))
	})
	l.builtin("WaitUntil", RoleTask, "Succeeds once an expression holds.", func(p *Ports, n *interp.Node) {
		n.Op, n.Holds = interp.OpWaitUntil, p.condition(newPort(PortCondition, "condition", Required, "The expression."))
	})
	l.builtin("WaitForEvent", RoleTask, "Succeeds when an event is next raised.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size, n.Reads = interp.OpWaitForEvent, 1, []blackboard.Slot{p.Event("event", "The event.").Slot}
	})
	l.builtin("If", RoleCondition, "Tests an expression.", func(p *Ports, n *interp.Node) {
		n.Holds = p.condition(newPort(PortCondition, "condition", Required, "The expression."))
	})
	l.builtin("ScriptCondition", RoleCondition, "Tests an expression. This is BehaviorTree.CPP's name for If.", func(p *Ports, n *interp.Node) {
		n.Holds = p.condition(newPort(PortCondition, "code", Required, "The expression."))
	})
	l.builtin("Script", RoleTask, "Runs assignments and succeeds.", func(p *Ports, n *interp.Node) {
		n.Op = interp.OpScript
		setScript(n, p.compileScript(p.source(newPort(PortScript, "code", Required, "The assignments."))))
	})
	l.builtin("SetBlackboard", RoleTask, "Writes a key and succeeds.", func(p *Ports, n *interp.Node) {
		key := p.key(0, "output_key", "The key to write.")
		value := p.declare(newPort(PortText, "value", Required, "A literal, or a {key} to copy."))
		n.Op = interp.OpScript
		if !key.IsZero() && value.given {
			value.text = key.Name() + " = " + p.operand(key, value.written)
			n.Holds = p.present(value.written)
			setScript(n, p.compileScript(value))
		}
	})
	l.builtin("UnsetBlackboard", RoleTask, "Clears a key and succeeds.", func(p *Ports, n *interp.Node) {
		n.Op, n.Script = interp.OpScript, p.key(0, "key", "The key to clear.").Clear
	})
	l.builtin("AlwaysSuccess", RoleTask, "Succeeds.", plain(interp.OpConstant, Success))
	l.builtin("AlwaysFailure", RoleTask, "Fails.", plain(interp.OpConstant, Failure))
	l.builtin(subtreeKind, RoleSubtree, "Calls another tree. Its other ports are that tree's arguments.",
		func(p *Ports, _ *interp.Node) { p.subtree() })
}

func (l *library) defineDecorators() {
	decorator := func(name, doc string, build func(*Ports, *interp.Node), aliases ...string) {
		l.builtin(name, RoleDecorator, doc, build, aliases...)
	}
	decorator("Inverter", "Swaps success and failure.", plain(interp.OpInvert, Idle))
	decorator("ForceSuccess", "Turns failure into success.", plain(interp.OpForce, Success))
	decorator("ForceFailure", "Turns success into failure.", plain(interp.OpForce, Failure))
	decorator("Repeat", "Runs its child until it has succeeded count times, or fails.", loop(Success, "num_cycles"))
	decorator("Retry", "Runs its child until it has failed count times, or succeeds.", loop(Failure, "num_attempts"),
		"RetryUntilSuccessful")
	decorator("KeepRunningUntilFailure", "Starts its child again on the next tick each time that it succeeds.",
		plain(interp.OpKeepRunning, Idle))
	decorator("RunOnce", "Runs its child to its end once, and never again.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size = interp.OpRunOnce, 1
		if p.Flag("then_skip", true, "Whether it is skipped afterwards, or repeats the child's result.") {
			n.Status = interp.Skipped
		}
	})
	decorator("Delay", "Waits, and then runs its child.", buildDelay)
	decorator("Cooldown", "Fails for a time after its child has ended or been aborted.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size, n.Number, n.Deviation = interp.OpCooldown, 1, p.seconds("How long."), p.deviation()
	})
	decorator("TimeLimit", "Aborts its child, and fails, if it runs for too long.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size, n.Number, n.Deviation = interp.OpTimeLimit, 1, p.seconds("How long it may run."), p.deviation()
	})
	decorator("Timeout", "Works like TimeLimit, but takes milliseconds.", func(p *Ports, n *interp.Node) {
		limit := p.milliseconds(newPort(PortNumber, "msec", Required, "How long it may run; 0 is for ever."))
		n.Op, n.Size, n.Number = interp.OpTimeLimit, 1, interp.Computed(func(b *blackboard.Board) float64 {
			if seconds := limit.Get(b); seconds > 0 {
				return seconds
			}
			return math.Inf(1)
		})
	})
	decorator("Chance", "Runs its child with some probability, and otherwise fails. Without a child, it succeeds with that probability.", func(p *Ports, n *interp.Node) {
		n.Op, p.least = interp.OpChance, 0
		n.Number = p.between(0, 1, newPort(PortNumber, "probability", Required, "The probability, from 0 to 1."))
	})
	decorator("Precondition", "Runs its child if an expression holds on entry.", func(p *Ports, n *interp.Node) {
		n.Op, n.Holds = interp.OpGate, p.condition(newPort(PortCondition, "if", Required, "The expression."))
		otherwise := p.Choice("else", []string{"FAILURE", "SUCCESS", "RUNNING", "SKIPPED"}, "The result if it does not.")
		n.Status = [...]Status{Failure, Success, Running, interp.Skipped}[otherwise]
	})
	decorator("Weight", "Multiplies the score of a branch of a random or utility composite.", func(p *Ports, n *interp.Node) {
		n.Op, n.Number = interp.OpScore, p.weight(Required)
	})
	decorator("Score", "Multiplies the score of a branch, as Weight does, by a response curve over a value.", buildScore)
	decorator("Slot", "Runs the tree that the game has put in this slot. While the slot is empty, it runs its child, or fails if it has none.",
		func(p *Ports, n *interp.Node) {
			n.SetSlot(p.Text("slot", Required, "The name by which the game fills the slot."))
			p.least = 0
		})
}

// loop builds a node that runs its child again after a result.
func loop(again Status, alias string) func(*Ports, *interp.Node) {
	return func(p *Ports, n *interp.Node) {
		count := Port{Name: "count", Aliases: []string{alias}, Type: PortNumber, Default: "-1", Doc: "How many times; -1 is for ever."}
		n.Op, n.Status, n.Size, n.Number = interp.OpLoop, again, 1, p.between(Forever, math.Inf(1), count)
	}
}

func buildDelay(p *Ports, n *interp.Node) {
	seconds := Port{Name: "seconds", Type: PortNumber, Doc: "How long."}
	msec := Port{Name: "delay_msec", Type: PortNumber, Doc: "How long, in milliseconds, in place of seconds."}
	switch inSeconds, inMsec := p.declare(seconds).given, p.declare(msec).given; {
	case inSeconds == inMsec:
		p.Refuse(`Delay needs either the port "seconds" or the port "delay_msec"`)
	case inSeconds:
		n.Number = p.between(0, math.Inf(1), seconds)
	default:
		n.Number = p.milliseconds(msec)
	}
	n.Op, n.Size, n.Deviation = interp.OpDelay, 1, p.deviation()
}
