// Package textfile reads text as editors really save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text as [Decode] cleans it. A file of more than limit bytes is refused, unread if its size is
// known. Errors name the file.
func Read(fsys fs.FS, name string, limit int) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf(`%s: %w: name the file from the root of its file system, with "/" between folders and no "." or ".."`, name, fs.ErrInvalid)
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s: this is a folder; name a file in it", name)
	case info.Size() > int64(limit):
		return nil, tooLarge(name, limit)
	}
	raw := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := raw.ReadFrom(io.LimitReader(f, int64(limit)+1)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if raw.Len() > limit {
		return nil, tooLarge(name, limit)
	}
	return Decode(name, raw.Bytes())
}

func tooLarge(name string, limit int) error {
	return fmt.Errorf("%s:1:1: the file is larger than the limit of %d bytes", name, limit)
}

// Decode returns text as valid UTF-8, with no byte-order mark and with "\n" for every line end. It reads UTF-8, UTF-16
// with its mark, and the encoding that an XML file declares. Anything else is an error, which starts with name and line.
func Decode(name string, raw []byte) ([]byte, error) {
	from, err := declared(raw)
	if err != nil {
		return nil, fmt.Errorf("%s:1:1: %w; save the file as UTF-8", name, err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save the file as UTF-8", name, err)
	}
	text = bytes.TrimLeft(text, "\uFEFF")
	text = bytes.TrimRight(text, "\x00\x1a") // padding, and the end-of-file mark of DOS
	text = unifyLineEnds(text)
	refuse := func(at int, cause string) error {
		line, column := Position(text, at)
		return fmt.Errorf("%s:%d:%d: %s; save the file as UTF-8", name, line, column, cause)
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return nil, refuse(at, "a zero byte, so this is not text, or is UTF-16 without its mark")
	}
	if !utf8.Valid(text) {
		_, at, _ := transform.Bytes(encoding.UTF8Validator, text)
		if !utf8.FullRune(text[at:]) {
			return nil, refuse(at, "this is not UTF-8, or the file was cut short")
		}
		return nil, refuse(at, "this is not UTF-8")
	}
	// A decoder writes U+FFFD for what it cannot read.
	if from != encoding.Nop && bytes.Contains(text, []byte("\uFFFD")) {
		return nil, refuse(bytes.Index(text, []byte("\uFFFD")), "this is not in the encoding that the file declares")
	}
	// The text may be edited and saved, or decoded again, so it must declare what it now is.
	if m := declaration.FindSubmatchIndex(text); m != nil && !bytes.EqualFold(text[m[2]:m[3]], []byte("UTF-8")) {
		text = slices.Replace(text, m[2], m[3], []byte("UTF-8")...)
	}
	return text, nil
}

var declaration = regexp.MustCompile(`^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([^"'>]{1,40})["']`)

// declared returns the encoding that an XML file names, or [encoding.Nop] for UTF-8.
func declared(raw []byte) (encoding.Encoding, error) {
	m := declaration.FindSubmatch(raw)
	// A declaration that reads as single bytes is not in UTF-16, whatever it says.
	if m == nil || bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
		return encoding.Nop, nil
	}
	from, err := htmlindex.Get(string(m[1]))
	if err != nil {
		return nil, fmt.Errorf("the encoding %q is unknown", m[1])
	}
	return from, nil
}

// Position returns the line and the column, in characters and both from 1, of a byte in decoded text.
func Position(text []byte, offset int) (line, column int) {
	before := text[:offset]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}

// unifyLineEnds works in place. CR CR LF, which converting a file twice leaves, is one line end.
func unifyLineEnds(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		out = append(out, line...)
		if !found {
			return out
		}
		if !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
			out = append(out, '\n')
		}
		text = rest
	}
}
