package donburiai_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

func TestSideViewAgentsLeapAsInTheEmbeddedWorld(t *testing.T) {
	if !slices.Equal(hosttest.Leaps(t, newGame), hosttest.Leaps(t, hosttest.Embedded)) {
		t.Error("the hosts' hashes differ")
	}
}
