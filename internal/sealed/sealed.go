// Package sealed is the envelope of every binary file: a magic, a version, the body, and a checksum.
package sealed

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
)

// Format is one kind of file.
type Format struct {
	// Name is one word, such as "snapshot".
	Name string
	// Version is the one that is written, and the newest that is read.
	Version int
	// MaxMiB limits the whole file.
	MaxMiB int
}

// canary ends the magic, and shows up a transfer that has changed line ends or the top bit.
const canary = "\x89\r\n"

const versionSize, checksumSize = 2, 4

func (f Format) title() string { return "noumiso " + f.Name }

// Seal wraps a body. It refuses one that Open would.
func (f Format) Seal(body []byte) ([]byte, error) {
	size := len(f.title()) + len(canary) + versionSize + len(body) + checksumSize
	if err := f.fits(int64(size)); err != nil {
		return nil, err
	}
	b := append(make([]byte, 0, size), f.title()+canary...)
	b = append(binary.LittleEndian.AppendUint16(b, uint16(f.Version)), body...)
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b)), nil
}

func (f Format) fits(size int64) error {
	if size > int64(f.MaxMiB)<<20 {
		return fmt.Errorf("the %s is over the limit of %d MiB", f.Name, f.MaxMiB)
	}
	return nil
}

func (f Format) recognise(data []byte) error {
	if !bytes.HasPrefix(data, []byte(f.title())) {
		return fmt.Errorf("this is not a noumiso %s", f.Name)
	}
	return nil
}

// Open returns the body, which is part of data, and its version.
func (f Format) Open(data []byte) (body []byte, version int, err error) {
	head, end := len(f.title())+len(canary)+versionSize, len(data)-checksumSize
	switch err := errors.Join(f.recognise(data), f.fits(int64(len(data)))); {
	case err != nil:
		return nil, 0, err
	case end < head:
		return nil, 0, fmt.Errorf("the %s is cut short", f.Name)
	case !bytes.HasPrefix(data, []byte(f.title()+canary)):
		return nil, 0, fmt.Errorf("the %s is damaged, as if it had been copied as text", f.Name)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, 0, fmt.Errorf("the %s is damaged or cut short: its checksum is wrong", f.Name)
	}
	if version = int(binary.LittleEndian.Uint16(data[head-versionSize:])); version < 1 || version > f.Version {
		return nil, 0, fmt.Errorf("the %s has version %d, but this release of noumiso reads up to version %d", f.Name, version, f.Version)
	}
	return data[head:end:end], version, nil
}

// Read hands a whole file to decode, and names it in any error. It reads no more than the start of a foreign file or
// an oversized one.
func (f Format) Read(fsys fs.FS, name string, decode func(data []byte) error) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	data, err := f.readAll(file)
	if err = errors.Join(err, file.Close()); err == nil {
		err = decode(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (f Format) readAll(file fs.File) ([]byte, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, int64(len(f.title())))); err != nil {
		return nil, err
	}
	if err := f.recognise(data.Bytes()); err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil {
		if err := f.fits(info.Size()); err != nil {
			return nil, err
		}
		data.Grow(int(max(info.Size(), 0)) + bytes.MinRead)
	}
	_, err := data.ReadFrom(io.LimitReader(file, int64(f.MaxMiB)<<20))
	return data.Bytes(), err
}
