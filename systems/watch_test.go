package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso"
)

// The sync passes over settings that are as it last saw them, but a restore has changed the columns since.
func TestSettingsThatARestoreUndidCanBeWrittenAgain(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(gamepad, west)
	agent := r.Get(e).Agent
	r.Get(e).Intent.Move = xy(1, 0)
	var before noumiso.Snapshot
	r.Save(&before)
	agent.Speed = 1
	r.Steps(3)
	if err := r.Restore(&before); err != nil {
		t.Fatal(err)
	}
	agent.Speed = 1
	r.Step()
	if speed := r.Agents().Velocity(e).Len(); speed < 0.99 || speed > 1.01 {
		t.Errorf("its speed is %v", speed)
	}
}
