package systems_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

func (r *rig) loadFlow(nodes string) (*bt.Tree, error) {
	name := "T" + string(rune('a'+len(r.defs.Library().Trees())))
	return r.defs.LoadTree(fstest.MapFS{name + ".yaml": {Data: []byte("version: 1\ntrees:\n  " + name + ": [" + nodes + "]")}}, name+".yaml")
}

// perform has an agent run some nodes, written in YAML's flow style, once.
func (r *rig) perform(e entity, nodes string) bt.Status {
	r.t.Helper()
	tree, err := r.loadFlow(nodes)
	r.must(err)
	r.Get(e).TreeCursor.Run(tree)
	status := r.finish(e)
	r.Get(e).TreeCursor.Run(nil)
	r.run(1)
	return status
}

func TestTreeFilesEmitStimuli(t *testing.T) {
	r := newRig(t)
	smell := r.defs.Sense("Smell", nil)
	ears := r.senses()
	ears.Receives = sensors.Hurt | smell
	e, other := r.thinker(west, bt.Wait(9)), r.Spawn(kind{Sensors: ears}, xy(6.5, 2.5))
	equal(t, "at an unset key", r.perform(e, "{MakeNoise: 9, at: goal}"), bt.Failure)
	equal(t, "to an unset key", r.perform(e, "{Emit: Hurt, to: target}"), bt.Failure)
	equal(t, "with a negative radius", r.perform(e, "{MakeNoise: n - 1}"), bt.Failure)
	equal(t, "to nobody", r.perform(e, "{Emit: Hurt, radius: n}"), bt.Failure)
	equal(t, "silent", r.perform(e, "{MakeNoise: 9, loudness: 0}, {Emit: Hurt, radius: 9, strength: 0}"), bt.Success)
	equal(t, "deliveries so far", r.Counters().Deliveries, 0)

	r.target.Set(r.board(e), other)
	r.perform(e, "{MakeNoise: 8, loudness: 3}, {Emit: hurt, to: target, strength: 25}, {Emit: Smell, radius: 5, at: '6, 6', delay: 1}")
	equal(t, "loudness", r.record(other, sensors.Heard).Strength, 1.5)
	equal(t, "damage", r.record(other, sensors.Hurt).Strength, 25)
	equal(t, "smelt early", r.record(other, smell).Who, 0)
	r.run(60)
	equal(t, "smelt", r.record(other, smell).Position, xy(6, 6))

	_, err := r.loadFlow("{Emit: Smel}")
	mentions(t, err, `"Smel" is not one of Hurt, Touched, Told, Heard, Smell`)
	for _, node := range []string{"Emit", "{Emit: Hurt, strength: 5}", "{Emit: Hurt, radius: 0}"} {
		_, err = r.loadFlow(node)
		mentions(t, err, "reaches nobody")
	}
}

func TestTreeFilesUseTheMemory(t *testing.T) {
	r := newRig(t)
	mind := receiver(sensors.Hurt | sensors.Told)
	mind.Sensors.Sight.Range, mind.Tree = 5, r.tree(bt.Wait(9))
	e, friend := r.Spawn(mind, west), r.Spawn(receiver(sensors.Told), xy(2, 8))
	equal(t, "an empty memory", r.perform(e, "{Recall: goal}"), bt.Failure)
	equal(t, "no memory", r.perform(r.thinker(west, bt.Wait(9)), "Forget, Remembers"), bt.Failure)

	shooter, seen := r.Spawn(enemy, east), r.Spawn(enemy, xy(4, 4))
	r.Emit(noumiso.Stimulus{Sense: sensors.Told, Position: inCell, Target: e})
	r.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Source: shooter, Position: east, Velocity: xy(0, 2), Target: e})
	r.run(60)
	r.perform(e, "{Recall: goal, who: target}")
	equal(t, "one in view comes first", r.target.Get(r.board(e)), seen)
	r.perform(e, "{Recall: goal, who: target, sense: Hurt, predict: 0.5}")
	equal(t, "the predicted place", r.goal.Get(r.board(e)), east.Add(xy(0, 1)))
	for nodes, want := range map[string]bt.Status{
		"{Remembers: target}": bt.Success, "{Remembers: target, within: 9}": bt.Success, "{Remembers: target, within: 0.5}": bt.Failure,
		"{Remembers: target, inView: true}": bt.Failure, "{Remembers: , inView: true}": bt.Success, "{Remembers: , sense: Heard}": bt.Failure,
	} {
		equal(t, nodes, r.perform(e, nodes), want)
	}
	r.perform(e, "{TellFriends: 9, of: target}, {Forget: target}")
	equal(t, "the friend is told", r.record(friend, sensors.Told).Who, shooter)
	equal(t, "Forgotten events", r.happened(systems.Forgotten, e, shooter), 1)
	equal(t, "records left", len(r.Get(e).Sensors.Records()), 2)
	r.perform(e, "Forget")
	r.run(8)
	equal(t, "seen afresh", r.happened(systems.Sensed, e, seen), 2)
	equal(t, "lost between", r.happened(systems.Lost, e, seen), 1)
}

func TestAnObservedMemoryEndsASearch(t *testing.T) {
	r := newRig(t)
	mind := receiver(sensors.Hurt)
	mind.Sensors.Retention.Span = 1
	mind.Tree = r.tree(noumiso.MakeNoise(1), noumiso.Remembers(r.target).Aborts(bt.Self).Then(noumiso.Recall(r.goal), bt.Wait(99)))
	e, other := r.Spawn(mind, west), r.Spawn(enemy, east)
	r.target.Set(r.board(e), other)
	r.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Source: other, Position: east, Target: e})
	equal(t, "status", r.finish(e), bt.Failure)
	equal(t, "recalled", r.goal.Get(r.board(e)), east)
	equal(t, "ended once it had forgotten", r.Now() > 1 && r.Now() < 1.3, true)
}

func TestTheManualsHunterShootsAndThenSearches(t *testing.T) {
	page, err := os.ReadFile("../docs/senses.md")
	r := newRig(t)
	r.must(err)
	_, text, _ := strings.Cut(string(page), "```yaml")
	text, _, _ = strings.Cut(text, "```")
	tree, err := r.defs.LoadTree(fstest.MapFS{"hunter.yaml": {Data: []byte(text)}}, "hunter.yaml")
	r.must(err)
	eyes, prey := r.senses(), receiver(sensors.Hurt)
	eyes.Seen, prey.Agent.Team = noumiso.Key[entity](r.defs, "enemy"), 1
	e, other := r.Spawn(kind{Sensors: eyes, Tree: tree}, west), r.Spawn(prey, xy(8, 4))
	r.run(30)
	equal(t, "damage", r.record(other, sensors.Hurt).Strength, 10)
	r.Remove(other)
	r.run(180)
	near(t, "has searched", r.Position(e), xy(8, 4), 1)
	equal(t, "has forgotten", len(r.Get(e).Sensors.Records()), 0)
}
