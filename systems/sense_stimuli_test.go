package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

const maxStimuli = 1 << 16 // as documented

func (r *rig) record(e entity, sense sensors.Sense) sensors.Record {
	record, _ := r.Get(e).Sensors.Recall(sensors.Filter{Senses: sense}, r.Now())
	return record
}

func receiver(senses sensors.Sense) kind { return kind{Sensors: components.Sensors{Receives: senses}} }

func TestLoudnessFallsAndWallsMuffle(t *testing.T) {
	r := newRig(t)
	listener := func(at vec, threshold, muffling float64) entity {
		return r.Spawn(kind{Sensors: components.Sensors{Hearing: sensors.Hearing{Range: 20, Threshold: threshold, Muffling: muffling}}}, at)
	}
	want := map[entity]float64{
		listener(xy(4.5, 2.5), 0, 2): 1, listener(xy(12.5, 2.5), 0, 0): 1, listener(xy(12.5, 2.5), 0, 2): 0.5,
		listener(xy(12.5, 2.5), 0.6, 2): 0, listener(xy(12.5, 2.5), 0, 5): 0,
	}
	r.MakeNoise(sensors.Noise{Position: xy(8.5, 2.5), Radius: 8, Loudness: 2})
	r.run(1)
	for e, loudness := range want {
		equal(t, fmt.Sprint("loudness for ", r.Get(e).Sensors.Hearing), r.record(e, sensors.Heard).Strength, loudness)
	}
}

func TestTheLoudestOfAFrameIsKept(t *testing.T) {
	for _, reaction := range []float64{0, 0.05} {
		r := newRig(t)
		r.defs.OnSensed(sensors.Heard, noumiso.SenseKeys{At: r.goal})
		ears := r.senses()
		ears.Retention.Reaction = reaction
		e := r.Spawn(kind{Sensors: ears}, west)
		for i, loudness := range []float64{1, 9, 2} {
			r.MakeNoise(sensors.Noise{Position: xy(3, float64(i)), Radius: 8, Loudness: loudness})
		}
		r.run(6)
		equal(t, "HeardAt", r.heardAt.Get(r.board(e)), xy(3, 1))
		equal(t, "the bound key", r.goal.Get(r.board(e)), xy(3, 1))
		equal(t, "the record", r.record(e, sensors.Heard).Position, xy(3, 1))
		r.MakeNoise(sensors.Noise{Position: xy(4, 4), Radius: 8, Loudness: 0.1})
		r.run(6)
		equal(t, "a later, softer one", r.heardAt.Get(r.board(e)), xy(4, 4))
	}
}

func TestDamageWritesKeysUntilItIsForgotten(t *testing.T) {
	r := newRig(t)
	damage, ouch := noumiso.Key[float64](r.defs, "damage"), noumiso.Event(r.defs, "ouch")
	r.defs.OnSensed(sensors.Hurt, noumiso.SenseKeys{Who: r.target, At: r.goal, Strength: damage, Event: ouch, UntilForgotten: true})
	r.defs.OnForgotten(sensors.Hurt, noumiso.SenseKeys{At: r.seenAt})
	victim := receiver(sensors.Hurt)
	victim.Sensors.Retention.Span = 1
	victim.Tree = r.tree(bt.Use("WaitForEvent").WithKey("event", ouch), bt.Script("n += 1"))
	e, beside, numb, shooter := r.Spawn(victim, west), r.Spawn(victim, west), r.Spawn(receiver(sensors.Told), west), r.Spawn(enemy, east)
	r.run(1)
	for _, target := range []entity{e, numb} {
		r.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Source: shooter, Position: east, Target: target, Strength: 30})
	}
	r.run(31)
	equal(t, "who", r.target.Get(r.board(e)), shooter)
	equal(t, "at", r.goal.Get(r.board(e)), east)
	equal(t, "damage", damage.Get(r.board(e)), 30)
	equal(t, "events that the tree got", r.count.Get(r.board(e)), 1)
	record := r.record(e, sensors.Hurt)
	near(t, "age and confidence", xy(record.Age(r.Now()), record.Confidence(r.Now())), xy(0.5, 0.5), 1e-6)
	equal(t, "records of others", len(r.Get(beside).Sensors.Records())+len(r.Get(numb).Sensors.Records()), 0)
	r.run(40)
	equal(t, "Forgotten events", r.happened(systems.Forgotten, e, shooter), 1)
	equal(t, "keys left", r.target.IsSet(r.board(e)) || r.goal.IsSet(r.board(e)) || damage.IsSet(r.board(e)), false)
	equal(t, "the key of OnForgotten", r.seenAt.Get(r.board(e)), east)
}

func TestLosingSightWritesKeys(t *testing.T) {
	r := newRig(t)
	r.defs.OnLost(noumiso.SenseKeys{At: r.goal})
	e, other := r.Spawn(kind{Sensors: r.senses()}, west), r.Spawn(enemy, xy(4, 4))
	r.run(8)
	equal(t, "lost while in view", r.goal.IsSet(r.board(e)), false)
	r.Place(other, east)
	r.run(8)
	equal(t, "lost at", r.goal.Get(r.board(e)), xy(4, 4))
}

