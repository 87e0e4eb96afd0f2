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
		"Windows-1252":      "a\n\n\xe9\x80\n",
		"UTF-16LE":          "a\x00\n\x00\n\x00\xe9\x00\xac\x20\n\x00",
		"UTF-16BE":          "\x00a\x00\n\x00\n\x00\xe9\x20\xac\x00\n",
		"marked UTF-16LE":   "\xff\xfea\x00\n\x00\n\x00\xe9\x00\xac\x20\n\x00",
		"marked UTF-16BE":   "\xfe\xff\x00a\x00\n\x00\n\x00\xe9\x20\xac\x00\n",
		"marked UTF-32LE":   "\xff\xfe\x00\x00a\x00\x00\x00\n\x00\x00\x00\n\x00\x00\x00\xe9\x00\x00\x00\xac\x20\x00\x00\n\x00\x00\x00",
		"padded with zeros": want + "\x00\x00\x00",
	} {
		if got, err := textfile.Decode("f", []byte(raw)); err != nil || string(got) != want {
			t.Errorf("%s gives %q, %v", name, got, err)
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
		"large":   "large: the file is larger than the limit of 10 bytes",
		"binary":  "binary:2:2: a zero byte",
		"d":       "d: this is a folder",
		"./large": "from the root of its file system",
	} {
		if _, err := textfile.Read(files, name, 10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
