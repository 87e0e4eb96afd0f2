package components_test

import (
	"math"
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso/components"
)

func TestATurningKeepsFourDigits(t *testing.T) {
	for v := 1e-4; v < 1e6; v *= 1.37 {
		rate, vehicle := components.TurnRate(v), components.Vehicle(v, 2*v)
		for _, got := range []float64{rate.Rate(), vehicle.Radius(), vehicle.LeastSpeed() / 2} {
			if math.Abs(got/v-1) > 7e-5 {
				t.Errorf("%v has become %v", v, got)
			}
		}
		if rate.Radius()+rate.LeastSpeed()+vehicle.Rate() != 0 || components.Vehicle(vehicle.Radius(), vehicle.LeastSpeed()) != vehicle {
			t.Errorf("%v: the two kinds are mixed up, or one does not survive a save", v)
		}
	}
	for _, bad := range []float64{0, -1, math.NaN()} {
		if v := components.Vehicle(bad, bad); components.TurnRate(bad) != (components.Turning{}) || !(v.Radius() > 0) || v.LeastSpeed() != 0 {
			t.Errorf("%v gives a limit, or no vehicle", bad)
		}
	}
}

func TestAnAgentFitsACacheLine(t *testing.T) {
	if size := unsafe.Sizeof(components.Agent{}); size > 64 {
		t.Errorf("it takes %d bytes", size)
	}
}
