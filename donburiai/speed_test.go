package donburiai_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

func TestAnAgentShowsItsRealSpeed(t *testing.T) {
	if !slices.Equal(hosttest.Frost(t, newGame), hosttest.Frost(t, hosttest.Embedded)) {
		t.Error("the hosts differ")
	}
}
