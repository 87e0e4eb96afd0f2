package campaign

import (
	"regexp"
	"testing"
	"testing/fstest"
)

func FuzzCheck(f *testing.F) {
	f.Add("version: 1\nwaves:\n  a: {units: {orc: 2}, from: gate, to: [4, 5], every: 3, times: 2}\n  b: {units: {orc: 1}, from: [1, 1], follows: a, if: alarm}\n")
	place := regexp.MustCompile(`^a\.yaml:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, text string) {
		if err := Check(fstest.MapFS{"a.yaml": {Data: []byte(text)}}, "a.yaml", nil); err != nil && !place.MatchString(err.Error()) {
			t.Errorf("an error has no place: %v", err)
		}
	})
}
