package kitchen

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
)

func TestTheChartForetellsTheServingAfterAReplan(t *testing.T) {
	s, err := New(noumiso.Config{Workers: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for s.AI.Counters().Replans == 0 {
		s.Step()
	}
	s.Step()
	bars := s.timeline.forecast(s.Plan(), s.AI.Now())
	heat, serve := bars[0], bars[len(bars)-1]
	if ordered := s.orderedAt.Get(s.board()); heat.task != "Heat" || math.Abs(heat.start-ordered) > 0.1 {
		t.Errorf("the water went on at %.2f s, but its bar is %+v", ordered, heat)
	}
	for s.Plan().Current() != nil {
		s.Step()
	}
	if math.Abs(serve.end-s.AI.Now()) > 1 {
		t.Errorf("the soup is served at %.2f s, but was due at %.2f s", s.AI.Now(), serve.end)
	}
}
