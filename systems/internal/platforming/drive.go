package platforming

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Times in seconds.
const (
	// replanEvery is how often a way is sought to a goal that moves.
	replanEvery = 0.25
	// longestHop is how long a target may be in the air before it counts as flying, and no longer as about to land.
	longestHop = 2
	// rescueEvery is how often a falling body looks for somewhere to land.
	rescueEvery = 0.25
	// longestFall is how long a body may be off every node before it is stranded.
	longestFall = 15
	// forgiveEvery is how long it takes for a try to be given back.
	forgiveEvery = 80
)

// strikesFor returns the share of a try that a setback uses up. Being knocked about once a second never adds up.
func strikesFor(setback sideview.Outcome) float32 {
	switch setback {
	case sideview.Stalled:
		return 1.1
	case sideview.Missed:
		return 1.0 / 8
	}
	return 1.0 / forgiveEvery
}

func (s *System) driveFrame(p pilot) {
	if s.Flags[p.slot]&(table.Driven|table.Attacking) != 0 {
		s.squadded.Store(true)
	}
	if x := s.Facing[p.slot].X; x != 0 {
		p.facesLeft = x < 0
	}
	switch {
	case s.Flags[p.slot]&table.GameMoves == 0:
		s.driveStep(p, s.substep)
	case !s.Extra && !s.later:
		s.observe(p)
		p.body.Watch(&p.Terrain, s.Delta)
		s.driveStep(p, s.Delta)
	}
}

// driveStep works an agent's gamepad for a step. One whose order ends in mid-leap lands first.
func (s *System) driveStep(p pilot, dt float64) {
	course, ordered := p.w.Course(p.who, dt)
	if !ordered || course.Fresh {
		p.dropOrder()
	}
	if !ordered && !p.Leaping() && !p.gliding {
		s.letGo(p.agent, p.slot)
		return
	}
	s.observe(p)
	if ordered && !s.plan(p, &course, dt) {
		ordered = false
		p.dropOrder()
	}

	pace := sideview.Pace{Share: 1, Halts: course.Last, Patience: cmp.Or(s.Safety.Patience, 1.5)}
	if ordered {
		pace.Share = course.Pace * min(float64(s.Motion[p.slot].Speed)/float64(float32(p.Physics.Speed)), 1)
	}
	ahead, corners := p.Ahead(), p.Corners()
	in, outcome := p.Steer(&p.Terrain, &p.body, pace, dt)
	switch {
	case outcome == sideview.Following:
		p.gliding, p.adrift = false, 0
		for ; ordered && p.HasPath() && corners < p.Corners(); corners++ {
			s.Walkers.Route(p.slot).Pass()
		}
	case outcome == sideview.Arrived:
		in = s.arrive(p, &course, pace, dt)
	case ordered && outcome > sideview.Arrived:
		s.strike(p, outcome, strikesFor(outcome), ahead[0].To())
	default:
		in = s.glide(p, &course, ordered, dt)
	}
	if outcome > sideview.Arrived {
		p.w.Counts.Reroutes++
		p.wait, p.gliding = 0, true
	}
	if s.Flags[p.slot]&table.GameMoves != 0 {
		in.X = p.feather(in, pace, dt)
	}
	s.press(p, in)
}

// feather returns the stick for a body that the game moves, which it corrects only on the ground.
func (p pilot) feather(in sideview.Input, pace sideview.Pace, dt float64) float64 {
	if p.Leaping() || p.gliding {
		pace.Share = 1
	}
	if in.Y != 0 || p.Leaping() && !p.body.Ground {
		return in.X
	}
	return p.body.Feather(&p.Terrain, in.X, pace.Share, dt)
}

// plan sees that an agent has a path or has asked for one, and reports whether its order goes on.
func (s *System) plan(p pilot, c *route.Course, dt float64) bool {
	t, goal := &p.Terrain, s.aim(p.kind, c.Target, c.Goal)
	p.wait, p.strikes = max(p.wait-float32(dt), 0), max(p.strikes-float32(dt/forgiveEvery), 0)
	p.moved = p.moved || c.Moved
	if within := c.Within * s.PerUnit; within > 0.25 && len(c.Goals) == 0 && t.InRange(p.body.Centre(t), goal, within) {
		if _, located := t.Locate(&p.body); located && !p.Leaping() || c.Target != 0 { // a target may be caught in mid-air
			p.w.Reach(p.who, false)
			return false
		}
	}
	if c.Target != 0 && s.isAloft(p, goal) {
		p.aloft += float32(dt)
	} else {
		p.aloft = 0
	}
	if p.search != searchNone || p.HasPath() && (!p.moved || len(c.Goals) > 0) {
		return true
	}

	end, found := t.Below(goal)
	if found && p.HasPath() && !p.short && p.Redirect(t, end, t.Stop(end, goal.X)) {
		p.moved = false
		s.show(p)
		return true
	}
	// A path to where a target was is better than one to the bottom of what it is jumping over.
	from, located := p.Origin(t, &p.body)
	if !located || p.HasPath() && p.aloft > 0 && p.aloft < longestHop/2 {
		return true
	}
	if found && len(c.Goals) == 0 && t.Strolls(from, end) {
		p.moved, p.short = false, false
		s.follow(p, nil, end, t.Stop(end, goal.X))
		return true
	}
	if p.wait == 0 {
		p.search = searchAsked
		table.Put(&s.requests, p.w, p.who, struct{}{})
	}
	return true
}

