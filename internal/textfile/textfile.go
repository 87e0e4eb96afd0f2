// Package textfile reads text as editors really save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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
	return fmt.Errorf("%s: the file is larger than the limit of %d bytes", name, limit)
}

// Decode returns text as valid UTF-8, with no byte-order mark and with "\n" for every line end. It reads UTF-8,
// UTF-16 and marked UTF-32, and takes other text for Windows-1252. Binary data is an error, which starts with name.
// It may overwrite raw.
func Decode(name string, raw []byte) ([]byte, error) {
	text := raw
	if from := detect(raw); from != nil {
		var err error
		if text, err = from.NewDecoder().Bytes(raw); err != nil {
			return nil, fmt.Errorf("%s: %w; save the file as UTF-8", name, err)
		}
	}
	text = bytes.TrimLeft(text, "\uFEFF")
	text = bytes.TrimRight(text, "\x00\x1a") // padding, and the end-of-file mark of DOS
	if !utf8.Valid(text) {
		text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	}
	text = unifyLineEnds(text)
	if at := bytes.IndexByte(text, 0); at >= 0 {
		line, column := Position(text, at)
		return nil, fmt.Errorf("%s:%d:%d: a zero byte, so this is not text; save the file as UTF-8 text", name, line, column)
	}
	return text, nil
}

// Position returns the line and the column, in characters and both from 1, of a byte in decoded text.
func Position(text []byte, offset int) (line, column int) {
	before := text[:offset]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}

// detect returns the encoding of raw, or nil for UTF-8.
func detect(raw []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(raw, []byte(mark)) }
	// Without a mark, UTF-16 shows by the zero half of each ASCII character.
	var zeros [2]int
	sample := raw[:min(len(raw), 1024)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case starts("\xef\xbb\xbf"):
		return nil
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[0] > 4*zeros[1]+len(sample)/16:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case zeros[1] > 4*zeros[0]+len(sample)/16:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case !utf8.Valid(raw):
		return charmap.Windows1252
	}
	return nil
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
