package pool

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func work(steps int) (x uint64) {
	for i := range steps {
		x = x*6364136223846793005 + uint64(i)
	}
	return x
}

// BenchmarkFrame runs short loops with serial work between them, beside some goroutines that never rest.
func BenchmarkFrame(b *testing.B) {
	for _, busy := range []int{0, 1, 2} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("busy=%d/workers=%d", busy, workers), func(b *testing.B) { frames(b, busy, workers) })
		}
	}
}

func frames(b *testing.B, busy, workers int) {
	var stop atomic.Bool
	var sink atomic.Uint64
	var rivals sync.WaitGroup
	defer rivals.Wait()
	defer stop.Store(true)
	for range busy {
		rivals.Go(func() {
			for !stop.Load() {
				sink.Add(work(100_000))
			}
		})
	}
	p := New(workers)
	defer p.Close()
	body := func(_, lo, hi int) { sink.Add(work(4000 * (hi - lo))) }
	var spent time.Duration
	var before, after runtime.MemStats
	time.Sleep(time.Millisecond)
	runtime.ReadMemStats(&before)
	for b.Loop() {
		began := time.Now()
		for range 8 {
			p.For(50, 1, body)
			sink.Add(work(10_000))
		}
		spent += time.Since(began)
		time.Sleep(time.Millisecond) // long enough for the helpers to end
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs), "allocs")
}
