package campaign

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// Script is a loaded file, which any number of runners may share.
type Script struct{ triggers []trigger }

// trigger is a wave, and when it is due.
type trigger struct {
	name    string
	hash    uint64 // of the name
	units   []strategy.Kind
	from    geom.Vec
	mission waves.Mission

	after, every float64
	times        int // 0 is without end
	follows      int // another trigger, or -1
	holds        func(*blackboard.Board) bool
}

// Spawner is what a campaign needs of a game.
type Spawner interface {
	// Spawn makes a unit at or near a place, and returns it, or 0 if it cannot.
	Spawn(kind strategy.Kind, at geom.Vec) strategy.ID
}

// Runner is one playing of a script.
type Runner struct {
	script   *Script
	director *waves.Director
	spawner  Spawner
	progress []progress

	spawned []strategy.ID
}

type progress struct {
	launched int
	last     float64  // when it was last launched
	waiting  waves.ID // in line for a token
	out      []waves.ID
	// over means that all its launches have ended, which they did at the time last.
	over bool
}

// NewRunner returns a runner that has launched nothing yet.
func NewRunner(s *Script, d *waves.Director, game Spawner) *Runner {
	return &Runner{script: s, director: d, spawner: game, progress: make([]progress, len(s.triggers))}
}

// Update launches the waves that are due and have a token; the others wait in line, and spawn nothing meanwhile.
// board has the keys that conditions read, and may be nil if there are none.
//
// It returns its cost in work units, and an error for each wave of which no unit could be spawned. Such a wave counts
// as launched and ended, and its token passes on.
func (r *Runner) Update(now float64, board *blackboard.Board) (units int, err error) {
	for i := range r.progress {
		t, p := &r.script.triggers[i], &r.progress[i]
		units++
		if p.over {
			continue
		}
		p.out = slices.DeleteFunc(p.out, func(id waves.ID) bool { return !r.director.Holds(id) })
		if !r.director.Holds(p.waiting) && !r.director.Waits(p.waiting) { // the game has ended it, so it asks again
			p.waiting = 0
		}
		switch {
		case t.times > 0 && p.launched >= t.times:
			p.over = len(p.out) == 0
			if p.over {
				p.last = now
			}
		case p.waiting == 0 && r.due(t, p, now, board):
			p.waiting = r.director.Ask()
		}
		if r.director.Holds(p.waiting) {
			units += 10 * len(t.units)
			if failure := r.launch(t, p, now); failure != nil {
				err = errors.Join(err, failure)
			}
		}
	}
	return units, err
}

func (r *Runner) due(t *trigger, p *progress, now float64, board *blackboard.Board) bool {
	start := t.after
	switch {
	case p.launched > 0 && t.every == 0 && len(p.out) > 0:
		return false
	case p.launched > 0:
		start = p.last + t.every
	case t.follows >= 0 && !r.progress[t.follows].over:
		return false
	case t.follows >= 0:
		start += r.progress[t.follows].last
	}
	return now >= start && (t.holds == nil || t.holds(board))
}

func (r *Runner) launch(t *trigger, p *progress, now float64) error {
	id := p.waiting
	p.launched, p.last, p.waiting, p.out, r.spawned = p.launched+1, now, 0, append(p.out, id), r.spawned[:0]
	for _, kind := range t.units {
		if unit := r.spawner.Spawn(kind, t.from); unit != 0 {
			r.spawned = append(r.spawned, unit)
		}
	}
	if err := r.director.Launch(id, t.mission, r.spawned); err != nil {
		return fmt.Errorf("campaign: wave %q, with %d of its %d units spawned: %w", t.name, len(r.spawned), len(t.units), err)
	}
	return nil
}

// Done reports whether every wave has been launched as often as it will be, and has ended.
func (r *Runner) Done() bool {
	return !slices.ContainsFunc(r.progress, func(p progress) bool { return !p.over })
}

// Code saves or restores the runner; save its director too. The script must have the same waves in the same order,
// though their fields may have changed.
func (r *Runner) Code(c *wire.Coder) {
	same := c.Len(len(r.progress)) == len(r.progress)
	for i := 0; same && i < len(r.progress); i++ {
		p, hash := &r.progress[i], r.script.triggers[i].hash
		c.Word(&hash)
		if hash != r.script.triggers[i].hash {
			same = false
			break
		}
		c.Int(&p.launched)
		c.Float(&p.last)
		c.Bool(&p.over)
		wire.Int(c, &p.waiting)
		wire.Resize(c, &p.out)
		for j := range p.out {
			wire.Int(c, &p.out[j])
		}
	}
	if !same {
		c.Fail(errors.New("the campaign has other waves than when it was saved"))
	}
}
