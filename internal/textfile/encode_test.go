package textfile_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/textfile"
)

func TestAnEditIsEncodedLikeItsFile(t *testing.T) {
	for raw, want := range map[string]string{
		"":                               "a\nx\nb",
		"a\r\nb":                         "a\r\nx\r\nb",
		"\uFEFFa\rb\r":                   "\uFEFFa\rx\rb",
		"x\na\r\n":                       "a\r\nx\nb",
		"\xff\xfea\x00\r\x00\n\x00b\x00": "\xff\xfea\x00\r\x00\n\x00x\x00\r\x00\n\x00b\x00",
	} {
		if got := textfile.EncodeLike([]byte(raw), "a\nx\nb"); string(got) != want {
			t.Errorf("%q: got %q, not %q", raw, got, want)
		}
	}
}
