package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

func TestAGamesSenseIsGivenTheDefaultStrength(t *testing.T) {
	r := newRig(t)
	smell := r.defs.Sense("Smell", func(_ *actor, s sensors.Stimulus) float64 { return s.Strength / 2 })
	e := r.Spawn(kind{Sensors: components.Sensors{Receives: smell}}, west)
	r.Emit(sensors.Stimulus{Sense: smell, Target: e})
	if r.Steps(2); len(r.Get(e).Sensors.Records()) != 1 || r.Get(e).Sensors.Records()[0].Strength != 0.5 {
		t.Errorf("it remembers %+v", r.Get(e).Sensors.Records())
	}
}

func TestAPlannedTasksParameterCanBeATag(t *testing.T) {
	r := newRig(t)
	noumiso.DefineTask(r.defs, "Say", func(p *bt.Ports) noumiso.Task[int] {
		p.Text("word", bt.Required, "")
		return noumiso.Task[int]{Tick: func(*actor, *int) bt.Status { return bt.Success }}
	})
	forage := func(operator bt.Node) (*htn.Domain, error) {
		d := htn.Define("forage").Type("plant", "tree", "bush")
		d.Compound("Forage").Method("only").Do("Find(bush)")
		d.Primitive("Find", "what: plant").Run(operator)
		return r.defs.Domain(d)
	}
	if _, err := forage(bt.Use("Say").With("word", "{what}")); !strings.Contains(fmt.Sprint(err), "same text for every agent, so it cannot read {what}") {
		t.Errorf("a text port that is given a parameter gives %v", err)
	}
	domain, err := forage(queries.Best(r.target, queries.Entities(20, queries.WithTag("{what}"))))
	r.must(err)
	e := r.Spawn(kind{Domain: domain}, west)
	r.Spawn(kind{Agent: components.Agent{Tags: components.TagsOf("tree")}}, west.Add(xy(1, 0)))
	bush := r.Spawn(kind{Agent: components.Agent{Tags: components.TagsOf("bush")}}, east)
	if r.Steps(10); r.target.Get(r.board(e)) != bush {
		t.Errorf("it has found %v", r.target.Get(r.board(e)))
	}
}

func TestAKeyOnTheWrongSharedBoardPanics(t *testing.T) {
	r := newRig(t)
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, `"alert" has the scope team`) {
			t.Errorf("got %s", cause)
		}
	}()
	noumiso.Key[bool](r.defs, "alert").SharedBy(blackboard.Team).Set(r.WorldBoard(), true)
}

func TestWaitAboutSpreadsAgentsOverItsRange(t *testing.T) {
	r := newRig(t)
	var ends []float64
	tree := r.tree(bt.WaitAbout(2, 0.5), r.do("Note", func(a *actor) { ends = append(ends, a.Now()) }), bt.Wait(99))
	for range 100 {
		r.Spawn(kind{Agent: components.Agent{Radius: -1}, Tree: tree}, west)
	}
	if r.Steps(180); len(ends) != 100 || ends[0] < 1.5 || ends[0] > 1.7 || ends[99] < 2.3 || ends[99] > 2.55 {
		t.Errorf("they end at %v", ends)
	}
}
