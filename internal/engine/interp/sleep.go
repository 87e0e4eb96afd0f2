package interp

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// sleep packs all that a task waits for into one word, and is 0 for a task that is awake.
// From the low end: 40 bits of Never minus the deadline; three 7-bit fields, each 0 or one more than a key's
// bit in a Mask; and three flags.
type sleep uint64

const (
	keyShift = 40
	keyBits  = 7

	untilAnyKey sleep = 1 << 61
	untilSignal sleep = 1 << 62
	asleep      sleep = 1 << 63
)

func (s sleep) deadline() Time { return Never - Time(s)&Never }

func (s sleep) keys() (m boards.Mask) {
	if s&untilAnyKey != 0 {
		return ^m
	}
	for fields := s & (untilAnyKey - 1) >> keyShift; fields != 0; fields >>= keyBits {
		m |= 1 << (fields%(1<<keyBits) - 1)
	}
	return m
}

// Sleep spares the calling task, once it returns Running, its ticks for some seconds.
// After several Sleep calls of any kind, the first thing to happen wakes it.
func (r *Runner) Sleep(seconds float64) {
	due := min(r.sleep.deadline(), r.Now.Add(clock.Seconds(seconds)))
	r.sleep = r.sleep&^sleep(Never) | sleep(Never-due) | asleep
}

// SleepUntilChange is like Sleep, but until a key changes. With over three keys, any key wakes the task;
// and so does one that shares its bit in a [boards.Mask].
func (r *Runner) SleepUntilChange(key blackboard.Slot) {
	r.sleep = r.sleep.until(boards.Slot(key).Mask())
}

// until adds a key, which is one bit of a mask or none.
func (s sleep) until(key boards.Mask) sleep {
	s |= asleep
	if s.keys()&key == key {
		return s
	}
	for shift := keyShift; shift < keyShift+3*keyBits; shift += keyBits {
		if s>>shift%(1<<keyBits) == 0 {
			return s | sleep(bits.Len64(uint64(key)))<<shift
		}
	}
	return s | untilAnyKey
}

func sleepUntil(deadline Time, keys boards.Mask, anyKey, signal bool) sleep {
	s := asleep | sleep(Never-deadline&Never) | sleep(bit(anyKey))*untilAnyKey | sleep(bit(signal))*untilSignal
	for ; keys != 0; keys &= keys - 1 {
		s = s.until(keys & -keys)
	}
	return s
}

// SleepUntilEvent is like SleepUntilChange, but until an event is raised.
func (r *Runner) SleepUntilEvent(event blackboard.Event) { r.SleepUntilChange(event.Slot) }

// SleepUntilSignal is like Sleep, but until [Cursor.Signal].
func (r *Runner) SleepUntilSignal() { r.sleep |= untilSignal | asleep }

// sleepsOn reports whether nothing has woken a sleeping task.
func (r *Runner) sleepsOn(n *Node) bool {
	s := sleep(r.words[n.mem])
	if r.Now >= s.deadline() || r.changed&s.keys() != 0 || r.signalled && s&untilSignal != 0 {
		return false
	}
	r.await(s)
	return true
}

func (r *Runner) await(s sleep) {
	r.WakeAt = min(r.WakeAt, s.deadline())
	r.watch |= s.keys()
}
