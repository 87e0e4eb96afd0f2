package donburiai_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
)

func TestLinksAreCrossedAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Links(t, newGame), hosttest.Links(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestASubscriberAnswersALinksAction(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions(), donburiai.Publish(donburiai.Events{Handed: true}))
	_, err := l.AI().Grid().AddLink(nav.Link{From: nav.Tile{X: 2, Y: 2}, To: nav.Tile{X: 30, Y: 2}, Action: "ride"})
	must(t, err)
	var answer func(noumiso.Entity) bool
	donburiai.Handed.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.LinkEvent) {
		if e.Action == "ride" {
			answer(l.Entity(e.Entry))
		}
	})
	for want, given := range map[nav.Progress]func(noumiso.Entity) bool{nav.Arrived: l.AI().FinishCrossing, nav.Stuck: l.AI().FailCrossing} {
		answer = given
		entry := l.Spawn(noumiso.Kind{With: components.HasRoute}, vec(20, 20))
		donburiai.Route.Get(entry).Go(nav.Order{Goal: l.AI().Grid().Center(nav.Tile{X: 32, Y: 2})})
		l.run(120)
		if got := donburiai.Route.Get(entry).Progress(); got != want {
			t.Errorf("it is %v; want %v", got, want)
		}
		entry.Remove()
	}
}
