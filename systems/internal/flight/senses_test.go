package flight_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

func TestAQuestionFliesAsItsAgentWould(t *testing.T) {
	for _, radius := range []float64{0.4, 1.4} {
		s := newSky(t, noumiso.Config{}, func(g *nav.Grid) {
			wall(g, 14, 0, 14, 47, 3) // to fly over
			wall(g, 4, 0, 4, 47, 0)
		})
		found := noumiso.Points(s.defs, "found")
		kind := s.thinker(queries.All(found, queries.Grid(9*tile, 3*tile), queries.Reachable()))
		kind.Agent.Radius, kind.Agent.Height = radius*tile, 0.5*tile
		question := noumiso.Question{Tree: kind.Tree, At: vec(10.5, 20.5), Agent: kind.Agent}
		asked, err := s.Ask(&question)
		asked = slices.Clone(asked)
		e := s.world.Spawn(kind, question.At)
		s.run(20)
		own := s.world.Get(e).QueryBuffer.Items()
		if err != nil || !slices.Equal(asked, own) || !slices.ContainsFunc(own, func(it queries.Item) bool { return it.At.X > 15*tile }) {
			t.Errorf("radius %v: the question finds %v (%v), and the agent %v", radius, asked, err, own)
		}
	}
}

func TestHearingCountsAltitude(t *testing.T) {
	s := newSky(t, noumiso.Config{}, nil)
	kind := noumiso.Kind{Sensors: noumiso.Sensors{Hearing: noumiso.Hearing{Range: 20 * tile}}}
	walker := s.world.Spawn(kind, vec(10, 10))
	kind.Agent = s.bat.Agent
	bat := s.world.Spawn(kind, vec(13, 10))
	s.run(1)
	s.SetAltitude(bat, 4*tile)
	for name, c := range map[string]struct {
		source, listener noumiso.Entity
		at               noumiso.Vec
		distance         float64
	}{
		"a cry from above":        {bat, walker, vec(13, 10), 5},
		"a step below":            {walker, bat, vec(10, 10), 5},
		"a stone that it dropped": {bat, walker, vec(7, 10), 3},
	} {
		s.MakeNoise(sensors.Noise{Source: c.source, Position: c.at, Radius: 10 * tile})
		s.run(1)
		heard, _ := s.world.Get(c.listener).Sensors.Recall(sensors.Filter{}, s.Now())
		if want := 1 - c.distance/10; math.Abs(heard.Strength-want) > 1e-3 {
			t.Errorf("%s: the loudness is %v, want %v", name, heard.Strength, want)
		}
	}
}

func TestDistBetweenAgentsCountsAltitude(t *testing.T) {
	s := newSky(t, noumiso.Config{}, nil)
	other, gap, level := noumiso.Key[noumiso.Entity](s.defs, "other"), noumiso.Key[float64](s.defs, "gap"), noumiso.Key[float64](s.defs, "level")
	bat := s.world.Spawn(s.thinker(bt.Script("gap = dist(self, other); level = dist(self, other.position)")), vec(13, 10))
	board := s.world.Get(bat).Blackboard
	other.Set(board, s.world.Spawn(noumiso.Kind{}, vec(11.5, 10)))
	s.run(3)
	if math.Abs(gap.Get(board)-2.5*tile) > 1e-3 || math.Abs(level.Get(board)-1.5*tile) > 1e-3 {
		t.Errorf("the distances are %v and %v tiles, want 2.5 and 1.5", gap.Get(board)/tile, level.Get(board)/tile)
	}
}
