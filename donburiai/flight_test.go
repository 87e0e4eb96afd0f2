package donburiai_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

func TestBatsFlyAlikeOnBothHosts(t *testing.T) {
	if !slices.Equal(hosttest.Flight(t, newGame), hosttest.Flight(t, hosttest.Embedded)) {
		t.Error("the hosts differ")
	}
}
