package sensors_test

import (
	"encoding/binary"
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso/sensors"
)

func TestARecordCanBeSavedAsItLies(t *testing.T) {
	if r := (sensors.Record{}); binary.Size(r) != int(unsafe.Sizeof(r)) {
		t.Errorf("it takes %d bytes, but its numbers take %d: it has padding or a pointer", unsafe.Sizeof(r), binary.Size(r))
	}
}
