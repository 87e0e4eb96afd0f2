package systems_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/systems"
)

// army is several squads, and all their members as one band.
type army struct {
	band
	squads []band
}

// eachPace runs a test at full detail, at reduced detail and at 20 steps a second.
func eachPace(t *testing.T, test func(t *testing.T, field func() *rig, member kind)) {
	reduced := walker
	reduced.Agent.Detail = components.Reduced
	for i, name := range []string{"full", "reduced", "20Hz"} {
		t.Run(name, func(t *testing.T) {
			config := noumiso.Config{Workers: 1, Step: []float64{1. / 60, 1. / 60, 1. / 20}[i]}
			config.Detail.Levels = []systems.DetailLevel{{Beyond: 64}}[:i%2]
			test(t, func() *rig { r := newRig(t); r.openField(config); return r }, []kind{walker, reduced, walker}[i])
		})
	}
}

func (a *army) add(member kind, shape group.Shape, n int, at, goal vec) {
	b := a.huddle(member, n, at)
	b.head = a.Spawn(virtual, at)
	b.orders().Formation.Shape = shape
	a.must(b.orders().Enlist(b.members...))
	b.orders().Go(goal)
	a.squads, a.members = append(a.squads, b), append(a.members, b.members...)
}

// formsUp checks that all the squads arrive in time, and then rest on their places.
func (a *army) formsUp(seconds float64) {
	a.t.Helper()
	for slices.ContainsFunc(a.squads, func(b band) bool { return b.orders().Progress() != nav.Arrived }) {
		if a.run(1); a.Now() > seconds {
			a.t.Fatalf("not all have arrived after %v s", seconds)
		}
	}
	a.run(180) // two who are in each other's places by a wall may take some seconds to exchange them
	a.rests()
	equal(a.t, "members off their places", a.tally(func(e entity) bool {
		place, _ := a.PlaceInSquad(e)
		return a.Position(e).Dist(place) > 1
	}), 0)
}

// The outer squads have over 18 s of marching to do, even with the ramp to themselves.
func TestSquadsShareARamp(t *testing.T) {
	t.Parallel()
	eachPace(t, func(t *testing.T, field func() *rig, member kind) {
		seconds := 32.
		if member.Agent.Detail == components.Reduced {
			seconds = 37
		}
		for shape := range effort.Pick(2, group.Circle+1) {
			a, from, to := army{band: band{rig: field()}}, 12., 68.
			if shape%2 == 1 {
				from, to = to, from
			}
			a.fill(36, 0, 8, 18, 0)
			a.fill(36, 22, 8, 18, 0)
			for _, y := range []float64{5, 15, 25, 35} {
				a.add(member, shape, 18, xy(from, y), xy(to, y))
			}
			t.Log(shape)
			a.formsUp(seconds)
		}
	})
}

func TestSquadsWithOneGoalFormUpSideBySide(t *testing.T) {
	t.Parallel()
	eachPace(t, func(t *testing.T, field func() *rig, member kind) {
		for shape := range group.Circle + 1 {
			a, goal := army{band: band{rig: field()}}, xy(40, 20)
			for _, at := range []vec{xy(10, 12), xy(10, 28), xy(70, 8), xy(66, 30)}[:2+shape%3] {
				a.add(member, shape, 12, at, goal)
			}
			t.Log(shape)
			a.formsUp(16)
			a.standsApart()
			a.within(20, goal)
			equal(t, "heads on the goal", (band{rig: a.rig, members: heads(a.squads)}).tally(func(e entity) bool { return a.Position(e) == goal }), 1)
		}
	})
}

func heads(squads []band) (all []entity) {
	for _, b := range squads {
		all = append(all, b.head)
	}
	return all
}

func TestSquadsThatAreToldOneGoalOverAndOverStayPut(t *testing.T) {
	a := army{band: band{rig: newField(t)}}
	a.add(walker, group.Box, 12, xy(40, 10), front)
	a.add(walker, group.Box, 12, xy(40, 30), front)
	var before []vec
	for frame := range 1800 {
		for _, b := range a.squads {
			b.orders().Go(front)
		}
		if a.run(1); frame == 1200 {
			before = a.positions()
		}
		for i, at := range before {
			if a.Position(a.members[i]).Dist(at) > 1 {
				t.Fatalf("a member has left %v by frame %d", at, frame)
			}
		}
	}
}

func TestSquadsOnOtherLayersShareAGoal(t *testing.T) {
	a, flyer := army{band: band{rig: newField(t)}}, walker
	flyer.Agent.Layers = 2
	a.add(walker, group.Box, 9, xy(40, 10), front)
	a.add(flyer, group.Box, 9, xy(40, 30), front)
	a.formsUp(15)
	for _, b := range a.squads {
		near(t, "a head", a.Position(b.head), front, 0)
	}
}

func TestSquadsThatHaltOnOneSpotComeToRest(t *testing.T) {
	a := army{band: band{rig: newField(t)}}
	a.add(walker, group.Box, 16, xy(10, 20), front)
	a.add(walker, group.Box, 16, xy(70, 20), camp)
	a.until("them to meet", 15, func() bool { return a.Position(a.squads[0].head).X > a.Position(a.squads[1].head).X+4 })
	for _, b := range a.squads {
		b.orders().Stop()
	}
	a.run(600)
	a.rests()
}
