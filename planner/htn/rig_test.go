package htn_test

import (
	"testing"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

// rig is a library, a board and a planner.
type rig struct {
	testing.TB
	schema  blackboard.Schema
	nodes   *bt.Library[*rig]
	library *htn.Library
	board   blackboard.Board
	planner htn.Planner
}

func newRig(t testing.TB) *rig {
	r := &rig{TB: t}
	r.nodes = bt.NewLibrary[*rig](&r.schema)
	r.library = htn.NewLibrary(r.nodes)
	r.schema.Link(&r.board)
	return r
}

func key[T blackboard.Value](r *rig, name string) blackboard.Key[T] {
	k, err := blackboard.Declare[T](&r.schema, name)
	if err != nil {
		r.Fatal(err)
	}
	return k
}

func set[T blackboard.Value](r *rig, name string, v T) { key[T](r, name).Set(&r.board, v) }

func (r *rig) compile(d *htn.Definition) *htn.Domain {
	r.Helper()
	domain, err := r.library.Compile(d)
	if err != nil {
		r.Fatal(err)
	}
	return domain
}

// plan returns a plan of its own, which must exist.
func (r *rig) plan(d *htn.Domain, agents int) *htn.Plan {
	r.Helper()
	if r.planner.Solve(htn.Request{Domain: d, Board: &r.board, Agents: agents}) != htn.Found {
		r.Fatal(r.planner.Why())
	}
	plan := new(htn.Plan)
	plan.Set(r.planner.Plan())
	return plan
}

// want checks the steps of the plan, or else the reason why there is none.
func (r *rig) want(d *htn.Domain, outcome htn.Outcome, text string) {
	r.Helper()
	got, said := r.planner.Solve(htn.Request{Domain: d, Board: &r.board}), r.planner.Why()
	if got == htn.Found {
		said = r.planner.Plan().String()
	}
	if got != outcome || said != text {
		r.Errorf("got %v: %s\nwant %v: %s", got, said, outcome, text)
	}
}

func (r *rig) soup() *htn.Definition {
	key[float64](r, "patience").Default(60)
	key[int](r, "packets").Default(1)
	key[bool](r, "hot")
	key[bool](r, "ready")
	d := htn.Define("soup").Type("ingredient", "tofu", "leek").Resource("knife", 1).Resource("stove", 1)
	d.Facts("stocked(ingredient)", "cut(ingredient)", "added(ingredient)").Given("stocked(tofu)", "stocked(leek)")
	serve := d.Compound("Serve")
	serve.Method("miso").If("patience >= 30").Do("Prepare(tofu)", "Prepare(leek)", "Heat", "Add(tofu)", "Add(leek)", "Dissolve")
	serve.Method("instant").If("packets > 0").Do("Heat", "Pour")
	prepare := d.Compound("Prepare", "what: ingredient")
	prepare.Method("done").If("cut(what)")
	prepare.Method("cut").Do("Cut(what)")
	d.Primitive("Cut", "what: ingredient").If("stocked(what)").Effects("cut(what); !stocked(what)").Seconds(`what == "tofu" ? 4 : 5`).Uses("knife")
	d.Primitive("Heat").Effects("hot").Seconds("7").Uses("stove").Unattended()
	d.Primitive("Add", "what: ingredient").If("hot && cut(what)").Effects("added(what)").Seconds("1")
	d.Primitive("Dissolve").If("all(x: ingredient, added(x))").Effects("ready").Seconds("3")
	d.Primitive("Pour").If("hot").Effects("packets -= 1; ready").Seconds("1")
	return d
}
