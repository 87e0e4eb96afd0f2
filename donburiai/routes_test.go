package donburiai_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
)

func TestAWalkerLeapsARiverThatASwimmerCrosses(t *testing.T) {
	for class, leaps := range []int{nav.Walking: 1, nav.Swimming: 0} {
		l := newLevel(t, noumiso.NewDefinitions())
		grid := l.AI().Grid()
		for y := range 40 {
			grid.SetPassable(nav.Tile{X: 10, Y: y}, nav.Only(nav.Swimming))
		}
		_, err := grid.AddLink(nav.Link{From: nav.Tile{X: 8, Y: 9}, To: nav.Tile{X: 12, Y: 9}, Cost: 4})
		must(t, err)
		entry := l.Spawn(noumiso.Kind{Agent: noumiso.Agent{Class: nav.Class(class)}, With: components.HasRoute}, vec(100, 40))
		donburiai.Route.Get(entry).GoNearest([]noumiso.Vec{{X: 600, Y: 600}, {X: 240, Y: 40}}, nav.Order{})
		l.run(400)
		at, route, c := l.Position(entry), donburiai.Route.Get(entry), l.AI().Counters()
		if at.DistanceTo(vec(240, 40)) > 5 || route.Progress() != nav.Arrived || c.Leaps != leaps || c.Flows != 1 {
			t.Errorf("class %d is %v at %v, after %d leaps and %d fields", class, route.Progress(), at, c.Leaps, c.Flows)
		}
	}
}

func TestASquadMarchesAndItsVirtualLeaderMovesItsTransform(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	head, goal := l.Spawn(components.VirtualLeader(), vec(100, 100)), vec(400, 100)
	var members []*donburi.Entry
	for i := range 4 {
		members = append(members, l.Spawn(noumiso.Kind{With: components.HasRoute}, vec(40+20*float64(i), 100)))
	}
	must(t, l.Enlist(head, members...))
	donburiai.Squad.Get(head).Go(noumiso.Vec(goal))
	l.run(200)
	members[3].Remove()
	l.run(500)
	if squad := donburiai.Squad.Get(head); squad.Progress() != nav.Arrived || l.Position(head) != goal || len(squad.AppendMembers(nil)) != 3 {
		t.Fatalf("the squad is %v at %v", squad.Progress(), l.Position(head))
	}
	for _, m := range members[:3] {
		if at := l.Position(m); math.Abs(at.X-goal.X) > 6 || at.DistanceTo(goal) > 28 {
			t.Errorf("a member stands at %v", at)
		}
	}
}

func TestUnitsAreSentAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Send(t, newGame), hosttest.Send(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestCrowdsShareADoorAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Door(t, newGame), hosttest.Door(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestTheRemovedAreLostSightOfAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Kills(t, newGame), hosttest.Kills(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestTurnsArePlayedAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Turns(t, 2, 60, 80, newGame), hosttest.Turns(t, 2, 60, 80, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestEntriesAreSent(t *testing.T) {
	l, walker := newLevel(t, noumiso.NewDefinitions()), noumiso.Kind{With: components.HasRoute}
	left, right, gone := l.Spawn(walker, vec(60, 100)), l.Spawn(walker, vec(100, 100)), l.Spawn(walker, vec(80, 140))
	gone.Remove()
	sent := l.Send([]*donburi.Entry{left, nil, gone, right}, nav.Order{Goal: noumiso.Vec{X: 300, Y: 200}})
	l.run(400)
	if sent != 2 || l.Position(left).DistanceTo(vec(280, 200)) > 5 || l.Position(right).DistanceTo(vec(320, 200)) > 5 {
		t.Errorf("%d were sent, and stand at %v and %v", sent, l.Position(left), l.Position(right))
	}
}

func TestOrdersQueueAndWaitAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Errands(t, newGame), hosttest.Errands(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestASquadSearchesAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Search(t, newGame), hosttest.Search(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}
