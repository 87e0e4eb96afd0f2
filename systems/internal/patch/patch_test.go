package patch_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/systems/internal/patch"
)

func TestAPatchRebuildsTheStateAndSkipsWhatIsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var states [2][]byte
		var cuts [2][]patch.Cut
		piece, changed := rapid.SliceOfN(rapid.ByteRange(0, 2), 0, 60), 0
		for key := range rapid.Uint64Range(0, 30).Draw(t, "pieces") {
			versions := [2][]byte{piece.Draw(t, "old")}
			versions[1] = versions[0]
			change := rapid.IntRange(0, 9).Draw(t, "change") // 0 and 1 leave it out of that state
			if change <= 2 {
				versions[1] = piece.Draw(t, "new")
				changed += len(versions[1]) + 12
			}
			for i := range states {
				if change != i {
					cuts[i], states[i] = append(cuts[i], patch.Cut{Key: key + 1, Offset: len(states[i])}), append(states[i], versions[i]...)
				}
			}
		}
		p := patch.Make(states[0], cuts[0], states[1], cuts[1])
		if got, err := patch.Apply(nil, states[0], p); err != nil || !bytes.Equal(got, states[1]) || len(p) > changed+6 {
			t.Fatalf("a patch of %d bytes for %d changed gives %v (%v), want %v", len(p), changed, got, err, states[1])
		}
		if _, err := patch.Apply(nil, states[0], p[:len(p)-1]); err == nil {
			t.Fatal("a patch that was cut short applied")
		}
	})
}
