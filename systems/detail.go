package systems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DetailConfig is how much less is done for distant agents. It has no effect until [AI.SetFocus] is called, or an
// Agent's Detail is set.
type DetailConfig struct {
	// Levels are those below full detail, the nearest first, up to 4. None means one, with all the defaults.
	Levels []DetailLevel
	// Loud is how loud a noise must be at an agent's ear to bring it to full detail, as being Hurt always does.
	// Zero means 1, which a noise of the usual loudness has only at its source.
	Loud float64
	// Hold is for how many seconds it then stays at full detail. Zero means 3.
	Hold float64
}

// DetailLevel is a level of reduced detail. Its agents still move in every frame, and react to events at once.
type DetailLevel struct {
	// Beyond is the distance from the nearest focus at which it begins. Zero means 64 tiles.
	Beyond float64
	// Avoid is the seconds between an agent's choices of velocity, up to 0.25. Zero means 0.1.
	Avoid float64
	// Look is the least seconds between its looks, and Think between its services, and the ticks of a tree that never
	// sleeps. Zero means 0.5.
	Look, Think float64
}

func (c DetailConfig) complete(tile float64) (DetailConfig, error) {
	c.Loud, c.Hold, c.Levels = cmp.Or(c.Loud, 1), cmp.Or(c.Hold, 3), slices.Clone(c.Levels)
	if len(c.Levels) == 0 {
		c.Levels = make([]DetailLevel, 1)
	}
	if len(c.Levels) > table.MaxLevels || !(c.Loud > 0 && c.Hold > 0) {
		return c, fmt.Errorf("Config.Detail has %d Levels, a Loud of %v and a Hold of %v: it takes up to %d, and no negative number", len(c.Levels), c.Loud, c.Hold, table.MaxLevels)
	}
	nearer := 0.
	for i, l := range c.Levels {
		l = DetailLevel{cmp.Or(l.Beyond, 64*tile), cmp.Or(l.Avoid, 0.1), cmp.Or(l.Look, 0.5), cmp.Or(l.Think, 0.5)}
		if !(l.Beyond > nearer && l.Avoid > 0 && l.Avoid <= 0.25 && min(l.Look, l.Think) > 0 && max(l.Look, l.Think) <= 3600) {
			return c, fmt.Errorf("Config.Detail.Levels[%d] is %+v: Beyond must exceed the last level's, Avoid be up to 0.25, and Look and Think up to 3600", i, l)
		}
		c.Levels[i], nearer = l, l.Beyond
	}
	return c, nil
}

func (c DetailConfig) levels() (all []table.DetailLevel) {
	for _, l := range c.Levels {
		all = append(all, table.DetailLevel(l))
	}
	return all
}

// SetFocus sets the points of interest, such as the players, from which [Config.Detail] measures. Call it whenever they
// move. With none, all agents are at full detail. It panics beyond 256 points.
func (ai *AI) SetFocus(points ...geom.Vec) {
	if len(points) > table.MaxFocus {
		panic(fmt.Sprintf("noumiso: SetFocus takes up to %d points, not %d; set each Agent's Detail instead", table.MaxFocus, len(points)))
	}
	ai.t.SetFocus(points)
}

// Detail returns an agent's level of detail, or 0 if it is gone.
func (ai *AI) Detail(e Entity) components.Detail {
	if !ai.t.Alive(e) {
		return 0
	}
	return components.Full + components.Detail(ai.t.Flags[e.Slot()].Level())
}
