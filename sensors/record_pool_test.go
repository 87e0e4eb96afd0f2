package sensors

import "testing"

func TestAListOfRecordsIsLessThanHalfAsLongAgainAsItNeedBe(t *testing.T) {
	var pool recordPool
	for records := leastRecords; records <= maxRecords; records++ {
		size := capacityFor(records)
		if size < records || 2*size >= 3*records || sizeClass(size) != sizeClass(records) || sizeClass(size) >= len(pool.classes) {
			t.Fatalf("%d records get a list of %d, in class %d", records, size, sizeClass(size))
		}
	}
}
