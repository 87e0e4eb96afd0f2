package bt_test

import (
	"slices"

	"github.com/noumiso/noumiso/planner/bt"
)

const skip = bt.Status(99)

// plan is a node of a random tree, and its state in the reference.
type plan struct {
	kind, name string
	script     string // of a Leaf
	key        string // that it tests, or else changes
	count      int    // or a time, in frames
	abort      bt.Abort
	onValue    bool
	children   []*plan

	running       bool
	at, done, bad int
	acted, saw    bool
	sawValue      int
	due           bt.Time
	sleeps        byte
	news          map[string]bool // what has happened since it was last ticked
	ended         []bool
	result        bt.Status
}

// reference interprets a plan in the plainest way: it visits the tree on every frame.
type reference struct {
	agent
	root    *plan
	values  map[string]int
	changed []string
}

func (r *reference) change(key string) {
	r.values[key]++
	r.changed = append(r.changed, key)
}

func (r *reference) holds(p *plan) bool { return r.values[p.key]%3 != 0 }

func (p *plan) walk(visit func(*plan)) {
	visit(p)
	for _, c := range p.children {
		c.walk(visit)
	}
}

func (r *reference) frame() bt.Status {
	r.root.walk(func(p *plan) {
		if p.kind == "Bump" && p.running && r.Now >= p.due {
			r.bump(p)
			p.due = max(p.due+p.time(), r.Now)
		}
	})
	r.root.walk(func(p *plan) {
		if p.news == nil || !p.running {
			p.news = map[string]bool{}
		}
		for _, key := range r.changed {
			p.news[key] = true
		}
	})
	r.changed = nil
	if s := r.tick(r.root); s != skip {
		return s
	}
	return bt.Success
}

func (p *plan) time() bt.Time { return bt.Time(100 * p.count) }

func (r *reference) bump(p *plan) {
	r.note(p.name, "V")
	r.change(p.key)
}

func (r *reference) tick(p *plan) bt.Status {
	if !p.running {
		p.done, p.bad, p.acted, p.sleeps, p.ended = 0, 0, false, 0, make([]bool, len(p.children))
		if p.kind != "SequenceWithMemory" {
			p.at = 0
		}
	}
	var s bt.Status
	switch len(p.children) {
	case 0:
		s = r.leaf(p)
	case 1:
		s = r.decorator(p, p.children[0])
	default:
		s = r.composite(p)
	}
	if p.running, p.news = s == bt.Running, nil; !p.running {
		r.halt(p.children...)
	}
	return s
}

func (r *reference) halt(nodes ...*plan) {
	for _, p := range nodes {
		if !p.running {
			continue
		}
		p.running = false
		r.halt(p.children...)
		switch p.kind {
		case "Leaf":
			r.note(p.name, "H")
		case "Cooldown":
			p.due = r.Now + p.time()
		case "_onHalted":
			r.change(p.key)
		}
	}
}

func (r *reference) haltOthers(p *plan, keep int) {
	r.halt(slices.Delete(slices.Clone(p.children), keep, keep+1)...)
}

func runUnless(done bool) bt.Status {
	if done {
		return bt.Success
	}
	return bt.Running
}

func (r *reference) leaf(p *plan) bt.Status {
	switch p.kind {
	case "If", "Test":
		return bt.Succeed(r.holds(p))
	case "Script":
		r.change(p.key)
		return bt.Success
	case "WaitUntil":
		return runUnless(r.holds(p))
	case "WaitForEvent":
		if !p.running {
			p.sawValue = r.values["alarm"]
		}
		return runUnless(p.sawValue != r.values["alarm"])
	case "Wait":
		if !p.running {
			p.due = r.Now + p.time()
		}
		return runUnless(r.Now >= p.due)
	}
	woken := map[byte]bool{0: true, 'z': r.Now >= p.due, 'k': p.news["n"], 'e': p.news["alarm"], 'g': p.news["signal"]}
	if !woken[p.sleeps] {
		return bt.Running
	}
	letter := r.step(p.name, p.script)
	if r.note(p.name, string(letter)); letter < 'a' {
		p.sleeps = 0
		return status(letter)
	}
	p.sleeps, p.due = letter, r.Now+300
	return bt.Running
}

// look has an observer test its key, and reports whether it sees something new.
func (r *reference) look(p *plan) bool {
	saw, value := p.saw, p.sawValue
	p.saw, p.sawValue, p.due = r.holds(p), r.values[p.key], r.Now+200
	return saw != p.saw || p.onValue && value != p.sawValue
}

func (r *reference) stale(p *plan, news map[string]bool) bool {
	if p.kind == "Polled" {
		return r.Now >= p.due
	}
	return news[p.key]
}

func (p *plan) guards() bool { return p.kind == "If" || p.kind == "Test" || p.kind == "Polled" }

// refusal returns what a decorator answers in place of starting its child, or Idle.
func (r *reference) refusal(p *plan) bt.Status {
	switch {
	case p.guards() && !r.holds(p), p.kind == "_failureIf" && r.holds(p), p.kind == "Cooldown" && r.Now < p.due:
		return bt.Failure
	case p.kind == "_skipIf" && r.holds(p), p.kind == "_while" && !r.holds(p), p.kind == "RunOnce" && p.saw:
		return skip
	}
	return bt.Idle
}
