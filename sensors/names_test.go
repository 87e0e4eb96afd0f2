package sensors_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/sensors"
)

func TestEnumsHaveNames(t *testing.T) {
	got := fmt.Sprint(sensors.Seen|sensors.Told, sensors.Hurt|sensors.FirstCustom, sensors.AnySense, sensors.Sense(0),
		sensors.Hostile|sensors.Friendly, sensors.Anyone, sensors.Forgotten, sensors.ChangeKind(255))
	if want := "Seen|Told Hurt|0x100 Any 0 Hostile|Friendly Any forgotten invalid"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
