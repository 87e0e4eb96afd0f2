package noumiso_test

import (
	"io/fs"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/sealed"
	"github.com/noumiso/noumiso/internal/testkit/savetest"
)

// The fuzzers change a file's body and then seal it, or the checksum would refuse nearly every input.

func unsealed(tb testing.TB, name string, file []byte) []byte {
	body, _, err := sealed.Format{Name: name, Version: 2, MaxMiB: 10}.Open(file)
	check(tb, err)
	return body
}

func resealed(t *testing.T, name string, version int, body []byte) []byte {
	file, err := sealed.Format{Name: name, Version: version, MaxMiB: 10}.Seal(body)
	check(t, err)
	return file
}

func fuzzSnapshots(f *testing.F, version int, file func(s savetest.Scenario, frame int) []byte) {
	scenarios := savetest.ScenariosOf(version)
	for i, s := range scenarios {
		for k, frame := range s.Saves {
			f.Add(uint8(i), k%2 == 0, unsealed(f, "snapshot", file(s, frame)))
		}
	}
	f.Fuzz(func(t *testing.T, scenario uint8, patched bool, body []byte) {
		var saved noumiso.Snapshot
		if saved.UnmarshalBinary(resealed(t, "snapshot", version, body)) != nil {
			return
		}
		prepare := otherLevelFirst(1)
		if !patched {
			prepare = nil
		}
		g := scenarios[int(scenario)%len(scenarios)].New(prepare)
		defer g.AI.Close()
		g.World.Spawn(noumiso.Kind{}, noumiso.Vec{X: 1, Y: 1})
		before := g.AI.Hash()
		if _, err := g.AI.Load(&saved); err != nil && g.AI.Hash() != before {
			t.Errorf("the game has changed, although %v", err)
		}
	})
}

func FuzzSnapshotsOfVersion1(f *testing.F) {
	fuzzSnapshots(f, 1, func(s savetest.Scenario, frame int) []byte {
		file, err := fs.ReadFile(savesOf(1), s.Stem(frame)+".save")
		check(f, err)
		return file
	})
}

func FuzzSnapshotsOfVersion2(f *testing.F) {
	fuzzSnapshots(f, 2, func(s savetest.Scenario, frame int) []byte { return bytesOf(f, populated(f, s, frame).AI) })
}

func FuzzRecordings(f *testing.F) {
	for _, r := range savetest.Recordings() {
		old, err := fs.ReadFile(savesOf(1), r.File)
		check(f, err)
		g := populated(f, r.Scenario, r.From)
		var run noumiso.Recording
		g.AI.Record(&run)
		g.RunTo(r.To)
		present, err := run.MarshalBinary()
		check(f, err)
		f.Add(true, unsealed(f, "recording", old))
		f.Add(false, unsealed(f, "recording", present))
	}
	f.Fuzz(func(t *testing.T, old bool, body []byte) {
		var run noumiso.Recording
		version := 2
		if old {
			version = 1
		}
		if run.UnmarshalBinary(resealed(t, "recording", version, body)) == nil && run.Compare(&run) != nil {
			t.Error("it differs from itself")
		}
	})
}
