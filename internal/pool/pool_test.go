package pool

import (
	"errors"
	"io"
	"runtime"
	"testing"
	"time"
)

func TestForVisitsEachIndexOnce(t *testing.T) {
	for _, workers := range []int{1, 2, 5} {
		p := New(workers)
		for n := range 300 {
			visits := make([]int, n)
			p.For(n, 1+n%7, func(_, lo, hi int) {
				for i := lo; i < hi; i++ {
					visits[i]++
				}
			})
			for i, v := range visits {
				if v != 1 {
					t.Fatalf("%d workers visited %d of %d %d times", workers, i, n, v)
				}
			}
		}
		p.Close()
	}
}

func TestAnIdleHelperEndsAndStartsAgain(t *testing.T) {
	p := New(2)
	defer p.Close()
	for range 3 {
		for p.helpers[0].alive.Load() {
			runtime.Gosched()
		}
		// Neither chunk can finish unless the other runs at the same time.
		meet := make(chan int)
		p.For(2, 1, func(worker, lo, _ int) {
			if lo == 0 {
				meet <- worker
			} else if <-meet == worker {
				t.Error("both chunks had the same worker number")
			}
		})
	}
}

func TestPanicReachesTheCallerAndThePoolSurvives(t *testing.T) {
	p := New(3)
	defer p.Close()
	func() {
		defer func() {
			if err, _ := recover().(error); !errors.Is(err, io.EOF) {
				t.Errorf("recovered %v", err)
			}
		}()
		p.For(100, 1, func(_, _, _ int) { panic(io.EOF) })
	}()
	body := func(_, _, _ int) {}
	if n := testing.AllocsPerRun(50, func() { p.For(100, 1, body) }); n != 0 {
		t.Errorf("For allocates %v times", n)
	}
}

func TestTheCallerWaitsForASlowHelper(t *testing.T) {
	p := New(2)
	defer p.Close()
	for range 3 {
		taken, finished := make(chan struct{}), false
		p.For(2, 1, func(worker, _, _ int) {
			if worker == 0 {
				<-taken
				return
			}
			close(taken)
			time.Sleep(10 * patience)
			finished = true
		})
		if !finished {
			t.Fatal("For returned before its helper had finished")
		}
	}
}
