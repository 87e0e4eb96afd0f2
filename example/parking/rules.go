package parking

import (
	"math"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// The buttons of the gamepad.
const (
	Fire = 1 << iota
	PickUp
)

const (
	carSpeed     = 4
	carBlast     = 3.5
	armsLength   = 1.2
	trampleReach = 1.8
	mostCars     = 10
	mostItems    = 3
)

const (
	bat = iota
	gun
	rocket
)

type weapon struct {
	reach, damage, blast, pause float64
	ammo                        int
}

// weaponOf takes any number, since a tree file or the inspector may write the key.
func weaponOf(kind int) weapon {
	return [...]weapon{
		bat:    {reach: 1.9, damage: 1, pause: 0.3, ammo: math.MaxInt32},
		gun:    {reach: 7, damage: 1, pause: 0.2, ammo: 16},
		rocket: {reach: 11, damage: 4, blast: 3, pause: 1, ammo: 4},
	}[max(bat, min(kind, rocket))]
}

func (s *Scene) arm(kind int) {
	b, w := s.board(s.Character), weaponOf(kind)
	s.weapon.Set(b, kind)
	s.ammo.Set(b, w.ammo)
	s.reach.Set(b, w.reach)
	s.blast.Set(b, w.blast)
}

// arrive sends in cars, tanks and weapons on a timetable.
func (s *Scene) arrive() {
	const second = 60
	frame := s.AI.Frame()
	random := bt.Rand(s.seed<<32 + uint64(frame))
	corner := func() geom.Vec { return geom.Vec{X: float64(2 + 44*random.IntN(2)), Y: float64(2 + 28*random.IntN(2))} }
	bay := func() geom.Vec {
		return geom.Vec{X: 7.5 + float64(3*random.IntN(12)), Y: [...]float64{7.5, 13, 19, 24.5}[random.IntN(4)]}
	}
	drive := func(kind noumiso.Kind) {
		at := corner()
		e := s.World.Spawn(kind, at)
		s.AI.Agents().Face(e, geom.Vec{X: 24 - at.X}) // along the road
		b := s.board(e)
		s.bay.Set(b, bay())
		s.exit.Set(b, corner())
	}
	if frame%(3*second) == 0 && s.population(carTeam) < mostCars {
		drive(s.car)
	}
	if frame%(25*second) == 4*second {
		drive(s.tank)
	}
	if frame%(7*second) == 2*second && s.population(itemTeam) < mostItems {
		item := noumiso.Kind{Agent: noumiso.Agent{Team: itemTeam, Radius: -1}, With: components.HasBlackboard}
		s.weapon.Set(s.board(s.World.Spawn(item, bay().Add(geom.Vec{X: 1.5}))), gun+random.IntN(2))
	}
}

func (s *Scene) population(team uint8) (n int) {
	for range s.AI.Agents().Team(team) {
		n++
	}
	return n
}

// obey does what the character's gamepad says. Walking is the library's business.
func (s *Scene) obey(in *noumiso.Intent) {
	at, b := s.World.Position(s.Character), s.board(s.Character)
	for item := range s.AI.Agents().Team(itemTeam) {
		if in.Buttons&PickUp != 0 && s.World.Position(item).Dist(at) <= armsLength {
			s.arm(s.weapon.Get(s.board(item)))
			s.World.Remove(item)
			s.count(s.fetched)
		}
	}
	if in.Buttons&Fire == 0 || s.AI.Now() < s.ready.Get(b) {
		return
	}
	w := weaponOf(s.weapon.Get(b))
	s.ready.Set(b, s.AI.Now()+w.pause)
	s.hit.Clear(b)
	if car := s.struck(at, s.AI.Agents().Facing(s.Character), w.reach); car != 0 {
		s.hit.Set(b, s.World.Position(car))
		s.explode(s.World.Position(car), w.blast, w.damage, s.singed)
	}
	s.ammo.Set(b, s.ammo.Get(b)-1)
	if s.ammo.Get(b) == 0 {
		s.arm(bat)
	}
}

// struck returns the first car along a line of fire, if any.
func (s *Scene) struck(from, along geom.Vec, reach float64) (first noumiso.Entity) {
	for car := range s.AI.Agents().Team(carTeam) {
		at := s.World.Position(car)
		ahead := at.Sub(from).Dot(along)
		if ahead > 0 && ahead <= reach && from.Add(along.Scale(ahead)).Dist(at) <= s.AI.Radius(car) && s.AI.Grid().Visible(from, at) {
			first, reach = car, ahead
		}
	}
	return first
}

// explode damages the cars within a radius, and counts a hit on the character in a score.
func (s *Scene) explode(at geom.Vec, radius, damage float64, score blackboard.Key[int]) {
	for car := range s.AI.Agents().Team(carTeam) {
		if b := s.board(car); s.World.Position(car).Dist(at) <= radius {
			s.hp.Set(b, s.hp.Get(b)-damage)
		}
	}
	if s.World.Position(s.Character).Dist(at) <= radius {
		s.count(score)
	}
}

// trample hurts the character once a second while a tank touches it.
func (s *Scene) trample() {
	for tank := range s.AI.Agents().Team(tankTeam) {
		b := s.board(tank)
		if s.World.Position(tank).Dist(s.World.Position(s.Character)) <= trampleReach && s.AI.Now() >= s.ready.Get(b) {
			s.ready.Set(b, s.AI.Now()+1)
			s.count(s.hurt)
		}
	}
}
