package entity_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/entity"
)

func TestIDHoldsItsPartsAndSortsBySerial(t *testing.T) {
	first, last := entity.New(1, entity.Limit-1), entity.New(1<<40-1, 0)
	if first.Serial() != 1 || first.Slot() != entity.Limit-1 || last.Serial() != 1<<40-1 || last.Slot() != 0 {
		t.Errorf("%#x or %#x has lost a part", uint64(first), uint64(last))
	}
	if first >= entity.New(2, 0) {
		t.Error("a low slot outranks an earlier serial number")
	}
	if got := first.String() + ", " + entity.ID(0).String(); got != "agent 1, nobody" {
		t.Errorf("the names are %q", got)
	}
}