func TestReportsReachFriendsAfterTheirDelay(t *testing.T) {
	r := newRig(t)
	eyes := r.senses()
	eyes.Reports = sensors.Reports{Range: 7, Delay: 0.5, Interval: 1}
	spy := receiver(sensors.Told)
	spy.Agent.Team = 1
	r.Spawn(kind{Sensors: eyes}, xy(8.5, 2.5))
	friend, far, foe := r.Spawn(receiver(sensors.Told), east), r.Spawn(receiver(sensors.Told), xy(16, 2.5)), r.Spawn(spy, east)
	other := r.Spawn(enemy, west)
	for r.Counters().Sightings == 0 {
		r.run(1)
	}
	r.Place(other, xy(4, 4))
	r.run(29)
	equal(t, "told early", r.happened(systems.Sensed, friend, other), 0)
	r.run(1)
	equal(t, "told where it was then", r.record(friend, sensors.Told).Position, west)
	r.run(66)
	equal(t, "told again", r.record(friend, sensors.Told).Position, xy(4, 4))
	equal(t, "reports", r.happened(systems.Sensed, friend, other), 2)
	equal(t, "others told", r.happened(systems.Sensed, far, other)+r.happened(systems.Sensed, foe, other), 0)
}

func TestAGameAddsItsOwnSense(t *testing.T) {
	r := newRig(t)
	smell := r.defs.Sense("Smell", func(a *actor, s noumiso.Stimulus) float64 { return a.Position().X - s.Position.X }) // the wind blows east
	magic := r.defs.Sense("Magic", nil)
	downwind, upwind, noseless := r.Spawn(receiver(smell|magic), east), r.Spawn(receiver(smell), west), r.Spawn(receiver(magic), east)
	r.Emit(noumiso.Stimulus{Sense: smell, Position: inWall, Radius: 20})
	r.Emit(noumiso.Stimulus{Sense: magic, Position: inWall, Radius: math.Inf(1), Strength: 7})
	r.run(1)
	equal(t, "downwind", r.record(downwind, smell).Strength, 4)
	equal(t, "upwind", len(r.Get(upwind).Sensors.Records()), 0)
	equal(t, "without the sense", r.record(noseless, smell), sensors.Record{})
	equal(t, "without a function", r.record(noseless, magic).Strength, 7)
}

func TestMisusedSensesAreNamed(t *testing.T) {
	r := newRig(t)
	for _, sense := range []sensors.Sense{0, sensors.Seen, sensors.Heard | sensors.Hurt, sensors.FirstCustom} {
		mentions(t, panicOf(func() { r.Emit(noumiso.Stimulus{Sense: sense}) }), "a stimulus is for one sense")
	}
	for i := range 25 {
		r.defs.Sense(fmt.Sprint("s", i), nil)
	}
	r.defs.Sense("heard", nil)
	r.defs.Sense("", nil)
	r.defs.OnSensed(0, noumiso.SenseKeys{})
	r.defs.OnLost(noumiso.SenseKeys{Who: newRig(t).target})
	for _, want := range []string{`"s24" is one too many`, `called "heard" already`, "needs a name", "for no sense", "other Definitions"} {
		mentions(t, r.defs.Err(), want)
	}
}

func TestInvalidStimuliAreDroppedAndCounted(t *testing.T) {
	r := newRig(t)
	r.Spawn(receiver(sensors.Hurt), west)
	bad := []noumiso.Stimulus{
		{Position: xy(math.NaN(), 0)}, {Velocity: xy(0, math.Inf(1))}, {Radius: -1}, {Radius: math.NaN()},
		{Strength: -1}, {Strength: math.Inf(1)}, {Importance: math.NaN()}, {Delay: -1}, {Delay: math.Inf(1)},
	}
	for _, s := range bad {
		s.Sense = sensors.Hurt
		r.Emit(s)
	}
	r.run(1)
	equal(t, "dropped", r.Counters().StimuliDropped, len(bad))
}

func TestAFloodKeepsTheStrongest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ listeners, noises int }{
		"too many stimuli": {1, 2*maxStimuli + 99}, "too many deliveries": {100, 5000},
	} {
		r := newRig(t)
		ai := r.newAI(noumiso.Config{Workers: 2}, nav.Layout{})
		world := noumiso.NewWorld(ai)
		for range c.listeners {
			world.Spawn(kind{Sensors: r.senses()}, west)
		}
		for i := range c.noises {
			if i == c.noises-9 {
				ai.MakeNoise(sensors.Noise{Position: xy(4, 4), Radius: 3, Loudness: 50})
			}
			ai.MakeNoise(sensors.Noise{Position: west, Radius: 0.1})
		}
		ai.Steps(2)
		n := ai.Counters()
		equal(t, name+": some dropped", n.StimuliDropped > 0 && n.Deliveries <= 1<<18, true)
		equal(t, name+": the rest delivered", n.Deliveries, (c.noises+1-n.StimuliDropped)*c.listeners)
		for e := range ai.Agents().All() {
			equal(t, name+": heard", r.heardAt.Get(world.Get(e).Blackboard), xy(4, 4))
		}
	}
}
