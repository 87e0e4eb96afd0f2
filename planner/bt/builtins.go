package bt

import (
	"math"

	"github.com/noumiso/noumiso/planner/blackboard"
)

func (l *Library[A]) builtin(name string, r Role, doc string, build func(*Ports, *node[A]), aliases ...string) {
	l.define(name, r, []Option{Doc(doc), ParallelSafe(), Aliases(aliases...)}, build)
}

// plain builds a node that has no ports.
func plain[A any](o op, status Status) func(*Ports, *node[A]) {
	return func(_ *Ports, n *node[A]) { n.op, n.status = o, status }
}

func (l *Library[A]) defineLeaves() {
	l.builtin("Wait", RoleTask, "Succeeds after a time.", func(p *Ports, n *node[A]) {
		n.op, n.size, n.number, n.deviation = opWait, 1, p.seconds("How long."), p.deviation()
	})
	l.builtin("Sleep", RoleTask, "Is Wait in milliseconds.", func(p *Ports, n *node[A]) {
		n.op, n.size, n.number = opWait, 1, p.milliseconds(newPort(PortNumber, "msec", Required, "How long."))
	})
	l.builtin("WaitUntil", RoleTask, "Succeeds once an expression holds.", func(p *Ports, n *node[A]) {
		n.op, n.holds = opWaitUntil, p.condition(newPort(PortCondition, "condition", Required, "The expression."))
	})
	l.builtin("WaitForEvent", RoleTask, "Succeeds when an event is next raised.", func(p *Ports, n *node[A]) {
		n.op, n.size, n.reads = opWaitForEvent, 1, []blackboard.Slot{p.Event("event", "The event.").Slot}
	})
	l.builtin("If", RoleCondition, "Tests an expression.", func(p *Ports, n *node[A]) {
		n.holds = p.condition(newPort(PortCondition, "condition", Required, "The expression."))
	})
	l.builtin("ScriptCondition", RoleCondition, "Is If under BehaviorTree.CPP's names.", func(p *Ports, n *node[A]) {
		n.holds = p.condition(newPort(PortCondition, "code", Required, "The expression."))
	})
	l.builtin("Script", RoleTask, "Runs assignments and succeeds.", func(p *Ports, n *node[A]) {
		n.op, n.script = opScript, p.script(newPort(PortScript, "code", Required, "The assignments."))
	})
	l.builtin("SetBlackboard", RoleTask, "Writes a key and succeeds.", func(p *Ports, n *node[A]) {
		key := p.key(0, "output_key", "The key to write.")
		value := p.declare(newPort(PortText, "value", Required, "A literal, or a {key} to copy."))
		if n.op = opScript; !key.IsZero() && value.given {
			value.text = key.Name() + " = " + p.operand(key, value.written)
			n.script = p.compileScript(value)
		}
	})
	l.builtin("UnsetBlackboard", RoleTask, "Clears a key and succeeds.", func(p *Ports, n *node[A]) {
		n.op, n.script = opScript, p.key(0, "key", "The key to clear.").Clear
	})
	l.builtin("AlwaysSuccess", RoleTask, "Succeeds.", plain[A](opConstant, Success))
	l.builtin("AlwaysFailure", RoleTask, "Fails.", plain[A](opConstant, Failure))
	l.builtin(subtreeKind, RoleSubtree, "Stands for another tree. Its other ports are that tree's arguments.",
		func(p *Ports, _ *node[A]) { p.subtree() })
}

