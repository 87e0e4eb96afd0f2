package bitboard_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/rng"
)

func TestPairMatchesASetOfTiles(t *testing.T) {
	r := rng.New(1, 0)
	for _, size := range [][2]int{{1, 1}, {63, 65}, {64, 64}, {128, 3}, {200, 70}} {
		width, height := size[0], size[1]
		p, cleared := bitboard.Full(width, height), map[[2]int]bool{}
		get := func(x, y int) bool { return x >= 0 && y >= 0 && x < width && y < height && !cleared[[2]int{x, y}] }
		for range width * height / 20 {
			x, y, on := r.IntN(width), r.IntN(height), r.IntN(4) == 0
			if changed := p.Set(x, y, on); changed != (get(x, y) != on) {
				t.Fatalf("%v: Set(%d, %d, %v) = %v", size, x, y, on, changed)
			}
			cleared[[2]int{x, y}] = !on
		}
		for y := 0; y < height; y += 2 { // these rows become nearly empty
			for word := range p[bitboard.Rows].Row(y) {
				p.Flip(word, y, bitboard.Low(width-64*word))
			}
			for x := range width {
				cleared[[2]int{x, y}] = get(x, y)
			}
		}
		checkBoard(t, &r, &p[bitboard.Rows], width, height, get)
		checkBoard(t, &r, &p[bitboard.Columns], height, width, func(x, y int) bool { return get(y, x) })
	}
}

func checkBoard(t *testing.T, r *rng.Stream, b *bitboard.Board, width, height int, get func(x, y int) bool) {
	t.Helper()
	const margin = bitboard.Margin
	for range 2000 {
		x, y := r.IntN(width+margin+1)-margin, r.IntN(height+2*margin)-margin
		for i := range 64 {
			if want := get(x+i, y); b.Get(x+i, y) != want || (b.Run(x, y)>>i&1 != 0) != want {
				t.Fatalf("%d×%d: bit %d from (%d, %d) is not %v", width, height, i, x, y, want)
			}
		}
		y, lo, hi := r.IntN(height), r.IntN(width), r.IntN(width)
		lo, hi = min(lo, hi), max(lo, hi)
		scan := func(x, step int, want bool) int {
			for x >= lo && x <= hi && get(x, y) != want {
				x += step
			}
			return x
		}
		got := [3]int{min(b.NextSet(y, lo, hi), hi+1), min(b.NextClear(y, lo, hi), hi+1), max(b.PrevSet(y, lo, hi), lo-1)}
		if want := [3]int{scan(lo, 1, true), scan(lo, 1, false), scan(hi, -1, true)}; got != want {
			t.Fatalf("%d×%d: scans of row %d from %d to %d give %v, want %v", width, height, y, lo, hi, got, want)
		}
	}
}
