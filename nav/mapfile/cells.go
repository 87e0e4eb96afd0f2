package mapfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

func wrongCount(got int, a area) error {
	return fmt.Errorf("it has %d cells, but %d×%d needs %d; correct the size or the data", got, a.width, a.height, a.width*a.height)
}

// listedCells reads numbers between commas, as in CSV or in a JSON list.
func listedCells(text string, a area) ([]uint32, error) {
	want := a.width * a.height
	cells := make([]uint32, 0, min(want, len(text)/2+1))
	count := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || isBlank(r) }) {
		value, err := strconv.ParseUint(word, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("the cell at %d,%d is %q; it must be a whole number from 0 to 4294967295",
				a.x+count%a.width, a.y+count/a.width, shorten(word, 40))
		}
		count++
		if count <= want {
			cells = append(cells, uint32(value))
		}
	}
	if count != want {
		return nil, wrongCount(count, a)
	}
	return cells, nil
}

// unpacker reads cells in base64. It keeps its memory from chunk to chunk.
type unpacker struct {
	zstd  *zstd.Decoder
	bytes bytes.Buffer
}

func (u *unpacker) cells(text, compression string, a area) ([]uint32, error) {
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("the data is damaged: %w", err)
	}
	// Reading stops just past the right size, however much the data would swell to.
	want := 4 * a.width * a.height
	u.bytes.Reset()
	in, err := u.open(bytes.NewReader(packed), compression)
	if err == nil {
		_, err = u.bytes.ReadFrom(io.LimitReader(in, int64(want)+1))
	}
	switch got := u.bytes.Len(); {
	case errors.Is(err, errors.ErrUnsupported):
		return nil, fmt.Errorf("the compression is %q; use gzip, zlib, zstd or none", shorten(compression, 40))
	case err != nil:
		return nil, fmt.Errorf("the %s data is damaged or cut short: %w", compression, err)
	case got > want:
		return nil, fmt.Errorf("it unpacks to more than the %d cells that %d×%d needs; correct the size or the data", want/4, a.width, a.height)
	case got < want:
		return nil, wrongCount(got/4, a)
	}
	cells, raw := make([]uint32, want/4), u.bytes.Bytes()
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return cells, nil
}

func (u *unpacker) open(packed io.Reader, compression string) (_ io.Reader, err error) {
	switch compression {
	case "":
		return packed, nil
	case "gzip":
		return gzip.NewReader(packed)
	case "zlib":
		return zlib.NewReader(packed)
	case "zstd":
		if u.zstd == nil {
			// With a concurrency of one it starts no goroutine, and so needs no closing.
			// The window is the largest that any level of compression uses.
			u.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<27))
			if err != nil {
				return nil, err
			}
		}
		return u.zstd, u.zstd.Reset(packed)
	}
	return nil, errors.ErrUnsupported
}
