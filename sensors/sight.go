package sensors

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Sight describes an agent's eyes. The zero value is blind. A target's stealth shortens every range by that share.
type Sight struct {
	// Range is how far it sees. Without one it is blind.
	Range float64
	// Cone is the full angle of view, up to 2π. Zero means all round.
	Cone float64
	// Interval is the time between looks. Zero means 0.1.
	Interval float64
	// LoseRange is how far, within the cone, it keeps sight of one that is in view. Less than Range means Range.
	LoseRange float64
	// PeripheralCone is the full angle of a wider view, in which it sees as far as PeripheralRange and notices half
	// as fast. Zero means none.
	PeripheralCone float64
	// PeripheralRange is at most Range. Zero means half of it.
	PeripheralRange float64
	// CloseRange is how far it sees all round, and notices at once. It is at most Range.
	CloseRange float64
	// Notice is how long it takes to notice one that stands right before it. That doubles by the end of the range.
	// Zero means no time.
	Notice float64
	// Fade is how long full awareness takes to fade once its object is out of view. Zero means Notice.
	Fade float64
	// Of is whom it sees. Zero means Hostile.
	Of Relation
}

// cone is an angle of view, with what follows from it. That is slow to work out, and most viewers share it.
type cone struct {
	angle float64
	half  geom.Vec // the direction of one edge, for a viewer who faces +X
	// edge is the cosine of half the angle, squared with its sign kept, so that the test needs no root.
	edge     float64
	allRound bool
}

func (c *cone) open(angle float64) {
	*c = cone{angle: angle, allRound: !(angle > 0 && angle < 2*math.Pi)}
	if !c.allRound {
		c.half = geom.Direction(float64(angle / 2))
		// The allowance puts the very edge in view, as a diagonal of tiles is for a right angle.
		c.edge = float64(c.half.X*math.Abs(c.half.X)) - 1e-12
	}
}

func (c *cone) holds(ahead, distanceSq float64) bool {
	return c.allRound || ahead*math.Abs(ahead) >= c.edge*distanceSq
}

// view is one viewer's sight at one moment.
type view struct {
	*Sight
	viewer      Entity
	eye, facing geom.Vec
	main, side  cone
	// The ranges, with defaults and limits applied. One that is not in use is negative.
	lose, peripheral, close float64
}

func (s *Scanner) aim(viewer Entity, facing geom.Vec, sight *Sight) *view {
	v := &s.view
	v.Sight, v.eye, v.facing = sight, s.scene.bodies.Position[viewer.Slot()], facing
	v.viewer, v.lose, v.peripheral, v.close = viewer, sight.Range, -1, -1
	if sight.Cone != v.main.angle {
		v.main.open(sight.Cone)
	}
	if sight.LoseRange > sight.Range {
		v.lose = sight.LoseRange
	}
	if sight.CloseRange > 0 {
		v.close = min(sight.CloseRange, sight.Range)
	}
	if sight.PeripheralCone > sight.Cone {
		v.peripheral = sight.Range / 2
		if sight.PeripheralRange > 0 {
			v.peripheral = min(sight.PeripheralRange, sight.Range)
		}
		if sight.PeripheralCone != v.side.angle {
			v.side.open(sight.PeripheralCone)
		}
	}
	return v
}

// reach returns how far the viewer sees one without stealth in a direction, which is negative if not at all.
func (v *view) reach(to geom.Vec, distanceSq, within float64) float64 {
	ahead := to.Dot(v.facing)
	switch {
	case v.main.holds(ahead, distanceSq):
		return within
	case v.peripheral > v.close && v.side.holds(ahead, distanceSq):
		return v.peripheral
	}
	return v.close
}

// covers reports whether one with some stealth is within the cones at a place. within is the main cone's range.
func (v *view) covers(at geom.Vec, riseSq, within, stealth float64) bool {
	to := at.Sub(v.eye)
	distanceSq := to.LenSq()
	return inReach(distanceSq+riseSq, v.reach(to, distanceSq, within), stealth)
}

// inReach reports whether one with some stealth, at a squared distance, is within a range.
func inReach(distanceSq, reach, stealth float64) bool {
	if stealth > 0 {
		reach *= 1 - stealth
	}
	return reach > 0 && !(stealth >= 1) && distanceSq <= reach*reach
}

// clarity returns how fast awareness of one in plain view builds, from 1 down, and whether it is at close range.
func (v *view) clarity(at geom.Vec, stealth float64) (clarity float64, near bool) {
	to := at.Sub(v.eye)
	distanceSq, reach, clarity := to.LenSq(), v.Range, 1.0
	if !v.main.holds(to.Dot(v.facing), distanceSq) {
		reach, clarity = v.peripheral, 0.5
	}
	if stealth > 0 {
		reach *= 1 - stealth
	}
	return clarity / (1 + min(math.Sqrt(distanceSq)/reach, 1)), inReach(distanceSq, v.close, stealth)
}

// Sees reports whether a target is in a viewer's plain view: within its ranges and cones, with nothing between.
// Teams, awareness and memory play no part. facing is a unit vector.
func (s *Scanner) Sees(viewer Entity, facing geom.Vec, sight *Sight, target Entity) bool {
	scene, main := s.scene, &s.view.main
	eye, at := scene.bodies.Position[viewer.Slot()], scene.bodies.Position[target.Slot()]
	if scene.widest > 0 && scene.wide(&scene.bodies.Profile[target.Slot()]) {
		_, seen, _ := scene.shown(s.aim(viewer, facing, sight), at, &scene.bodies.Profile[target.Slot()], sight.Range)
		return seen
	}
	to, reach := at.Sub(eye), sight.Range
	distanceSq := to.LenSq()
	if sight.Cone != main.angle || !main.holds(to.Dot(facing), distanceSq) {
		reach = s.aim(viewer, facing, sight).reach(to, distanceSq, reach)
	}
	if !inReach(distanceSq+scene.riseSq(viewer, at, scene.profile(target).Altitude), reach, scene.profile(target).Stealth) {
		return false
	}
	return scene.visible(viewer, eye, scene.profile(target).eyeAt(at))
}

// WouldSee is [Scanner.Sees] for the centre of a target if that stood at a place. The target may be nobody, or gone.
func (s *scannerMachinery) WouldSee(viewer Entity, facing geom.Vec, sight *Sight, target Entity, at geom.Vec) bool {
	v, profile := (*Scanner)(s).aim(viewer, facing, sight), Profile{}
	if s.scene.has(target) {
		profile = s.scene.profile(target)
	}
	return v.covers(at, s.scene.riseSq(viewer, at, profile.Altitude), v.Range, profile.Stealth) && s.scene.visible(viewer, v.eye, profile.eyeAt(at))
}
