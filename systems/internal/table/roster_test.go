package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/entity"
)

// It fills one column, since that many whole agents would take gigabytes.
func TestAFullTableRefusesAnotherAgent(t *testing.T) {
	full := Roster{IDs: make([]Entity, entity.Limit)}
	defer func() {
		if complaint := fmt.Sprint(recover()); !strings.Contains(complaint, "at most 16777216 agents") {
			t.Errorf("it gives %s", complaint)
		}
		if len(full.IDs) != entity.Limit || full.serial != 0 {
			t.Errorf("it has %d slots and has given out %d serial numbers", len(full.IDs), full.serial)
		}
	}()
	full.Join()
}
