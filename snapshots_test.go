package noumiso_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/wire"
)

type keyColor uint16

type keyRing []keyColor

func (r *keyRing) Code(c *noumiso.Coder) {
	noumiso.CodeList(c, (*[]keyColor)(r), func(k *keyColor, c *noumiso.Coder) { noumiso.CodeInt(c, k) })
}

func TestAListIsRestoredToItsSavedLength(t *testing.T) {
	saved := keyRing{1, 60_000, 3}
	data := wire.Encode(&saved)
	for _, ring := range []keyRing{nil, {9}, {9, 9, 9, 9, 9}} {
		if err := wire.Decode(&ring, data); err != nil || !slices.Equal(ring, saved) {
			t.Errorf("got %v, %v", ring, err)
		}
	}
	var ring keyRing
	if err := wire.Decode(&ring, data[:2]); err == nil || len(ring) != 0 {
		t.Errorf("a list that is cut short gave %v, %v", ring, err)
	}
}
