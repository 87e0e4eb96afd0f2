package hosttest

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/effort"
)

func TestEmbeddedWorldConforms(t *testing.T) {
	for seed := range effort.Pick[uint64](6, 20) {
		Conform(t, seed, Embedded)
	}
}

func TestRollbackUnderChurnGivesTheSameHashes(t *testing.T) {
	for seed := range effort.Pick[uint64](3, 10) {
		if !slices.Equal(RollBack(t, seed, Embedded), Conform(t, seed, Embedded)) {
			t.Errorf("seed %d: the hashes differ", seed)
		}
	}
}

func TestEmbeddedWorldSendsUnits(t *testing.T) { Send(t, Embedded) }

func TestEmbeddedWorldFights(t *testing.T) { Fight(t, Embedded) }

func TestEmbeddedWorldHasArmies(t *testing.T) { Armies(t, Embedded) }

func TestEmbeddedWorldSharesADoor(t *testing.T) { Door(t, Embedded) }

func TestEmbeddedWorldLosesSightOfTheRemoved(t *testing.T) { Kills(t, Embedded) }

func TestEmbeddedWorldSearches(t *testing.T) { Search(t, Embedded) }
