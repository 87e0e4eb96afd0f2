package neural

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"

	"github.com/noumiso/noumiso/internal/sealed"
)

// format's limit is above the size of the largest network.
func format() sealed.Format { return sealed.Format{Name: "model", Version: 1, MaxMiB: 4} }

// MarshalBinary returns the model file.
func (n *Network) MarshalBinary() ([]byte, error) {
	le := binary.LittleEndian
	var b []byte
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
	b = append(b, 0)
	if n.trained {
		b[len(b)-1] = 1
	}
	for _, values := range [][]float32{n.mean, n.scale, n.weights} {
		for _, v := range values {
			b = le.AppendUint32(b, math.Float32bits(v))
		}
	}
	return format().Seal(b)
}

// Load reads a model file. It refuses one that is damaged, foreign, newer, or over 4 MiB.
func Load(fsys fs.FS, name string) (n *Network, err error) {
	err = format().Read(fsys, name, func(data []byte) error {
		body, _, err := format().Open(data)
		if err != nil {
			return err
		}
		n, err = (&reader{rest: body}).network()
		if err != nil {
			return fmt.Errorf("the model is malformed: %w", err)
		}
		return nil
	})
	return n, err
}

// reader yields zeros past its end.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) (b []byte) {
	r.short = r.short || n > len(r.rest)
	if r.short {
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
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(r.take(4)))
			if values[i]-values[i] != 0 {
				return nil, fmt.Errorf("it holds %v", values[i])
			}
		}
	}
	return n, nil
}
