package sealed_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/internal/sealed"
)

func TestOnlyASoundFileOpens(t *testing.T) {
	format := sealed.Format{Name: "note", Version: 2, MaxMiB: 1}
	seal := func(f sealed.Format, body string) []byte {
		data, err := f.Seal([]byte(body))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	read := func(data []byte) (body []byte, version int, err error) {
		err = format.Read(fstest.MapFS{"a": {Data: data}}, "a", func(data []byte) (err error) {
			body, version, err = format.Open(data)
			return err
		})
		return body, version, err
	}
	older := seal(sealed.Format{Name: "note", Version: 1, MaxMiB: 1}, "hello")
	if body, version, err := read(older); string(body) != "hello" || version != 1 || err != nil {
		t.Errorf("got %q, version %d, %v", body, version, err)
	}
	for i := range older {
		flipped := slices.Clone(older)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{older[:i], flipped} {
			if _, _, err := read(damaged); err == nil || !strings.HasPrefix(err.Error(), "a: ") {
				t.Fatalf("damage at byte %d: %v", i, err)
			}
		}
	}
	for want, data := range map[string][]byte{
		"not a noumiso note": seal(sealed.Format{Name: "model", Version: 1, MaxMiB: 1}, ""),
		"copied as text":     []byte(strings.ReplaceAll(string(older), "\r\n", "\n")),
		"has version 3":      seal(sealed.Format{Name: "note", Version: 3, MaxMiB: 1}, ""),
		"limit of 1 MiB":     seal(sealed.Format{Name: "note", Version: 1, MaxMiB: 2}, strings.Repeat("x", 1<<20)),
	} {
		if _, _, err := read(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error lacks %q: %v", want, err)
		}
	}
	if _, err := format.Seal(make([]byte, 1<<20)); err == nil {
		t.Error("a file was sealed that could not be opened")
	}
}
