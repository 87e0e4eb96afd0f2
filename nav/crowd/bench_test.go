package crowd

import (
	"fmt"
	"testing"
	"time"

	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/rng"
)

// timeSteps reports the cost of steps 31 to 90.
func timeSteps(b *testing.B, s *scene, workers int) {
	p := pool.New(workers)
	defer p.Close()
	c := New(s.grid, p)
	for range 30 {
		s.aim()
		c.Step(s.agents, frame)
	}
	start := append([]Agent(nil), s.agents...)
	var spent time.Duration
	for b.Loop() {
		copy(s.agents, start)
		for range 60 {
			s.aim()
			began := time.Now()
			c.Step(s.agents, frame)
			spent += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N*60*len(start)), "ns/agent")
}

func BenchmarkOpen(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) { timeSteps(b, open(10_000, 1), workers) })
	}
}

func BenchmarkTown(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) { timeSteps(b, town(10_000, 1), workers) })
	}
}

// BenchmarkErrands averages towns, some of which send dozens both ways through a long passage one tile wide.
func BenchmarkErrands(b *testing.B) {
	const towns = 10
	var sum quality
	for b.Loop() {
		sum = quality{}
		for seed := range rng.Stream(towns) {
			q := errands(300, seed+1).play()
			sum.arrived, sum.jitter = sum.arrived+q.arrived, sum.jitter+q.jitter
		}
	}
	b.ReportMetric(sum.arrived/towns, "arrived")
	b.ReportMetric(sum.jitter/towns, "jitter")
}

func BenchmarkQuality(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			var q quality
			for b.Loop() {
				q = w.build(w.agents, 1).play()
			}
			b.ReportMetric(q.arrived, "arrived")
			b.ReportMetric(q.timeRatio, "time_ratio")
			b.ReportMetric(q.deepest, "deepest")
			b.ReportMetric(q.wall, "wall")
			b.ReportMetric(q.jitter, "jitter")
		})
	}
}
