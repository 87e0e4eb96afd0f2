// Package sideview finds and follows ways for a box that runs, jumps, falls and climbs among a grid's tiles.
//
// It works in tiles and seconds, with +Y down. A body's place is the middle of its feet. A node is a tile in which the
// body can stand, or hang on a ladder: for a large body, the one at its bottom left. A span is a row of nodes that it can
// walk along.
//
// A leap is not a curve but a rule for working the gamepad, by where the body is. The survey keeps a leap only if that
// rule brings several bodies to the same span, some weaker than the one described and some stronger. So it also works
// under physics that differs a little from [Body.Step].
package sideview

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/nav"
)

// The limits, in tiles and seconds.
const (
	largestBody   = 16
	highestJump   = 24
	longestJump   = 28
	deepestDrop   = 256
	topSpeed      = 100
	slowestPickUp = 2
)

const (
	// skin is how far a body may overlap a tile without touching it.
	skin = 1e-4
	// hiddenLag is for how many seconds a game's physics may take to reach full speed without having said so.
	hiddenLag = 0.1
)

// Physics is a nav.SideView in tiles.
type Physics struct {
	HalfWidth, Height             float64
	Speed, Acceleration           float64
	Gravity, FallGravity, MaxFall float64
	Jump                          float64 // the speed at take-off
	Kept                          float64 // the share of it that letting go of the button leaves
	Climb, Sidle                  float64 // the speeds along and across a ladder; 0 if it cannot climb
	// Eager is 1 for physics that applies gravity before it moves a body, 0 for after, and ½ for an exact parabola.
	Eager               float64
	Drops, DropsByStick bool // through platforms; and when the stick is down, without a button
}

// Model is a body's physics, and what follows from that and from the length of a step.
type Model struct {
	Physics
	// Step is the length of a step that its leaps allow for.
	Step float64

	class         nav.Class
	columns, rows int     // that it takes up
	maxDrop       int     // in rows
	braking       float64 // the deceleration that it counts on
	runUp         float64 // the distance in which it is sure to reach full speed
	near          float64 // how far off its mark it may begin a leap
	lift          float64 // how far above a row's floor it hangs on a ladder, so that it can step off
	doubles       [4]Physics
}

// CheckSettings reports what is wrong with some settings whatever the size of a tile.
func CheckSettings(v nav.SideView) error {
	var faults []error
	check := func(name string, value float64, ok bool, rule string) {
		if !ok || math.IsInf(value, 0) || math.IsNaN(value) {
			faults = append(faults, fmt.Errorf("its %s is %v: it must be %s", name, value, rule))
		}
	}
	check("Gravity", v.Gravity, v.Gravity > 0, "positive and finite")
	if v.JumpSpeed == 0 {
		check("JumpHeight", v.JumpHeight, v.JumpHeight > 0, "positive and finite, unless JumpSpeed is given")
	} else {
		check("JumpSpeed", v.JumpSpeed, v.JumpSpeed > 0, "positive and finite")
		check("JumpHeight", v.JumpHeight, v.JumpHeight == 0, "0, since JumpSpeed is given")
	}
	for _, field := range []struct {
		name  string
		value float64
	}{
		{"Width", v.Width}, {"Height", v.Height}, {"Speed", v.Speed}, {"Acceleration", v.Acceleration},
		{"FallGravity", v.FallGravity}, {"MaxFallSpeed", v.MaxFallSpeed}, {"MaxDrop", v.MaxDrop},
	} {
		check(field.name, field.value, field.value >= 0, "positive and finite, or 0 for the default")
	}
	check("JumpCut", v.JumpCut, v.JumpCut >= 0 && v.JumpCut <= 1, "0 to 1")
	check("ClimbSpeed", v.ClimbSpeed, true, "finite")
	check("Offset.X", v.Offset.X, true, "finite")
	check("Offset.Y", v.Offset.Y, true, "finite")
	check("Class", float64(v.Class), v.Class < nav.MaxClasses, fmt.Sprint("less than ", nav.MaxClasses))
	return errors.Join(faults...)
}

// StepFor returns the Step of a model for frames of so many seconds.
func StepFor(frame float64) float64 { return min(max(frame, 1.0/60), 1.0/20) }

// WidthAndSpeed returns those of some settings in the game's units, with the defaults filled in.
func WidthAndSpeed(v nav.SideView, tile float64) (width, speed float64) {
	return cmp.Or(v.Width, 0.75*tile), cmp.Or(v.Speed, 6*tile)
}

