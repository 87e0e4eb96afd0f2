package commander

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

const (
	// sure is the share of an agent's sight in which a place counts as seen. Its last look was from a little way back.
	sure = 0.85
	// usualRecords is the default of [sensors.Retention.Records].
	usualRecords = 24
)

// view is what the side's agents sense, as a scouting.World. All that an honest commander learns of the enemy passes
// through it.
type view struct {
	grid     *nav.Grid
	eyes     []eye // by X
	farthest float64
	enemies  []strategy.Unit // by ID
	units    int             // spent in Sees
}

// eye is an agent's sight, or with no range the place of an enemy that is sensed.
type eye struct {
	at, facing    geom.Vec
	reach, cosine float64
}

func (v *view) Enemies(dst []strategy.Unit) []strategy.Unit { return append(dst, v.enemies...) }

func (v *view) Sees(at geom.Vec) bool {
	i, _ := slices.BinarySearchFunc(v.eyes, at.X-v.farthest, func(e eye, x float64) int { return cmp.Compare(e.at.X, x) })
	for v.units += 2; i < len(v.eyes) && v.eyes[i].at.X <= at.X+v.farthest; i++ {
		e := &v.eyes[i]
		way := at.Sub(e.at)
		if v.units += i & 1; way.LenSq() > e.reach*e.reach || way.Dot(e.facing) < e.cosine*way.Len() {
			continue
		}
		if v.units += 6; e.at == at || v.grid.Visible(e.at, at) {
			return true
		}
	}
	return false
}

func (v *view) sort() {
	slices.SortStableFunc(v.eyes, func(a, b eye) int { return cmp.Compare(a.at.X, b.at.X) })
}

// openEyes returns the view of the side's agents, with no enemies in it yet.
func (c *Commander) openEyes() *view {
	v := &c.view
	*v = view{grid: c.ai.Grid(), eyes: v.eyes[:0], enemies: v.enemies[:0], units: 10 * len(c.units)}
	for i := range c.units {
		u := &c.units[i]
		s := c.ai.Agents().Components(u.agent()).Sensors
		if s == nil || !(s.Sight.Range > 0) {
			continue
		}
		e := eye{at: u.At, facing: c.ai.Agents().Facing(u.agent()), reach: min(sure*s.Sight.Range, crowdedAt(s, u.At)), cosine: -2}
		if s.Sight.Cone > 0 && s.Sight.Cone < 2*math.Pi {
			e.cosine = geom.Direction(s.Sight.Cone / 2).X
		}
		v.eyes, v.farthest = append(v.eyes, e), max(v.farthest, e.reach)
	}
	v.sort()
	return v
}

// crowdedAt returns the distance beyond which an agent sees nobody, because the nearer have filled its memory.
func crowdedAt(s *components.Sensors, at geom.Vec) float64 {
	inView, farthest := 0, 0.
	for _, r := range s.Records() {
		if r.InView {
			inView, farthest = inView+1, max(farthest, r.Position.Sub(at).LenSq())
		}
	}
	if inView < cmp.Or(s.Retention.Records, usualRecords) {
		return math.Inf(1)
	}
	return math.Sqrt(farthest)
}

// look tells the side's intel what its agents sense.
func (c *Commander) look(now float64) (units int) {
	v, agents := c.openEyes(), c.ai.Agents()
	for i := range c.units {
		s := agents.Components(c.units[i].agent()).Sensors
		if s == nil {
			continue
		}
		for _, r := range s.Records() {
			units++
			if r.InView || r.Sense&(sensors.Hurt|sensors.Touched) != 0 && r.Time > c.looked {
				units += c.notice(r.Who, r.Position)
			}
		}
	}
	// One that has gone from plain view since the last look was seen to die.
	for _, s := range c.intel.Sightings() {
		if s.When == c.looked && !agents.Alive(systems.Entity(s.ID)) && c.inRangeOfSight(s.At) {
			i, _ := v.index(s.ID)
			v.enemies = slices.Insert(v.enemies, i, strategy.Unit{ID: s.ID, Kind: s.Kind, At: s.At})
		}
	}
	for _, u := range v.enemies {
		v.eyes = append(v.eyes, eye{at: u.At})
	}
	v.sort()
	if c.options.Informed {
		for e := range agents.All() {
			units += 1 + c.notice(e, agents.Position(e))
		}
	}
	c.looked = now
	units += c.intel.Observe(v, now)
	return units + v.units
}

// inRangeOfSight is Sees for the whole of each agent's range.
func (c *Commander) inRangeOfSight(at geom.Vec) bool {
	return slices.ContainsFunc(c.view.eyes, func(e eye) bool { return e.at.Dist(at) <= e.reach/sure+c.tile })
}

func (v *view) index(id strategy.ID) (int, bool) {
	return slices.BinarySearchFunc(v.enemies, id, func(u strategy.Unit, id strategy.ID) int { return cmp.Compare(u.ID, id) })
}

// notice puts an agent in the view, if it is an enemy's unit or building.
func (c *Commander) notice(e systems.Entity, at geom.Vec) (units int) {
	i, listed := c.view.index(strategy.ID(e))
	if listed || !c.ai.Agents().Alive(e) {
		return 2
	}
	if c.ai.Relations().Of(c.options.Team, c.ai.Agents().TeamOf(e)) != sensors.Hostile {
		return 3
	}
	if s, ok := c.describe(e); ok {
		c.view.enemies = slices.Insert(c.view.enemies, i, strategy.Unit{ID: strategy.ID(e), Kind: s.Kind, At: at, Health: s.Health})
	}
	return 10
}
