// Package clock defines game time.
package clock

// Time counts whole milliseconds of game time. Integers keep deadlines exact, and 40 bits of them, 34 years,
// leave room in a word for what else a sleeping task waits for.
type Time int64

// Never is later than every deadline.
const Never Time = 1<<40 - 1

// Seconds converts a duration or an instant. It rounds down, so a wait of whole steps is never a step late.
// NaN and negative values give 0.
func Seconds(s float64) Time {
	// The microsecond absorbs the error of summing steps such as 1/60.
	ms := float64(s*1000) + 1e-3
	switch {
	case ms >= float64(Never):
		return Never
	case ms > 0:
		return Time(ms)
	}
	return 0
}

// Seconds converts t back.
func (t Time) Seconds() float64 { return float64(t) / 1000 }

// Add returns t+d, stopping at Never.
func (t Time) Add(d Time) Time { return min(t+d, Never) }

// Beat is a moment that comes once in every period, as a share of 1<<16 of that.
type Beat uint16

// In returns how far into a period it is.
func (b Beat) In(period Time) Time { return period * Time(b) >> 16 }

// Next returns when it first comes, at or after a time.
func (b Beat) Next(now, period Time) Time {
	if period == 0 {
		return now
	}
	return now.Add((b.In(period) + period - now%period) % period)
}