func (l *Library[A]) defineDecorators() {
	decorator := func(name, doc string, build func(*Ports, *node[A]), aliases ...string) {
		l.builtin(name, RoleDecorator, doc, build, aliases...)
	}
	decorator("Inverter", "Swaps success and failure.", plain[A](opInvert, Idle))
	decorator("ForceSuccess", "Turns failure into success.", plain[A](opForce, Success))
	decorator("ForceFailure", "Turns success into failure.", plain[A](opForce, Failure))
	decorator("Repeat", "Runs its child until it has succeeded count times, or fails.", loop[A](Success, "num_cycles"))
	decorator("Retry", "Runs its child until it has failed count times, or succeeds.", loop[A](Failure, "num_attempts"),
		"RetryUntilSuccessful")
	decorator("KeepRunningUntilFailure", "Starts its child again on the next tick each time that it succeeds.",
		plain[A](opKeepRunning, Idle))
	decorator("RunOnce", "Runs its child to its end once, and never again.", func(p *Ports, n *node[A]) {
		n.op, n.size = opRunOnce, 1
		if p.Flag("then_skip", true, "Whether it is skipped afterwards, or repeats the child's result.") {
			n.status = skipped
		}
	})
	decorator("Delay", "Waits, and then runs its child.", buildDelay[A])
	decorator("Cooldown", "Fails for a time after its child has ended or been aborted.", func(p *Ports, n *node[A]) {
		n.op, n.size, n.number, n.deviation = opCooldown, 1, p.seconds("How long."), p.deviation()
	})
	decorator("TimeLimit", "Aborts its child, and fails, if it runs for too long.", func(p *Ports, n *node[A]) {
		n.op, n.size, n.number, n.deviation = opTimeLimit, 1, p.seconds("How long it may run."), p.deviation()
	})
	decorator("Timeout", "Is TimeLimit in milliseconds.", func(p *Ports, n *node[A]) {
		limit := p.milliseconds(newPort(PortNumber, "msec", Required, "How long it may run; 0 is for ever."))
		n.op, n.size, n.number.value = opTimeLimit, 1, func(b *blackboard.Board) float64 {
			if seconds := limit.Get(b); seconds > 0 {
				return seconds
			}
			return math.Inf(1)
		}
	})
	decorator("Chance", "Runs its child, or without one succeeds, only some of the time.", func(p *Ports, n *node[A]) {
		n.op, p.least = opChance, 0
		n.number = p.between(0, 1, newPort(PortNumber, "probability", Required, "How often, from 0 to 1."))
	})
	decorator("Precondition", "Runs its child if an expression holds on entry.", func(p *Ports, n *node[A]) {
		n.op, n.holds = opGate, p.condition(newPort(PortCondition, "if", Required, "The expression."))
		otherwise := p.Choice("else", []string{"FAILURE", "SUCCESS", "RUNNING", "SKIPPED"}, "The result if it does not.")
		n.status = [...]Status{Failure, Success, Running, skipped}[otherwise]
	})
	decorator("Weight", "Multiplies the score of a branch of a random or utility composite.", func(p *Ports, n *node[A]) {
		n.op, n.number = opScore, p.weight(Required)
	})
	decorator("Score", "Is a Weight that follows a value along a response curve.", buildScore[A])
	decorator("Slot", "Runs the tree that the game has put in it; while empty, its child, or it fails.",
		func(p *Ports, n *node[A]) {
			name := p.Text("slot", Required, "The name that the game fills it by.")
			n.op, n.slot, p.least = opSlot, &hole{text: name, name: blackboard.NameOf(name)}, 0
		})
}

// loop builds a node that runs its child again after a result.
func loop[A any](again Status, alias string) func(*Ports, *node[A]) {
	return func(p *Ports, n *node[A]) {
		count := Port{Name: "count", Aliases: []string{alias}, Type: PortNumber, Default: "-1", Doc: "How many times; -1 is for ever."}
		n.op, n.status, n.size, n.number = opLoop, again, 1, p.between(Forever, math.Inf(1), count)
	}
}

func buildDelay[A any](p *Ports, n *node[A]) {
	seconds := Port{Name: "seconds", Type: PortNumber, Doc: "How long."}
	msec := Port{Name: "delay_msec", Type: PortNumber, Doc: "How long, in milliseconds, in place of seconds."}
	switch inSeconds, inMsec := p.declare(seconds).given, p.declare(msec).given; {
	case inSeconds == inMsec:
		p.Refuse(`Delay needs either the port "seconds" or the port "delay_msec"`)
	case inSeconds:
		n.number = p.between(0, math.Inf(1), seconds)
	default:
		n.number = p.milliseconds(msec)
	}
	n.op, n.size, n.deviation = opDelay, 1, p.deviation()
}