// NewModel converts some settings for a size of tile, and for frames of so many seconds.
func NewModel(v nav.SideView, tile, step float64) (*Model, error) {
	if err := CheckSettings(v); err != nil {
		return nil, err
	}
	m := &Model{Step: StepFor(step), class: v.Class, maxDrop: int(min(cmp.Or(v.MaxDrop/tile, deepestDrop), deepestDrop))}
	width, speed := WidthAndSpeed(v, tile)
	m.Physics = Physics{
		HalfWidth: width / tile / 2, Height: cmp.Or(v.Height/tile, 0.9),
		Speed: speed / tile, Acceleration: cmp.Or(v.Acceleration/tile, math.Inf(1)),
		Gravity: v.Gravity / tile, FallGravity: cmp.Or(v.FallGravity, v.Gravity) / tile, MaxFall: min(cmp.Or(v.MaxFallSpeed/tile, topSpeed), topSpeed),
		Jump: cmp.Or(v.JumpSpeed, math.Sqrt(2*v.Gravity*v.JumpHeight)) / tile, Kept: 1 - v.JumpCut,
		Eager: 0.5, Drops: !v.NoDrop, DropsByStick: v.DropButtons == 0,
	}
	m.Climb = max(cmp.Or(v.ClimbSpeed/tile, m.Speed/2), 0)
	m.Sidle = min(m.Climb, m.Speed)
	if err := m.check(v, tile); err != nil {
		return nil, err
	}
	m.columns, m.rows = int(math.Ceil(m.HalfWidth+m.HalfWidth-skin)), int(math.Ceil(m.Height-skin))
	m.lift = min(0.12, (float64(m.rows)-m.Height)/2)
	m.near = max(0.06, 0.6*m.Speed*m.Step)
	sluggish := min(0.9*m.Acceleration, m.Speed/hiddenLag)
	m.braking, m.runUp = 0.7*sluggish, m.Speed*m.Speed/(2*sluggish)+m.near
	m.makeDoubles(sluggish)
	return m, nil
}

// check refuses what is absurd beside a tile, which is most often a mistake of units.
func (m *Model) check(v nav.SideView, tile float64) error {
	jump, given := "JumpHeight", v.JumpHeight
	if v.JumpSpeed != 0 {
		jump, given = "JumpSpeed", v.JumpSpeed
	}
	for _, l := range []struct {
		name                      string
		given, value, least, most float64
		effect                    string
	}{
		{"Width", v.Width, 2 * m.HalfWidth, 0.1, largestBody, "it is %.3g tiles wide"},
		{"Height", v.Height, m.Height, 0.1, largestBody, "it is %.3g tiles tall"},
		{"Speed", v.Speed, m.Speed, 0.1, topSpeed, "it runs %.3g tiles a second"},
		{"Gravity", v.Gravity, m.Jump / m.Gravity, 0.05, 5, fmt.Sprintf("with a %s of %v a jump rises for %%.3g seconds", jump, given)},
		{jump, given, m.apex(), 0.1, highestJump, "a jump rises %.3g tiles"},
		{"FallGravity", v.FallGravity, m.FallGravity / m.Gravity, 0.1, 10, "it is %.3g times the Gravity"},
		{"MaxFallSpeed", v.MaxFallSpeed, m.MaxFall, 1, topSpeed, "it falls %.3g tiles a second"},
		{"Speed", v.Speed, m.Speed * m.airTime(m.apex(), 0), 0, longestJump, "a jump is %.3g tiles long"},
		{"Acceleration", v.Acceleration, m.Speed / m.Acceleration, 0, slowestPickUp, "it takes %.3g seconds to reach its Speed"},
		{"ClimbSpeed", v.ClimbSpeed, cmp.Or(m.Climb, 1), 0.05, topSpeed, "it climbs %.3g tiles a second"},
	} {
		if !(l.value >= l.least*(1-1e-9) && l.value <= l.most*(1+1e-9)) {
			return fmt.Errorf("its %s is %v, so "+l.effect+": that must be %v to %v (a tile is %v units, and times are in seconds)",
				l.name, l.given, l.value, l.least, l.most, tile)
		}
	}
	return nil
}

// makeDoubles makes the bodies that a leap must work for: low or high, and slow or fast.
func (m *Model) makeDoubles(sluggish float64) {
	for i := range m.doubles {
		d := m.Physics
		d.Jump, d.Eager = 1.01*m.Jump, 0
		if i == lowSlow || i == lowFast {
			d.Jump, d.Eager = 0.99*m.Jump, 1
		}
		d.Speed, d.Acceleration, d.Sidle = 1.03*m.Speed, 1.25*m.Acceleration, m.Speed
		if i == lowSlow || i == highSlow {
			d.Speed, d.Acceleration, d.Sidle = 0.97*m.Speed, sluggish, m.Sidle
		}
		m.doubles[i] = d
	}
}

// The doubles, in the order in which they are likely to fail.
const (
	lowSlow = iota
	highFast
	lowFast
	highSlow
)

// apex returns how far a full jump rises.
func (p *Physics) apex() float64 { return p.Jump * p.Jump / (2 * p.Gravity) }

// airTime returns the most seconds that a jump which rises so far takes to come down to a height above its start.
func (p *Physics) airTime(rise, height float64) float64 {
	fall, speeding := max(rise-height, 0), p.MaxFall*p.MaxFall/(2*p.FallGravity)
	return math.Sqrt(2*rise/p.Gravity) + math.Sqrt(2*min(fall, speeding)/p.FallGravity) + max(fall-speeding, 0)/p.MaxFall
}

// toward returns the stick that brings a body to rest some distance away.
func (m *Model) toward(distance, dt float64) float64 {
	far := math.Abs(distance)
	if far < skin/2 {
		return 0
	}
	return math.Copysign(min(m.Speed, math.Sqrt(2*m.braking*far), far/dt), distance) / m.Speed
}

func floor(v float64) int { return int(math.Floor(v)) }

func clamp(v, most float64) float64 {
	if v > most {
		return most
	}
	if v < -most {
		return -most
	}
	return v
}

func abs(n int) int { return max(n, -n) }
