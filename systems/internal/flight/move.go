package flight

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	longestStep  = 0.1 // the seconds for which a flier holds one velocity, unless the frame is very long
	mostSubsteps = 32
	// restFrames is how often one that hovers looks round for those who need it to move.
	restFrames = 8
	// exact is how near a point, in tiles, is on it.
	exact = 1e-6
)

// Move flies all fliers for a frame. In each substep all choose before any moves, so no result depends on the workers.
func (s *System) Move() {
	if !s.present {
		return
	}
	for _, space := range s.spaces {
		space.Refresh()
	}
	substeps := min(int(math.Ceil(s.Delta/longestStep)), mostSubsteps)
	s.step = s.Delta / float64(substeps)
	for i := range substeps {
		s.first = i == 0
		s.Survey()
		s.Each(s.choose)
		s.Each(s.advance)
		s.Outdate()
	}
}

// stride returns the seconds for which an agent holds its next velocity, or 0 if it does not fly in this substep.
func (s *System) stride(slot int, f *flier) float64 {
	switch flags := s.Flags[slot]; {
	case flags&table.Aboard != 0 || math.IsNaN(f.z) || !s.Position[slot].IsFinite() || f.space == nil || !f.space.Ready():
		return 0
	case flags&table.GameMoves == 0:
		return s.step
	case s.first:
		return s.Delta
	}
	return 0
}

func (s *System) chooseSlots(worker, lo, hi int) {
	w := s.Workers[worker]
	s.each(lo, hi, func(slot int, f *flier) {
		if dt := s.stride(slot, f); dt > 0 {
			f.chosen = s.chooseVelocity(w, slot, f, dt)
		}
	})
}

func (s *System) chooseVelocity(w *table.Worker, slot int, f *flier, dt float64) octree.Point {
	body, at, m := s.body(slot, f), s.place(slot, f), &s.Motion[slot]
	speed := float64(m.Speed)
	f.touching, f.dodging, f.pressing, f.buried = 0, false, press{}, !body.Slim().Fits(at)
	if f.buried {
		exit, _ := body.Exit(at)
		return exit.Sub(at).Scale(1 / dt).Limit(speed)
	}
	var want octree.Point
	if len(f.path) > 0 {
		want = s.alongPath(slot, f, at, dt)
	} else {
		want = s.byIntent(slot, f, body, at, dt)
	}
	if want == (octree.Point{}) && f.velocity == want && (uint64(s.Number)+s.IDs[slot].Serial())%restFrames != 0 {
		return want
	}
	if m.Acceleration > 0 { // it can always slow down at once
		want = f.velocity.Add(want.Sub(f.velocity).Limit(float64(m.Acceleration) * dt)).Limit(want.Len())
	}
	var room [mostTouching]limit
	v, limits := s.avoid(w, slot, f, want, dt, room[:0])
	return brake(slide(body.Slim(), at, obey(v, limits).Limit(speed), dt), limits)
}

// alongPath returns the velocity towards the next corner, which it also shows in the agent's Intent.
func (s *System) alongPath(slot int, f *flier, at octree.Point, dt float64) octree.Point {
	const cornering = 0.5 // the share of its speed that a body with inertia keeps at a corner
	m, to := &s.Motion[slot], f.path[f.next].Sub(at)
	top := float64(m.Speed)
	speed := float64(top * s.walkers.Route(slot).Order().Pace)
	if m.Acceleration > 0 && to.Len() > 0 {
		braked := math.Sqrt(2 * float64(m.Acceleration) * to.Len())
		if f.next < len(f.path)-1 {
			braked = max(braked, cornering*speed)
		}
		speed = min(speed, braked)
	}
	want := to.Scale(1 / dt).Limit(speed)
	if s.first && top > 0 {
		s.Drive(slot, want.Flat().Scale(1/top))
		if move := s.IntentOf(slot).Move; s.Flags[slot]&table.Blends != 0 && move.IsFinite() {
			return octree.Above(move.Scale(top), want.Z).Limit(top)
		}
	}
	return want
}

// byIntent is for a flier with no path. It goes where its Intent says at the altitude that it hovers at, and rises over what
// is ahead.
func (s *System) byIntent(slot int, f *flier, body octree.Body, at octree.Point, dt float64) octree.Point {
	speed, move := float64(s.Motion[slot].Speed), s.IntentOf(slot).Move
	if s.Flags[slot]&table.Walking != 0 { // it waits for a path
		if s.first {
			s.TakeBack(slot)
		}
		return octree.Point{}
	}
	if move.LenSq() > 1 || !move.IsFinite() {
		move = move.Unit()
	}
	z := max((s.floor(s.Position[slot])+f.hover)/s.Tile, body.Slim().Top(at))
	if move != (geom.Vec{}) {
		if ahead := body.Top(at.Add(octree.Above(move.Unit(), 0))); ahead <= body.Ceiling() {
			z = max(z, ahead)
		}
	}
	rise := min(z, body.Ceiling()) - at.Z
	if math.Abs(rise) < exact {
		rise = 0
	}
	return octree.Above(move.Scale(speed), min(max(rise/dt, -speed), speed)).Limit(speed)
}

