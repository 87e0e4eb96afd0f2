package battle

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/fsm"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Detachment is the units that have one task.
type Detachment struct {
	Task
	// Units are in order of ID. Centre and Strength are theirs together.
	Units    []strategy.ID
	Centre   geom.Vec
	Strength float64

	// Cursor is its place in its tactic, which sets Post and Stance: where it is to be, and what it may fight.
	Cursor fsm.Cursor
	Post   geom.Vec
	Stance Stance
}

func (d *Detachment) code(c *wire.Coder) {
	d.Task.code(c)
	codeList(c, &d.Units, func(id *strategy.ID, c *wire.Coder) { wire.Int(c, id) })
	c.Vec(&d.Centre)
	c.Float(&d.Strength)
	d.Cursor.Code(c)
	c.Vec(&d.Post)
	wire.Int(c, &d.Stance)
}

// Roster is the detachment system. The zero value is ready to use.
type Roster struct {
	// Disbanded, unless it is nil, is told of each detachment whose task has ended or that has nobody left.
	Disbanded func(*Detachment)

	detachments []Detachment

	old    []Detachment
	spare  [][]strategy.ID // lists to reuse
	seats  []seat          // by friend
	ranked []candidate
}

// seat is the detachment that a unit was in, and the one that it is in. Either may be nobody.
type seat struct{ was, is int }

const nobody = -1

type candidate struct {
	index int
	cost  float64
}

// Detachments returns those of the last assignment, in the order of their tasks. None is empty. It is good until the next.
func (r *Roster) Detachments() []Detachment { return r.detachments }

// Assign forms a detachment for each task that can be manned, serving the tasks in the order given.
//
// Units stay with a task for as long as it needs them, so that a reserve is not drained by others' losses. The rest
// go to the tasks that are short, the soonest there first. Those still left stay where they were, or join the first
// task that takes spares. Nobody gets a task that it cannot walk to. The cost grows with friends × tasks.
func (r *Roster) Assign(f *Field, tasks []Task) (units int) {
	units = f.tidy()
	r.carryOver(f, tasks)
	for i := range r.detachments {
		units += r.fill(f, i, func(s seat) bool { return s.was == i })
	}
	for i := range r.detachments {
		units += r.fill(f, i, func(seat) bool { return true })
	}
	for u := range r.seats {
		if r.seats[u].is == nobody {
			r.place(f, u)
			units += linkCost * len(tasks)
		}
		if i := r.seats[u].is; i != nobody {
			d := &r.detachments[i]
			d.Units, d.Centre = append(d.Units, f.Friends[u].ID), d.Centre.Add(f.Friends[u].At)
		}
	}
	kept := r.detachments[:0]
	for i := range r.detachments {
		if d := &r.detachments[i]; len(d.Units) == 0 {
			r.disband(d)
		} else {
			d.Centre, d.Stance = d.Centre.Scale(1/float64(len(d.Units))), cmp.Or(d.Stance, Stand)
			kept = append(kept, *d)
		}
	}
	r.detachments = kept
	return units + 8*len(f.Friends)
}

// carryOver makes an empty detachment for each task, with the progress of the one that had it.
func (r *Roster) carryOver(f *Field, tasks []Task) {
	r.old, r.detachments, r.seats = r.detachments, r.old[:0], r.seats[:0]
	for range f.Friends {
		r.seats = append(r.seats, seat{nobody, nobody})
	}
	for _, t := range tasks {
		if t.From.IsFinite() && t.At.IsFinite() && t.Via.IsFinite() {
			r.detachments = append(r.detachments, Detachment{Task: t, Post: t.From})
		}
	}
	for o := range r.old {
		old := &r.old[o]
		i := slices.IndexFunc(r.detachments, func(d Detachment) bool { return d.Stance == 0 && d.is(&old.Task) })
		if i < 0 {
			r.disband(old)
			continue
		}
		for _, id := range old.Units {
			if u, ok := findPiece(f.Friends, id); ok {
				r.seats[u].was = i
			}
		}
		d := &r.detachments[i]
		d.Units, d.Cursor, d.Post, d.Stance = old.Units[:0], old.Cursor, old.Post, cmp.Or(old.Stance, Stand)
	}
	for i := range r.detachments {
		if d, n := &r.detachments[i], len(r.spare)-1; d.Units == nil && n >= 0 {
			d.Units, r.spare = r.spare[n], r.spare[:n]
		}
	}
}

func (r *Roster) disband(d *Detachment) {
	if formed := d.Stance != 0; formed && r.Disbanded != nil {
		r.Disbanded(d)
	}
	if cap(d.Units) > 0 {
		r.spare = append(r.spare, d.Units[:0])
	}
}

// fill gives a detachment free units that suit it, until it has what it needs.
func (r *Roster) fill(f *Field, i int, eligible func(seat) bool) (units int) {
	d := &r.detachments[i]
	if !(d.Strength < d.Need) {
		return 1
	}
	r.ranked = r.ranked[:0]
	for u, s := range r.seats {
		if p := &f.Friends[u]; s.is == nobody && eligible(s) && d.Role.fits(p.Traits) && f.Connected(p.At, d.From) {
			r.ranked = append(r.ranked, candidate{u, p.At.Dist(d.From) / max(p.Speed, 1e-9)})
		}
	}
	rank(r.ranked)
	for _, c := range r.ranked {
		if d.Strength < d.Need {
			r.enlist(f, c.index, i)
		}
	}
	return len(r.seats)/2 + len(r.ranked)*(linkCost+bits.Len(uint(len(r.ranked))))
}

func rank(list []candidate) {
	slices.SortFunc(list, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.cost, b.cost), a.index-b.index) })
}

func (r *Roster) enlist(f *Field, friend, i int) {
	r.seats[friend].is = i
	r.detachments[i].Strength += f.Friends[friend].Strength
}

// place finds room for a unit that no task needs.
func (r *Roster) place(f *Field, friend int) {
	p := &f.Friends[friend]
	takes := func(i int) bool {
		d := &r.detachments[i]
		return d.Spares.fits(p.Traits) && f.Connected(p.At, d.From)
	}
	if was := r.seats[friend].was; was != nobody && takes(was) {
		r.enlist(f, friend, was)
		return
	}
	for i := range r.detachments {
		if takes(i) {
			r.enlist(f, friend, i)
			return
		}
	}
}

// Code saves or restores the detachments.
func (r *Roster) Code(c *wire.Coder) {
	if c.Reading() {
		clear(r.detachments[len(r.detachments):cap(r.detachments)]) // their lists have gone to others
	}
	codeList(c, &r.detachments, (*Detachment).code)
}
