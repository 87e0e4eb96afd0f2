package clock_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/clock"
)

func TestSecondsRoundDownAndSaturate(t *testing.T) {
	for seconds, want := range map[float64]clock.Time{
		0: 0, -1: 0, math.NaN(): 0, 0.0009: 0, 1.001: 1001, 1. / 60: 16, 1e10: clock.Never, math.Inf(1): clock.Never,
	} {
		if got := clock.Seconds(seconds); got != want || clock.Seconds(got.Seconds()) != want {
			t.Errorf("Seconds(%v) = %d, which is %v s; want %d", seconds, got, got.Seconds(), want)
		}
	}
	if got := clock.Time(5).Add(clock.Never); got != clock.Never {
		t.Errorf("5 ms after never is %d", got)
	}
}

func TestWaitOfWholeStepsEndsOnItsStep(t *testing.T) {
	for _, rate := range []float64{30, 60, 144} {
		times, sum := make([]clock.Time, int(3600*rate)), 0.0
		for i := range times {
			times[i], sum = clock.Seconds(sum), sum+1/rate
		}
		for start := range len(times) - 100 {
			steps := 1 + start%97
			due := times[start].Add(clock.Seconds(float64(steps) / rate))
			if times[start+steps] < due || times[start+steps-1] >= due {
				t.Fatalf("at %v Hz, %d steps from step %d are due at %d, not by %d", rate, steps, start, due, times[start+steps])
			}
		}
	}
}

func TestABeatNextComesWithinAPeriod(t *testing.T) {
	for _, beat := range []clock.Beat{0, 1, 1 << 14, 1<<16 - 1} {
		for _, period := range []clock.Time{1, 7, 100} {
			for now := range 3 * period {
				want := beat.In(period)
				for want < now {
					want += period
				}
				if got := beat.Next(now, period); got != want {
					t.Fatalf("beat %d of %d next comes at %d from %d, want %d", beat, period, got, now, want)
				}
			}
		}
		if got := beat.Next(5, 0); got != 5 {
			t.Errorf("with no period, it next comes at %d from 5", got)
		}
	}
}