func (s *System) advanceSlots(worker, lo, hi int) {
	w := s.Workers[worker]
	s.each(lo, hi, func(slot int, f *flier) {
		if dt := s.stride(slot, f); dt > 0 {
			s.fly(slot, f, dt)
			if len(f.path) > 0 && s.walkers.Route(slot).Progress() == nav.Moving {
				s.progress(w, slot, f, dt)
			}
		} else if s.Flags[slot]&table.Aboard != 0 && s.Position[slot].IsFinite() {
			f.z = s.floor(s.Position[slot])
			s.showAltitude(slot, f)
		}
	})
}

// fly moves a flier by the velocity that it has chosen.
func (s *System) fly(slot int, f *flier, dt float64) {
	f.velocity, f.press = f.chosen, f.pressing
	v := f.velocity.Scale(s.Tile)
	f.z += float64(v.Z * dt)
	if s.Flags[slot]&table.GameMoves == 0 {
		s.Position[slot] = s.Position[slot].Add(v.Flat().Scale(dt))
		s.SetVelocity(slot, v.Flat())
	} else {
		s.Motion[slot].Velocity = avoid.Narrow(f.velocity.Flat())
		if s.Flags[slot]&table.OwnsIntent != 0 {
			s.Intent(slot).Velocity = s.Answer(slot)
		}
	}
	heading := s.IntentOf(slot).Move
	if s.Motion[slot].Acceleration > 0 {
		heading = v.Flat()
	}
	s.Face(slot, heading)
	s.showAltitude(slot, f)
}

// progress passes the corners that a flier has come to, and ends its course if it is there or makes no headway.
func (s *System) progress(w *table.Worker, slot int, f *flier, dt float64) {
	const cutsWithin = 1.5 // tiles of a corner
	r, body, at := s.walkers.Route(slot), s.body(slot, f).Slim(), s.place(slot, f)
	if f.inReach(at) {
		s.arrive(w, slot, f, false)
		return
	}
	for f.next < len(f.path)-1 && at.Dist(f.path[f.next]) < cutsWithin && body.Clear(at, f.path[f.next+1]) {
		f.next++
		r.Pass()
	}
	left := at.Dist(f.path[f.next])
	switch last := f.next == len(f.path)-1; {
	case last && s.crowdedOut(slot, f, left, dt):
		s.arrive(w, slot, f, f.outcome == octree.Short)
	case !last || left > leastReach/4:
		s.watch(w, slot, f, at, dt)
	case f.aim != f.planned:
		s.dropPath(f)
	case f.outcome == octree.InRange:
		s.arrive(w, slot, f, false)
	case r.Order().Partial:
		s.arrive(w, slot, f, true)
	default: // its target is above its ceiling
		s.miss(w, slot, f, nav.TooHigh, 0, r.Order().Goal)
	}
}

// crowdedOut reports whether others have kept a flier from a point for long enough. The farther off it is, the longer that is.
func (s *System) crowdedOut(slot int, f *flier, left, dt float64) bool {
	const seconds, farthest = 0.25, 12 // the latter in its radii
	if left < f.nearest-leastReach/2 {
		f.nearest, f.jammed = left, 0
	}
	if f.touching == 0 && !f.dodging || s.walkers.Route(slot).Target() != 0 {
		return false
	}
	radii := left / max(s.Radius(s.IDs[slot])/s.Tile, leastReach)
	if radii > farthest {
		return false
	}
	f.jammed += dt
	return f.jammed > seconds*(1+radii)
}

// watch is the safety net: a flier that makes no headway seeks another path, and in the end gives up or warps.
func (s *System) watch(w *table.Worker, slot int, f *flier, at octree.Point, dt float64) {
	const (
		usualPatience, usualTries = 1.5, 3
		queueTries                = 8    // times as many, among others who are moving
		glance                    = 0.25 // the seconds after which it checks that it has not been pushed behind something
	)
	r, safety := s.walkers.Route(slot), s.walkers.Safety
	speed := float64(float64(s.Motion[slot].Speed) * r.Order().Pace)
	patience, tries := cmp.Or(safety.Patience, usualPatience), cmp.Or(safety.Tries, usualTries)
	if !(speed > 0) || at.Dist(f.mark) >= min(speed*min(patience, usualPatience)/4, 1) {
		f.mark, f.stalled, f.strikes, f.blocker = at, 0, 0, blocker{}
		return
	}
	before := f.stalled
	f.stalled += dt
	if f.stalled < patience {
		if int(before/glance) != int(f.stalled/glance) && !f.buried {
			s.keepPathIfClear(slot, f)
		}
		return
	}
	f.stalled = 0
	f.strikes++
	cause, where := nav.Hindered, s.Position[slot]
	if f.blocker.who != 0 {
		cause, where = nav.Blocked, f.blocker.at
		if !f.blocker.firm {
			cause, tries = nav.Jammed, tries*queueTries
		}
	}
	switch {
	case f.strikes < tries || cause == nav.Jammed && r.Target() != 0:
		s.dropPath(f)
	case safety.Warp:
		s.Position[slot], f.z = f.space.InGame(f.path[f.next])
		s.showAltitude(slot, f)
		w.Counts.Leaps++
		w.Report(table.Leapt, s.IDs[slot])
	default:
		s.miss(w, slot, f, cause, f.blocker.who, where)
	}
}
