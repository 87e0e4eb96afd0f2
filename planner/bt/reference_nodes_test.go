package bt_test

import "github.com/noumiso/noumiso/planner/bt"

func (r *reference) decorator(p, child *plan) bt.Status {
	if p.abort&bt.Self != 0 && (!p.running || r.stale(p, p.news)) && r.look(p) {
		if r.halt(child); !p.saw {
			return bt.Failure
		}
	}
	if s := r.refusal(p); s != bt.Idle && (!p.running || p.kind == "_while") {
		return s
	}
	switch {
	case p.kind == "Repeat":
		return r.loop(p, child, bt.Success)
	case p.kind == "Retry":
		return r.loop(p, child, bt.Failure)
	case p.running:
	case p.kind == "Delay", p.kind == "TimeLimit":
		p.due = r.Now + p.time()
	case p.kind == "Bump":
		r.bump(p)
		p.due = r.Now + bt.Time(float64(r.random.Float64()*float64(p.time()))+1e-3)
	case p.kind == "Chance" && r.random.Float64() >= 0.7:
		return bt.Failure
	}
	switch {
	case p.kind == "Delay" && r.Now < p.due:
		return bt.Running
	case p.kind == "TimeLimit" && p.running && r.Now >= p.due:
		return bt.Failure
	}
	s := r.tick(child)
	if p.kind == "KeepRunningUntilFailure" && s != bt.Failure {
		return bt.Running
	}
	if s == bt.Running || s == skip {
		return s
	}
	switch p.kind {
	case "Inverter":
		return bt.Succeed(s != bt.Success)
	case "ForceSuccess", "ForceFailure":
		return bt.Succeed(p.kind == "ForceSuccess")
	case "RunOnce":
		p.saw = true
	case "Cooldown":
		p.due = r.Now + p.time()
	case "_post":
		r.change(p.key)
	}
	return s
}

func (r *reference) loop(p, child *plan, again bt.Status) bt.Status {
	for p.done < p.count {
		instant := !child.running
		if s := r.tick(child); s != again {
			return s
		}
		if p.done++; instant && p.done < p.count {
			return bt.Running
		}
	}
	return again
}

func (r *reference) composite(p *plan) bt.Status {
	switch p.kind {
	case "Sequence", "ReactiveSequence", "SequenceWithMemory":
		return r.inOrder(p, bt.Success)
	case "Selector", "ReactiveSelector":
		return r.inOrder(p, bt.Failure)
	case "Parallel", "ParallelAll":
		return r.together(p)
	case "SimpleParallel":
		return r.background(p)
	case "Switch":
		p.at = min(r.values[p.key], len(p.children)-1)
		r.haltOthers(p, p.at)
		return r.tick(p.children[p.at])
	}
	if p.at == 0 || p.kind == "WhileDoElse" {
		s := r.tick(p.children[0])
		next := map[bt.Status]int{bt.Success: 1, bt.Failure: 2}[s]
		if next == 0 || next == len(p.children) {
			return s
		}
		p.at = next
		r.haltOthers(p, p.at)
	}
	return r.tick(p.children[p.at])
}

// heads returns the decorators at the top of a branch.
func (p *plan) heads() (all []*plan) {
	for ; len(p.children) == 1; p = p.children[0] {
		all = append(all, p)
	}
	return all
}

func (r *reference) preempt(p *plan) {
	for i, branch := range p.children[:p.at] {
		fired, open := false, true
		for _, d := range branch.heads() {
			if d.abort&bt.LowerPriority != 0 && r.stale(d, p.news) && r.look(d) && d.saw {
				fired = true
			}
			open = open && r.refusal(d) == bt.Idle
		}
		if fired && open {
			r.halt(p.children[p.at])
			p.at = i
			return
		}
	}
}

func (r *reference) inOrder(p *plan, onward bt.Status) bt.Status {
	remembers := p.kind == "SequenceWithMemory"
	switch {
	case p.kind == "ReactiveSequence", p.kind == "ReactiveSelector":
		p.at, p.acted = 0, false
	case p.kind == "Selector":
		r.preempt(p)
	case remembers && !p.running:
		p.acted = p.at > 0
	}
	for ; p.at < len(p.children); p.at++ {
		c := p.children[p.at]
		instant := !c.running
		s := r.tick(c)
		if s != onward && s != skip {
			r.haltOthers(p, p.at)
			return s
		}
		p.acted = p.acted || s == onward
		for _, d := range c.heads() {
			if d.abort&bt.LowerPriority != 0 {
				r.look(d)
			}
		}
		if remembers && instant && s == onward && p.at+1 < len(p.children) {
			p.at++
			return bt.Running
		}
	}
	if p.at = 0; !p.acted {
		return skip
	}
	return onward
}

// together is a Parallel that needs two successes or two failures, or a ParallelAll.
func (r *reference) together(p *plan) bt.Status {
	all, skips := len(p.children), 0
	for i, c := range p.children {
		if !p.ended[i] {
			switch r.tick(c) {
			case bt.Success:
				p.ended[i], p.done = true, p.done+1
			case bt.Failure:
				p.ended[i], p.bad = true, p.bad+1
			case skip:
				skips++
			}
		}
		if p.kind == "Parallel" && (p.done == 2 || p.bad == 2 || all-p.bad < 2) {
			return bt.Succeed(p.done == 2)
		}
	}
	switch {
	case skips == all:
		return skip
	case p.kind == "ParallelAll" && p.done+p.bad+skips == all:
		return bt.Succeed(p.bad == 0)
	}
	return bt.Running
}

func (r *reference) background(p *plan) bt.Status {
	main, back := p.children[0], p.children[1]
	if !p.running || p.result == bt.Running {
		p.result = r.tick(main)
	}
	patient := p.count%2 == 1
	if p.result == bt.Running || patient && back.running {
		if r.tick(back) == bt.Running {
			return bt.Running
		}
	}
	return p.result
}
