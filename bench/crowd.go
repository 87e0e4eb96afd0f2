package main

import (
	"time"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/testkit/crowdtrial"
	"github.com/noumiso/noumiso/nav/crowd"
)

const crowdStep = 1. / 60

// throng is a workload under way.
type throng struct {
	*crowdtrial.Workload
	crowd  *crowd.Crowd
	agents []crowd.Agent
}

func newThrong(w *crowdtrial.Workload, workers crowd.Workers) *throng {
	t := &throng{Workload: w, crowd: crowd.New(w.Grid, workers)}
	for _, at := range w.Starts {
		t.agents = append(t.agents, crowd.Agent{Position: toCrowd(at), Radius: crowdtrial.Radius, Speed: crowdtrial.Speed})
	}
	return t
}

func toCrowd(v geom.Vec) crowd.Vec   { return crowd.Vec{X: float32(v.X), Y: float32(v.Y)} }
func fromCrowd(v crowd.Vec) geom.Vec { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }

// step returns the time that the crowd took, without that of setting what each agent wants.
func (t *throng) step() time.Duration {
	for i := range t.agents {
		t.agents[i].Want = toCrowd(t.Want(i, fromCrowd(t.agents[i].Position)))
	}
	began := time.Now()
	t.crowd.Step(t.agents, crowdStep)
	return time.Since(began)
}

func (t *throng) discs() []crowdtrial.Disc {
	discs := make([]crowdtrial.Disc, len(t.agents))
	for i, a := range t.agents {
		discs[i] = crowdtrial.Disc{At: fromCrowd(a.Position), Radius: float64(a.Radius)}
	}
	return discs
}

func crowdStepFigures() ([]figure, error) {
	w := crowdtrial.Open(10_000)
	return []figure{{"w1", timeCrowd(w, 1), "ns/agent"}, {"w2", timeCrowd(w, 2), "ns/agent"}}, nil
}

// timeCrowd returns the median of five runs of steps 31 to 90.
func timeCrowd(w *crowdtrial.Workload, workers int) float64 {
	p := pool.New(workers)
	defer p.Close()
	runs := make([]float64, 5)
	for run := range runs {
		t := newThrong(w, p)
		for range 30 {
			t.step()
		}
		for range 60 {
			runs[run] += float64(t.step().Nanoseconds()) / float64(60*len(t.agents))
		}
	}
	return quantile(runs, 0.5)
}

func crowdQualityFigures(w *crowdtrial.Workload) ([]figure, error) {
	t := newThrong(w, nil)
	s := w.Play(crowdStep, t.discs, func() { t.step() })
	return []figure{
		{"arrived", s.Arrived, "share"},
		{"time_ratio", s.TimeRatio, "ratio"},
		{"deepest", s.Deepest, "radii"},
		{"wall", s.Wall, "radii"},
	}, nil
}

func crowdSuites() []suite {
	return []suite{
		{"crowd.step", crowdStepFigures},
		{"crowd.open1000", func() ([]figure, error) { return crowdQualityFigures(crowdtrial.Open(1000)) }},
		{"crowd.circle250", func() ([]figure, error) { return crowdQualityFigures(crowdtrial.Circle(250)) }},
		{"crowd.circle1000", func() ([]figure, error) { return crowdQualityFigures(crowdtrial.Circle(1000)) }},
		{"crowd.doorway", func() ([]figure, error) { return crowdQualityFigures(crowdtrial.Doorway()) }},
	}
}
