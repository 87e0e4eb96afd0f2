package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

func defineSenseNodes(v *vocabulary) {
	w := &v.senses
	instant := func(name string, build func(*bt.Ports) func(*Actor) bool, doc string) {
		bt.DefineTask(v.library, name, func(p *bt.Ports) bt.Task[*Actor, struct{}] {
			do := build(p)
			return bt.Task[*Actor, struct{}]{Start: func(a *Actor, _ *struct{}) bt.Status { return bt.Succeed(do(a)) }}
		}, bt.ParallelSafe(), bt.Doc(doc))
	}
	instant("MakeNoise", buildMakeNoise, "Makes a noise, which is heard in the next frame.")
	instant("Emit", w.buildEmit, "Sends out a stimulus, to one agent or to all within a radius. It needs one or the other.")
	instant("Recall", w.buildRecall, "Writes the record that matters most in the agent's memory to keys. Fails if there is none.")
	instant("TellFriends", w.buildTellFriends, "Reports the record that matters most to the friends nearby. Fails if there is none.")
	instant("Forget", w.buildForget, "Drops records from the agent's memory.")
	v.library.Condition("Remembers", w.buildRemembers, bt.ParallelSafe(), bt.Polled(0.1), bt.Doc(
		"Holds if the agent's memory has such a record. While observed, it is tested ten times a second."))
}

// Recall returns the record that matters most of those in the agent's memory that a filter picks, or false.
func (a *Actor) Recall(f sensors.Filter) (sensors.Record, bool) {
	if c := a.row().Sensors; c != nil {
		return c.Recall(f, a.Now())
	}
	return sensors.Record{}, false
}

// Forget drops the records that a filter picks from the agent's memory, with the usual events and keys.
func (a *Actor) Forget(f sensors.Filter) {
	if r := a.ai.table.senser(a.entity.Slot()); r != nil {
		a.scanner.Forget(r.memory, f, a.Now())
		if a.announce(a.entity, r) {
			a.attend(a.entity, r)
		}
	}
}

// recordPorts are those by which a node picks records.
type recordPorts struct {
	fixed  sensors.Filter
	of     blackboard.Key[Entity]
	within bt.Number
}

func (w *senseWords) readRecordPorts(p *bt.Ports) *recordPorts {
	rp := new(recordPorts)
	rp.of = bt.OptionalKey[Entity](p, "of", "The agent that it must be of. The node fails if the key is unset.")
	rp.fixed.Senses = w.choose(p, []string{anySense, "Seen", "Heard", "Hurt", "Touched", "Told"}, "The sense that told of it. A game's own senses are choices too.")
	rp.within = p.AtLeast(0, "within", "0", "Its greatest age in seconds; 0 is any.")
	rp.fixed.InView = p.Flag("inView", false, "It must be in view.")
	return rp
}

func (rp *recordPorts) filter(a *Actor) (f sensors.Filter, ok bool) {
	f = rp.fixed
	if f.Within = rp.within.Get(a.Blackboard()); !rp.of.IsZero() {
		f.Who = rp.of.Get(a.Blackboard())
	}
	return f, f.Who != 0 || rp.of.IsZero()
}

func (rp *recordPorts) recall(a *Actor) (sensors.Record, bool) {
	if f, ok := rp.filter(a); ok {
		return a.Recall(f)
	}
	return sensors.Record{}, false
}

func (w *senseWords) buildRemembers(p *bt.Ports) func(*Actor) bool {
	records := w.readRecordPorts(p)
	return func(a *Actor) bool {
		_, found := records.recall(a)
		return found
	}
}

func (w *senseWords) buildRecall(p *bt.Ports) func(*Actor) bool {
	keys := SenseKeys{
		At:  bt.OptionalKey[geom.Vec](p, "at", "Gets where it was last sensed."),
		Who: bt.OptionalKey[Entity](p, "who", "Gets its agent, and is unset if it has none."),
	}
	records := w.readRecordPorts(p)
	predict := p.AtLeast(0, "predict", "0", "Carries the place on by its last velocity for its age, up to so many seconds.")
	return func(a *Actor) bool {
		r, found := records.recall(a)
		if !found {
			return false
		}
		if ahead := min(predict.Get(a.Blackboard()), r.Age(a.Now())); ahead > 0 {
			r.Position = r.Position.Add(r.Velocity.Scale(ahead))
		}
		keys.write(a.row(), &r)
		return true
	}
}

func (w *senseWords) buildForget(p *bt.Ports) func(*Actor) bool {
	records := w.readRecordPorts(p)
	return func(a *Actor) bool {
		f, ok := records.filter(a)
		if ok {
			a.Forget(f)
		}
		return ok
	}
}

func (w *senseWords) buildTellFriends(p *bt.Ports) func(*Actor) bool {
	radius, delay := p.AtLeast(0, "radius", bt.Required, "How far away they may be."), readDelay(p)
	records := w.readRecordPorts(p)
	return func(a *Actor) bool {
		r, found := records.recall(a)
		reports := sensors.Reports{Range: radius.Get(a.Blackboard()), Delay: delay.Get(a.Blackboard())}
		return found && a.emitValid(reports.Of(a.entity, &r))
	}
}

func readDelay(p *bt.Ports) bt.Number {
	return p.AtLeast(0, "delay", "0", "The seconds that it takes to arrive.")
}

func buildMakeNoise(p *bt.Ports) func(*Actor) bool {
	radius := p.AtLeast(0, "radius", bt.Required, "How far it carries.")
	loudness := p.AtLeast(0, "loudness", "1", "How loud it is where it is made. With 0 there is none.")
	place := p.Place("at", "self", "Where it is made. The node fails if that is unset or gone.")
	return func(a *Actor) bool {
		at, found := a.Resolve(place)
		n := sensors.Noise{Position: at, Radius: radius.Get(a.Blackboard()), Source: a.entity, Loudness: loudness.Get(a.Blackboard())}
		return found && (n.Loudness == 0 || a.emitValid(n.Stimulus()))
	}
}

func (w *senseWords) buildEmit(p *bt.Ports) func(*Actor) bool {
	sense := w.choose(p, []string{"Hurt", "Touched", "Told", "Heard"}, "The sense that it is for. A game's own senses are choices too.")
	to := bt.OptionalKey[Entity](p, "to", "The only agent that it reaches. The node fails if that is unset or gone.")
	radius := p.AtLeast(0, "radius", "0", "How far it spreads, or a noise carries.")
	strength, delay := p.AtLeast(0, "strength", "1", "Its damage, say. With 0 nothing is sent."), readDelay(p)
	place := p.Place("at", "self", "Where it comes from. The node fails if that is unset or gone.")
	if r, fixed := radius.Fixed(); fixed && r == 0 && !p.Given("to") {
		p.Refuse(`it reaches nobody: give it an agent in "to", or a "radius" above 0`)
	}
	return func(a *Actor) bool {
		b := a.Blackboard()
		at, found := a.Resolve(place)
		s := sensors.Stimulus{
			Sense: sense, Source: a.entity, Position: at, Radius: radius.Get(b), Strength: strength.Get(b), Delay: delay.Get(b),
		}
		if !to.IsZero() {
			s.Target = to.Get(b)
			found = found && a.ai.table.Alive(s.Target)
		}
		return found && (s.Target != 0 || s.Radius > 0) && (s.Strength == 0 || a.emitValid(s))
	}
}

// emitValid lets a node fail when its keys hold numbers that make no sense.
func (a *Actor) emitValid(s sensors.Stimulus) bool {
	a.emit(a.entity, s)
	return s.Valid()
}
