package queries

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the job. It is for snapshots.
func (j *Job) Code(c *wire.Coder) {
	wire.Resize(c, (*[]Step)(&j.steps))
	for i := range j.steps {
		j.steps[i].code(c)
	}
	wire.Resize(c, &j.points)
	for i := range j.points {
		c.Vec(&j.points[i])
	}
	wire.Resize(c, &j.ranks)
	for i := range j.ranks {
		wire.Int(c, &j.ranks[i])
	}
	for _, n := range []*int{&j.step, &j.next, &j.kept, &j.rays} {
		wire.Int(c, n)
	}
	c.Bool(&j.done)
	if c.Reading() && !j.sound() {
		c.Fail(errors.New("a saved query is damaged"))
		j.Start(nil)
	}
}

// sound reports whether every index that the job holds is in range.
func (j *Job) sound() bool {
	lost := func(rank int64) bool { return int(^rank&(MaxPoints-1)) >= len(j.points) }
	if j.step < 0 || j.step > len(j.steps) || j.kept < 0 || j.kept > j.next || slices.ContainsFunc(j.ranks, lost) {
		return false
	}
	switch {
	case j.choosing():
		return true
	case j.steps[j.step].op == opGrid:
		return j.next < j.steps[j.step].points()
	}
	return j.next <= len(j.ranks)
}
