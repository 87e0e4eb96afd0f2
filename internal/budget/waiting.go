package budget

import "github.com/noumiso/noumiso/internal/entity"

// Depending is for Jobs that may need something which is still being built.
type Depending interface {
	// Ready is asked before a job is seated. One that is not keeps its place in the queue, and others pass it.
	Ready(who entity.ID) bool
}

// passOver takes the requests that are not ready off the head of the queue, and reports whether any other is left.
func (l *Lane) passOver() bool {
	for len(l.queue) > 0 && l.depending != nil && !l.finishing && !l.depending.Ready(l.queue[0].who) {
		l.passed = append(l.passed, l.queue.pop())
	}
	return len(l.queue) > 0
}

// putBack undoes passOver.
func (l *Lane) putBack() {
	for _, r := range l.passed {
		l.queue.push(r)
	}
	l.passed = l.passed[:0]
}
