package wire

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"testing"

	"github.com/noumiso/noumiso/geom"
)

type sample struct {
	n     int64
	big   uint64
	at    geom.Vec
	x, y  float32
	on    bool
	words []uint64
}

func (s *sample) code(c *Coder) {
	Int(c, &s.n)
	Int(c, &s.big)
	c.Vec(&s.at)
	c.Pair(&s.x, &s.y)
	c.Bool(&s.on)
	Resize(c, &s.words)
	c.Words(s.words)
}

func TestRoundTripAndTruncation(t *testing.T) {
	want := sample{-300, math.MaxUint64, geom.Vec{X: 0.1, Y: math.Inf(-1)}, 1.5, -2, true, []uint64{1, 1 << 63}}
	var w Coder
	want.code(&w)
	for n := range len(w.Bytes()) + 1 {
		var got sample
		r := Reader(w.Bytes()[:n])
		got.code(&r)
		whole := n == len(w.Bytes())
		if whole != (r.Err() == nil) || whole && !reflect.DeepEqual(got, want) {
			t.Fatalf("%d bytes gave %+v, %v", n, got, r.Err())
		}
	}
}

func TestIntegersAreTheStandardVarints(t *testing.T) {
	var values []int64
	for bit := range 64 {
		values = append(values, 1<<bit, 1<<bit-1, -1<<bit, -1<<bit-1, 0x5a3c96e1d2b4780f>>bit)
	}
	var w Coder
	var want []byte
	for _, v := range values {
		Int(&w, &v)
		want = binary.AppendVarint(want, v)
	}
	if !bytes.Equal(w.Bytes(), want) {
		t.Errorf("wrote %x, not %x", w.Bytes(), want)
	}
	r := Reader(want)
	for _, v := range values {
		var got int64
		if Int(&r, &got); got != v {
			t.Fatalf("read %d, not %d", got, v)
		}
	}
}

func TestEveryNaNIsWrittenAlike(t *testing.T) {
	x, y := math.NaN(), math.Float64frombits(0xfff8000000000000)
	var a, b Coder
	a.Float(&x)
	b.Float(&y)
	if !bytes.Equal(a.Bytes(), b.Bytes()) {
		t.Errorf("%x differs from %x", a.Bytes(), b.Bytes())
	}
}
