package waves

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/fsm"
	"github.com/noumiso/noumiso/planner/strategy"
)

// ID names a wave. It is never reused, and 0 is none.
type ID uint64

// Mission is what a wave sets out to do.
type Mission struct {
	State State
	// Goal counts only if Pinned. Otherwise the director picks the goals, and may recall the wave. While no target is
	// known, it searches the map.
	// A pinned attack is handed to the director once it has cleared its goal.
	Goal   geom.Vec
	Pinned bool
}

// Wave is a group of units with one mission.
type Wave struct {
	ID ID
	Mission
	// Units is empty until the wave is launched.
	Units []strategy.ID
	// Centre and Strength are as of the last round.
	Centre   geom.Vec
	Strength float64

	cursor fsm.Cursor
	// launched is the state that Launch gave it, or 0 if the director formed it.
	launched State
	meeting  geom.Vec // where it regroups
	// mustered means launched and measured. One that is launched in mid-round sits that round out.
	mustered bool
	// seeks means that it was launched with no goal, and so searches while it has no target.
	seeks bool
	sweep sweep
}

func (w *Wave) code(c *wire.Coder) {
	wire.Int(c, &w.ID)
	wire.Int(c, &w.State)
	wire.Int(c, &w.launched)
	wire.Flags(c, &w.Pinned, &w.seeks, &w.sweep.begun)
	c.Bool(&w.mustered)
	for _, p := range [...]*geom.Vec{&w.Goal, &w.Centre, &w.meeting} {
		c.Vec(p)
	}
	if w.sweep.begun {
		c.Vec(&w.sweep.from)
		c.Int(&w.sweep.stop)
	} else {
		w.sweep = sweep{}
	}
	c.Float(&w.Strength)
	w.cursor.Code(c)
	wire.Resize(c, &w.Units)
	for i := range w.Units {
		wire.Int(c, &w.Units[i])
	}
	if max(w.State, w.launched) > Uncontrolled || w.State == 0 && (w.mustered || len(w.Units) > 0) {
		*w = Wave{}
		c.Fail(errors.New("a saved wave is in an unknown state"))
	}
}

// Waves returns those that hold a token, oldest first. It is good until the director is next used, and must not be changed.
func (d *Director) Waves() []Wave { return d.waves[:min(len(d.waves), d.options.Tokens)] }

// Tokens returns how many tokens are free.
func (d *Director) Tokens() int { return d.options.Tokens - len(d.Waves()) }

// Ask makes a wave with no units. It takes a token, or else waits in line for one, ahead of any wave that the director
// would form. Once it [Director.Holds] one, Launch or End it.
func (d *Director) Ask() ID {
	d.lastID++
	d.waves = slices.Grow(d.waves, 1)[:len(d.waves)+1]
	w := &d.waves[len(d.waves)-1]
	*w = Wave{ID: d.lastID, Units: w.Units[:0]}
	return w.ID
}

func (d *Director) index(id ID) int {
	for i := range d.waves {
		if d.waves[i].ID == id {
			return i
		}
	}
	return -1
}

// Holds reports whether a wave has a token: it is neither waiting nor ended.
func (d *Director) Holds(id ID) bool { return uint(d.index(id)) < uint(d.options.Tokens) }

// Waits reports whether a wave is in line for a token.
func (d *Director) Waits(id ID) bool { return d.index(id) >= d.options.Tokens }

// Launch gives a wave its mission and its units, which leave any other wave. It may be called again to change both.
// If the wave holds a token but cannot set out, it is ended, so that the token passes on.
func (d *Director) Launch(id ID, m Mission, units []strategy.ID) error {
	var err error
	switch {
	case !d.Holds(id):
		return fmt.Errorf("waves: wave %d holds no token", id)
	case len(units) == 0:
		err = errors.New("waves: a wave needs a unit")
	case m.State < Attack || m.State > Uncontrolled || !m.Goal.IsFinite():
		err = fmt.Errorf("waves: the mission is %+v, but needs a known state and a finite goal", m)
	}
	if err != nil {
		d.End(id)
		return err
	}
	w := &d.waves[d.index(id)]
	*w = Wave{ID: id, Mission: m, launched: m.State, seeks: !m.Pinned, Units: append(w.Units[:0], units...)}
	slices.Sort(w.Units)
	w.Units = slices.Compact(w.Units)
	for i := range d.waves {
		if other := &d.waves[i]; other != w {
			other.Units = slices.DeleteFunc(other.Units, func(u strategy.ID) bool { _, taken := slices.BinarySearch(w.Units, u); return taken })
		}
	}
	for _, u := range w.Units {
		if p := d.friend(u); p != nil {
			p.busy = true
		}
	}
	return nil
}

// End disbands a wave, or takes it out of the line. Its token passes to the wave that has waited longest.
// A wave also ends when its last unit dies, and when it has retreated. One that the director formed ends when it has
// nothing left to defend.
func (d *Director) End(id ID) {
	i := d.index(id)
	if i < 0 {
		return
	}
	ended, last := d.waves[i], len(d.waves)-1
	copy(d.waves[i:], d.waves[i+1:])
	d.waves[last], d.waves = ended, d.waves[:last] // keeps its memory for Ask
	if d.phase == commanding && i < d.next {
		d.next--
	}
}
