package donburiai_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

func TestTheCommanderPlaysTheSameMatchOnBothHosts(t *testing.T) {
	if !slices.Equal(hosttest.Skirmish(t, newGame), hosttest.Skirmish(t, hosttest.Embedded)) {
		t.Error("the hashes differ")
	}
}

func TestACampaignIsTheSameOnBothHosts(t *testing.T) {
	if !slices.Equal(hosttest.Campaign(t, newGame), hosttest.Campaign(t, hosttest.Embedded)) {
		t.Error("the hashes differ")
	}
}
