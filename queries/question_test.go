package queries_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	q "github.com/noumiso/noumiso/queries"
)

func TestAQuestionKnowsHeightsBeforeTheFirstFrame(t *testing.T) {
	r := newRig(t)
	r.body(tile(0, 0), noumiso.Agent{Team: 1, Height: 3})
	r.expect("the tall", r.all(q.Entities(9), q.Height(q.Self, q.Between(3, 3))), tile(0, 0))
}

func TestAQuestionRefusesAForeignMovement(t *testing.T) {
	r := newRig(t)
	r.question.Agent.Movement = noumiso.NewDefinitions().Flying("bat", noumiso.Flight{})
	if _, err := r.ask(q.Best(r.spot, everywhere)); err == nil || err.Error() != "the Question's Movement is from other definitions" {
		t.Errorf("got %v", err)
	}
}

func TestWithinWalkTakesNoLinksAndIgnoresCosts(t *testing.T) {
	r := newRig(t)
	_, err := r.Grid().AddLink(nav.Link{From: nav.Tile{X: 3, Y: 2}, To: nav.Tile{X: 7, Y: 2}, Cost: 1})
	r.must(err)
	r.Grid().SetCost(nav.Tile{X: 4, Y: 2}, nav.Walking, 9)
	beyond := q.Distance(place(0, 2), q.AtLeast(3.5))
	r.expect("the walk", r.all(q.WithinWalk(1), beyond), tile(4, 2))
	r.expect("the movement range", r.all(q.WithinCost(1), beyond), tile(7, 2))
}
