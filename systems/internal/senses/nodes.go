package senses

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// nodes builds those that take the name of a sense.
type nodes struct{ *table.Vocabulary }

// DefineNodes defines those of the senses.
func DefineNodes(v *table.Vocabulary) {
	n := nodes{v}
	instant := func(name string, build func(*bt.Ports) func(*table.Worker) bool, doc string) {
		bt.DefineTask(v.Nodes, name, func(p *bt.Ports) bt.Task[*table.Worker, struct{}] {
			do := build(p)
			return bt.Task[*table.Worker, struct{}]{Start: func(w *table.Worker, _ *struct{}) bt.Status { return bt.Succeed(do(w)) }}
		}, bt.ParallelSafe(), bt.Doc(doc))
	}
	instant("MakeNoise", buildMakeNoise, "Makes a noise, which is heard in the next frame.")
	instant("Emit", n.buildEmit, "Sends out a stimulus, to one agent or to all within a radius. One of the ports to and radius must be given.")
	instant("Recall", n.buildRecall, "Writes the most important record in the agent's sense memory to keys. Fails if there is none.")
	instant("TellFriends", n.buildTellFriends, "Reports the agent's most important record to nearby friends. Fails if there is none.")
	instant("Forget", n.buildForget, "Drops records from the agent's memory.")
	n.definePursuit()
	v.Nodes.Condition("Remembers", n.buildRemembers, bt.ParallelSafe(), bt.Polled(0.1), bt.Doc(
		"Succeeds if the agent's sense memory has a record that matches the ports. While observed, it is tested ten times a second."))
}

// recordPorts are those by which a node picks records.
type recordPorts struct {
	fixed  sensors.Filter
	of     blackboard.Key[table.Entity]
	within bt.Number
}

func (n nodes) readQuarryPorts(p *bt.Ports) *recordPorts {
	rp := new(recordPorts)
	rp.of = bt.OptionalKey[table.Entity](p, "of", "The agent that the record must be about. The node fails if the key is unset.")
	rp.fixed.Senses = choose(n.Vocabulary, p, []string{anySense, "Seen", "Heard", "Hurt", "Touched", "Told"},
		"The sense that produced the record. A game's own senses are choices too.")
	rp.within = p.AtLeast(0, "within", "0", "The record's maximum age in seconds. 0 means any age.")
	rp.fixed.InView = p.Flag("inView", false, "Whether the record's agent must be in view now.")
	rp.fixed.Relation = [...]sensors.Relation{0, sensors.Hostile, sensors.Neutral, sensors.Friendly, sensors.Anyone}[p.Choice(
		"relation", []string{"AsSensed", "Hostile", "Neutral", "Friendly", "Any"},
		"The present relation to the record's agent. AsSensed skips an agent that has changed sides, unless the sense would still detect it.")]
	return rp
}

func (n nodes) readRecordPorts(p *bt.Ports) *recordPorts {
	rp := n.readQuarryPorts(p)
	rp.fixed.Alive = p.Flag("alive", false, "Whether the record's agent must still exist.")
	return rp
}

func (rp *recordPorts) filter(w *table.Worker) (f sensors.Filter, ok bool) {
	f = rp.fixed
	f.Within = rp.within.Get(w.Blackboard())
	if !rp.of.IsZero() {
		f.Who = rp.of.Get(w.Blackboard())
	}
	return f, f.Who != 0 || rp.of.IsZero()
}

func (rp *recordPorts) recall(w *table.Worker) (sensors.Record, bool) {
	if f, ok := rp.filter(w); ok {
		return Recall(w, f)
	}
	return sensors.Record{}, false
}

func (n nodes) buildRemembers(p *bt.Ports) func(*table.Worker) bool {
	records := n.readRecordPorts(p)
	return func(w *table.Worker) bool {
		f, ok := records.filter(w)
		if !ok {
			return false
		}
		_, found := Recall(w, f)
		if found {
			w.Runner.Learnt(lastStimulus(w, f))
		}
		return found
	}
}

