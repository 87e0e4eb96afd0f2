package neural

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
)

// The magic's last bytes show up a transfer that has changed line ends or the top bit.
const (
	magic   = "noumiso model\x89\r\n"
	version = 1
	// maxFile is above the size of the largest network.
	maxFile = 4 << 20
)

// MarshalBinary returns the model file. It never fails.
func (n *Network) MarshalBinary() ([]byte, error) {
	le := binary.LittleEndian
	b := le.AppendUint16([]byte(magic), version)
	for _, names := range [][]string{n.design.Inputs, n.design.Outputs} {
		b = le.AppendUint16(b, uint16(len(names)))
		for _, name := range names {
			b = append(append(b, byte(len(name))), name...)
		}
	}
	b = le.AppendUint16(b, uint16(len(n.design.Hidden)))
	for _, width := range n.design.Hidden {
		b = le.AppendUint16(b, uint16(width))
	}
	if b = append(b, 0); n.trained {
		b[len(b)-1] = 1
	}
	for _, values := range [][]float32{n.mean, n.scale, n.weights} {
		for _, v := range values {
			b = le.AppendUint32(b, math.Float32bits(v))
		}
	}
	return le.AppendUint32(b, crc32.ChecksumIEEE(b)), nil
}

// Load reads a model file. It refuses one that is damaged, foreign, newer, or over 4 MiB.
func Load(fsys fs.FS, name string) (*Network, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if err != nil {
		return nil, err
	}
	n, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return n, nil
}

func decode(data []byte) (*Network, error) {
	const head, tail = len(magic) + 2, 4
	switch {
	case !bytes.HasPrefix(data, []byte(magic[:len(magic)-3])):
		return nil, errors.New("not a noumiso model file")
	case len(data) < head+tail:
		return nil, errors.New("the model file is cut short")
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("the model file has been copied as text; it is binary")
	case len(data) > maxFile:
		return nil, fmt.Errorf("the model file is over the limit of %d MiB", maxFile>>20)
	}
	r := reader{rest: data[len(magic) : len(data)-tail]}
	if v := r.number(); v != version {
		return nil, fmt.Errorf("the model file has version %d, but this release reads version %d", v, version)
	}
	if crc32.ChecksumIEEE(data[:len(data)-tail]) != binary.LittleEndian.Uint32(data[len(data)-tail:]) {
		return nil, errors.New("the model file is damaged or cut short: its checksum is wrong")
	}
	n, err := r.network()
	if err != nil {
		return nil, fmt.Errorf("the model file is malformed: %w", err)
	}
	return n, nil
}

// reader yields zeros past its end.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) (b []byte) {
	if r.short = r.short || n > len(r.rest); r.short {
		return make([]byte, n)
	}
	b, r.rest = r.rest[:n], r.rest[n:]
	return b
}

func (r *reader) number() int { return int(binary.LittleEndian.Uint16(r.take(2))) }

func (r *reader) names() (names []string) {
	for range r.number() {
		names = append(names, string(r.take(int(r.take(1)[0]))))
	}
	return names
}

func (r *reader) network() (*Network, error) {
	d := Design{Inputs: r.names(), Outputs: r.names()}
	for range r.number() {
		d.Hidden = append(d.Hidden, r.number())
	}
	n, err := blank(d)
	if err != nil {
		return nil, err
	}
	n.trained = r.take(1)[0] != 0
	if need := 4 * (2*len(n.mean) + len(n.weights)); r.short || len(r.rest) != need {
		return nil, fmt.Errorf("its design needs %d bytes of numbers, but it has %d", need, len(r.rest))
	}
	for _, values := range [][]float32{n.mean, n.scale, n.weights} {
		for i := range values {
			if values[i] = math.Float32frombits(binary.LittleEndian.Uint32(r.take(4))); values[i]-values[i] != 0 {
				return nil, fmt.Errorf("it holds %v", values[i])
			}
		}
	}
	return n, nil
}
