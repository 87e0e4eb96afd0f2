package systems_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/systems"
)

func TestEventKindsAndSystemsAreNamed(t *testing.T) {
	got := fmt.Sprint(systems.Sensed, systems.NoPath, systems.Arrived|systems.Handed, systems.SyncIn, systems.SyncOut, systems.SyncOut+1)
	if want := "Sensed NoPath Arrived|Handed sync_in sync_out invalid"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
