package route

import (
	"encoding/binary"
	"reflect"
	"testing"
)

func TestWhatIsSavedAsItLiesHasNoPaddingOrPointer(t *testing.T) {
	for _, v := range []any{Leg{}, status{}, terms{}, Waypoint{}} {
		if typ := reflect.TypeOf(v); binary.Size(v) != int(typ.Size()) {
			t.Errorf("%v takes %d bytes, but its numbers take %d", typ, typ.Size(), binary.Size(v))
		}
	}
}
