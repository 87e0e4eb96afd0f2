package queries_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"flag"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

var blows = flag.Int("blows", 12, "how many times to damage each saved query")

// findJob returns the longest stretch of a snapshot that reads and writes back as a job. A try at each byte is slow, so it
// begins a little before a likely place, and wraps round.
func findJob(data []byte, g *nav.Grid, likely int) (start, length int) {
	var job query.Job
	for i := range data {
		at := (max(likely-256, 0) + i) % len(data)
		r, w := wire.Reader(data[at:]), wire.Writer(nil)
		if job.Code(&r, g); r.Err() != nil || r.Offset() <= length {
			continue
		}
		if job.Code(&w, g); bytes.HasPrefix(data[at:], w.Bytes()) {
			start, length = at, r.Offset()
			if length > 1024 { // nothing else reads as so long a job
				break
			}
		}
	}
	return start, length
}

func TestADamagedQueryIsRefusedOrRunsOn(t *testing.T) {
	t.Parallel()
	refused, taken := 0, 0
	for seed := range worlds() / 4 {
		r, d := world(t, seed, noumiso.Config{Workers: 1, Budget: 61})
		last := 0
		for range queriesEach {
			root, _ := d.query(r)
			e := r.thinker(bt.Sequence(root, bt.Wait(99)))
			r.Steps(2 + d.IntN(8))
			var saved noumiso.Snapshot
			r.Save(&saved)
			file, err := saved.MarshalBinary()
			r.must(err)
			start, length := findJob(file, r.Grid(), last)
			last = cmp.Or(start, last)
			for i := 0; i < *blows && length > 0; i++ {
				// The plan is at the start and the progress at the end, with the items between.
				body, at := slices.Clone(file[:len(file)-4]), d.IntN(length)
				at = oneOf(d, at, at%400, length-1-at%48)
				body[start+at] = oneOf(d, 0, 1, 0x7f, 0xff, body[start+at]+2, body[start+at]-2, byte(d.IntN(256)))
				var damaged noumiso.Snapshot
				r.must(damaged.UnmarshalBinary(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))))
				if r.Restore(&damaged) != nil {
					refused++
					continue
				}
				taken++
				for frame := 0; frame < 200 && r.Get(e).QueryBuffer.Busy(); frame++ {
					r.Step()
				}
			}
			r.must(r.Restore(&saved))
			r.Remove(e)
		}
	}
	if refused == 0 || taken == 0 {
		t.Errorf("%d were refused, and %d taken", refused, taken)
	}
}