func (n nodes) buildRecall(p *bt.Ports) func(*table.Worker) bool {
	keys := table.SenseKeys{
		At:  bt.OptionalKey[geom.Vec](p, "at", "The key that receives the record's last known position."),
		Who: bt.OptionalKey[table.Entity](p, "who", "The key that receives the record's agent. It is cleared if the record has none."),
	}
	records := n.readRecordPorts(p)
	predict := p.AtLeast(0, "predict", "0", "Extrapolates the position by the last known velocity, for the record's age but at most this many seconds.")
	return func(w *table.Worker) bool {
		r, found := records.recall(w)
		if !found {
			return false
		}
		if ahead := min(predict.Get(w.Blackboard()), r.Age(w.Seconds)); ahead > 0 {
			r.Position = r.Position.Add(r.Velocity.Scale(ahead))
		}
		write(&keys, w.Blackboard(), &r)
		return true
	}
}

func (n nodes) buildForget(p *bt.Ports) func(*table.Worker) bool {
	records := n.readRecordPorts(p)
	return func(w *table.Worker) bool {
		f, ok := records.filter(w)
		if ok {
			Forget(w, f)
		}
		return ok
	}
}

func (n nodes) buildTellFriends(p *bt.Ports) func(*table.Worker) bool {
	radius, delay := p.AtLeast(0, "radius", bt.Required, "How far away they may be."), readDelay(p)
	records := n.readRecordPorts(p)
	return func(w *table.Worker) bool {
		r, found := records.recall(w)
		reports := sensors.Reports{Range: radius.Get(w.Blackboard()), Delay: delay.Get(w.Blackboard())}
		return found && emitValid(w, reports.Of(w.Self, &r))
	}
}

func readDelay(p *bt.Ports) bt.Number {
	return p.AtLeast(0, "delay", "0", "The seconds that it takes to arrive.")
}

func buildMakeNoise(p *bt.Ports) func(*table.Worker) bool {
	radius := p.AtLeast(0, "radius", bt.Required, "How far it carries.")
	loudness := p.AtLeast(0, "loudness", "1", "How loud it is where it is made. With 0 there is none.")
	place := p.Place("at", "self", "Where it is made. The node fails if that is unset or gone.")
	return func(w *table.Worker) bool {
		at, found := w.Resolve(place)
		n := sensors.Noise{Position: at, Radius: radius.Get(w.Blackboard()), Source: w.Self, Loudness: loudness.Get(w.Blackboard())}
		return found && (n.Loudness == 0 || emitValid(w, n.Stimulus()))
	}
}

func (n nodes) buildEmit(p *bt.Ports) func(*table.Worker) bool {
	sense := choose(n.Vocabulary, p, []string{"Hurt", "Touched", "Told", "Heard"}, "The sense that it is for. A game's own senses are choices too.")
	to := bt.OptionalKey[table.Entity](p, "to", "The only agent that it reaches. The node fails if that is unset or gone.")
	radius := p.AtLeast(0, "radius", "0", "How far it spreads, or a noise carries.")
	strength, delay := p.AtLeast(0, "strength", "1", "Its strength, such as an amount of damage. With 0, nothing is sent."), readDelay(p)
	place := p.Place("at", "self", "Where it comes from. The node fails if that is unset or gone.")
	if r, fixed := radius.Fixed(); fixed && r == 0 && !p.Given("to") {
		p.Refuse(`it reaches nobody: give it an agent in "to", or a "radius" above 0`)
	}
	return func(w *table.Worker) bool {
		b := w.Blackboard()
		at, found := w.Resolve(place)
		s := sensors.Stimulus{
			Sense: sense, Source: w.Self, Position: at, Radius: radius.Get(b), Strength: strength.Get(b), Delay: delay.Get(b),
		}
		if !to.IsZero() {
			s.Target = to.Get(b)
			found = found && w.Alive(s.Target)
		}
		return found && (s.Target != 0 || s.Radius > 0) && (s.Strength == 0 || emitValid(w, s))
	}
}

// emitValid lets a node fail when its keys hold numbers that make no sense.
func emitValid(w *table.Worker, s sensors.Stimulus) bool {
	table.Put(&w.Stimuli, w, w.Self, s)
	return valid(&s)
}
