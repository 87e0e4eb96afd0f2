package hosttest

import "testing"

func TestEmbeddedWorldConforms(t *testing.T) {
	for seed := range uint64(20) {
		Conform(t, seed, Embedded)
	}
}
