package hosttest

import (
	"slices"
	"testing"
)

func TestEmbeddedWorldConforms(t *testing.T) {
	for seed := range uint64(20) {
		Conform(t, seed, Embedded)
	}
}

func TestRollbackUnderChurnGivesTheSameHashes(t *testing.T) {
	for seed := range uint64(10) {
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
