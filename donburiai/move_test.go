package donburiai_test

import (
	"slices"
	"testing"

	"github.com/kelindar/tile"
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
)

func TestAWorldSlidesAsInTheEmbeddedOne(t *testing.T) {
	if !slices.Equal(hosttest.Chase(t, newGame), hosttest.Chase(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}

func TestThePluginMovesAnyGridButAMirrors(t *testing.T) {
	mirror, err := donburiai.NewMirror(tile.NewGrid(9, 9), func(tile.Value) uint16 { return 1 }, donburiai.MirrorOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, options := range [][]donburiai.Option{{donburiai.Follow(mirror)}, nil} {
		ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: mirror.Grid(), Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		filled := 0
		err = donburiai.New(donburi.NewWorld(), ai, options...).MoveGrid(vec(2, 0), 9, 9, func(nav.Tile) { filled++ })
		if followed := options != nil; followed != (err != nil) || followed == (filled == 18) {
			t.Errorf("followed %v: %d tiles were filled, and the error is %v", followed, filled, err)
		}
	}
}
