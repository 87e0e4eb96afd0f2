package donburiai_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

func TestFightsAreTheSameOnBothHosts(t *testing.T) {
	if !slices.Equal(hosttest.Fight(t, newGame), hosttest.Fight(t, hosttest.Embedded)) {
		t.Error("the hashes differ")
	}
}

func TestArmiesAreTheSameOnBothHosts(t *testing.T) {
	if !slices.Equal(hosttest.Armies(t, newGame), hosttest.Armies(t, hosttest.Embedded)) {
		t.Error("the hashes differ")
	}
}
