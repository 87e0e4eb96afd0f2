package avoid

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/crowdtrial"
)

// timeSteps reports the cost of steps 31 to 90, each at its quickest, which leaves out most of a busy machine's noise.
func timeSteps(b *testing.B, s *scene, workers int) {
	p := pool.New(workers)
	defer p.Close()
	c := NewStepper(s.grid, p)
	for range 30 {
		s.aim()
		c.Step(s.agents, frame)
	}
	start := append([]Agent(nil), s.agents...)
	quickest := slices.Repeat([]time.Duration{time.Hour}, 60)
	for b.Loop() {
		copy(s.agents, start)
		for i := range quickest {
			s.aim()
			began := time.Now()
			c.Step(s.agents, frame)
			quickest[i] = min(quickest[i], time.Since(began))
		}
	}
	var spent time.Duration
	for _, d := range quickest {
		spent += d
	}
	b.ReportMetric(float64(spent.Nanoseconds())/float64(60*len(start)), "ns/agent")
}

func BenchmarkOpen(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) { timeSteps(b, trial(crowdtrial.Open(10_000)), workers) })
	}
}

func BenchmarkTown(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) { timeSteps(b, town(10_000, 1), workers) })
	}
}

func BenchmarkAsleep(b *testing.B) {
	s := town(10_000, 1)
	s.steer = func(int) Vec { return Vec{} }
	timeSteps(b, s, 1)
}

// BenchmarkErrands averages towns, some of which send dozens both ways through a long passage one tile wide.
func BenchmarkErrands(b *testing.B) {
	const towns = 10
	var sum quality
	for b.Loop() {
		sum = quality{}
		for seed := range rng.Stream(towns) {
			q := errands(300, seed+1).play()
			sum.Arrived, sum.jitter = sum.Arrived+q.Arrived, sum.jitter+q.jitter
		}
	}
	b.ReportMetric(sum.Arrived/towns, "arrived")
	b.ReportMetric(sum.jitter/towns, "jitter")
}
