package textfile_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/internal/textfile"
)

func TestDecode(t *testing.T) {
	const want = "a\n\né€\n"
	for name, raw := range map[string]string{
		"UTF-8":             want,
		"marked UTF-8":      "\uFEFF" + want,
		"CRLF":              "a\r\n\r\né€\r\n",
		"CR":                "a\r\ré€\r",
		"converted twice":   "a\r\r\n\r\r\né€\r\r\n",
		"DOS":               want + "\x1a",
		"marked UTF-16LE":   "\xff\xfea\x00\n\x00\n\x00\xe9\x00\xac\x20\n\x00",
		"marked UTF-16BE":   "\xfe\xff\x00a\x00\n\x00\n\x00\xe9\x20\xac\x00\n",
		"padded with zeros": want + "\x00\x00\x00",
	} {
		if got, err := textfile.Decode("f", []byte(raw)); err != nil || string(got) != want {
			t.Errorf("%s gives %q, %v", name, got, err)
		}
	}
}

func TestXMLIsReadAsItDeclares(t *testing.T) {
	file := func(label, body string) string { return `<?xml version="1.0" encoding='` + label + "'?>\n" + body }
	for raw, want := range map[string]string{
		file("Shift_JIS", "\x93\x7b\x82\xe8"): "怒り",
		file("ISO-8859-1", "caf\xe9"):         "café",
		file("windows-1251", "\xe4\xe0"):      "да",
		file("utf-16", "café"):                "café",
		"\uFEFF" + file("ISO-8859-1", "café"): "café",
	} {
		// Decoding again changes nothing.
		for range 2 {
			got, err := textfile.Decode("f", []byte(raw))
			if err != nil || string(got) != file("UTF-8", want) {
				t.Errorf("%q gives %q, %v", raw, got, err)
			}
			raw = string(got)
		}
	}
}

func TestOtherEncodingsAreRefusedAtTheirLine(t *testing.T) {
	for raw, want := range map[string]string{
		"a\r\nb: \x93\x7b\x82\xe8":                       "f:2:4: this is not UTF-8",
		"\uFEFF\uFFFD\r\ré\xe9":                          "f:3:2: this is not UTF-8",
		"a\x00\n\x00b\x00":                               "f:1:2: a zero byte",
		"\xff\xfe\x00\x00a\x00\x00\x00":                  "f:1:1: a zero byte",
		"<?xml encoding='UTF-8'?>\n\xe9":                 "f:2:1: this is not UTF-8",
		"<?xml encoding='Shift_JIS'?>\n\x93\x7b\x93\x20": "f:2:2: this is not in the encoding",
		"<?xml encoding='runes'?>":                       `f:1:1: the encoding "runes" is unknown`,
	} {
		_, err := textfile.Decode("f", []byte(raw))
		if err == nil || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), "save the file as UTF-8") {
			t.Errorf("%q gives %v, want %q", raw, err, want)
		}
	}
}

func TestRead(t *testing.T) {
	files := fstest.MapFS{
		"d/fits": {Data: []byte("123456789\r")},
		"large":  {Data: make([]byte, 11)},
		"binary": {Data: []byte("a\né\x00\x00b")},
	}
	if got, err := textfile.Read(files, "d/fits", 10); err != nil || string(got) != "123456789\n" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := textfile.Read(files, "absent", 10); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file gives %v", err)
	}
	for name, want := range map[string]string{
		"large":   "large:1:1: the file is larger than the limit of 10 bytes",
		"binary":  "binary:2:2: a zero byte",
		"d":       "d: this is a folder",
		"./large": "from the root of its file system",
	} {
		if _, err := textfile.Read(files, name, 10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