// isAloft reports whether a target, which is at a point, is neither near a floor nor on a ladder.
func (s *System) isAloft(p pilot, at geom.Vec) bool {
	if s.Map.Footing(s.Map.TileAt(s.Map.FromTiles(at)))&nav.Ladder != 0 {
		return false
	}
	n, ok := p.Below(at)
	return !ok || p.Feet(n).Y-at.Y > max(p.Physics.Height, 1)
}

// follow gives an agent a path.
func (s *System) follow(p pilot, legs []sideview.Leg, end nav.Tile, x float64) {
	p.Follow(&p.Terrain, legs, end, x, &s.paths)
	p.w.Counts.Paths++
	s.show(p)
}

// show tells an agent's route of its path.
func (s *System) show(p pilot) {
	points, legs, r := s.scratch[p.w.Lane].points[:0], p.Ahead(), s.Walkers.Route(p.slot)
	for i := range legs[:len(legs)-1] {
		points = append(points, s.Map.Center(legs[i].From()), s.Map.Center(legs[i].To()))
	}
	r.Show(s.Grid, points, s.fromTiles(p.kind, p.End(&p.Terrain)), &s.Paths)
	if p.Corners()%2 != 0 {
		r.Pass()
	}
	s.scratch[p.w.Lane].points = points
}

// arrive follows the end of a path. A body that is carried above its goal tries to drop to it.
func (s *System) arrive(p pilot, c *route.Course, pace sideview.Pace, dt float64) sideview.Input {
	t, goal := &p.Terrain, s.aim(p.kind, c.Target, c.Goal)
	far := p.body.Gap(t, goal) > max(c.Within*s.PerUnit, 0.6)
	switch below, _ := t.Locate(&p.body); {
	case far && !p.short && p.body.Carried(t) && goal.Y > p.body.Y+1:
		s.strike(p, sideview.Stalled, float32(dt/pace.Patience), below)
		if p.Drops {
			return sideview.Input{Y: 1, Drop: true}
		}
	case far && (p.moved || p.aloft > 0 && p.aloft < longestHop):
	case far && c.Target != 0 && !c.Partial:
		p.w.Miss(p.who, nav.OutOfReach, 0, c.Goal)
	default:
		p.w.Reach(p.who, p.short || far)
	}
	return sideview.Input{}
}

// strike follows a setback on the way to a node, which uses up a share of a try, and gives up after too many.
func (s *System) strike(p pilot, outcome sideview.Outcome, share float32, next nav.Tile) {
	tries := cmp.Or(s.Safety.Tries, 3)
	p.strikes += share
	if p.strikes < float32(tries) && (outcome != sideview.Missed || p.Misses.Latest() < 2*tries) || math.IsInf(s.Safety.Patience, 1) {
		return
	}
	p.strikes = 0
	if s.Safety.Warp {
		table.Put(&s.warps, p.w, p.who, s.fromTiles(p.kind, p.Centre(next)))
		return
	}
	p.w.Miss(p.who, nav.Hindered, 0, s.Position[p.slot])
}

// glide steers a body that has no path, and is in the air, towards somewhere to land. One that is carried over a pit
// makes for its goal.
func (s *System) glide(p pilot, c *route.Course, ordered bool, dt float64) sideview.Input {
	t, b := &p.Terrain, &p.body
	if _, located := t.Locate(b); located || !ordered && (!p.gliding || b.Ground) {
		p.gliding, p.adrift = false, 0
		return sideview.Input{}
	}
	jumping, before := p.pressed&p.JumpButton != 0, p.adrift
	p.adrift += float32(dt)
	if p.adrift > longestFall || t.Fallen(b) {
		p.gliding = false
		if ordered {
			p.w.Miss(p.who, nav.Stranded, 0, s.Position[p.slot])
		}
		return sideview.Input{}
	}
	if before == 0 || int(before/rescueEvery) != int(p.adrift/rescueEvery) {
		x, ok := t.Rescue(*b, jumping)
		if ordered && (!ok || b.Carried(t) || b.VY == 0 && before > 0) {
			x = s.aim(p.kind, c.Target, c.Goal).X
		}
		if p.gliding = true; x >= 0 && x <= nav.MaxSide {
			p.landing = float32(x)
		}
	}
	return t.Glide(b, float64(p.landing), jumping, dt)
}
