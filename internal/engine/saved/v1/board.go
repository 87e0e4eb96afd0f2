package v1

import (
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
)

// A board was pages of 16 words. A vector took two, which never straddled pages, and any other key one.
const pageWords = 16

// place is where a board held a key.
type place struct {
	word int // counting through the pages
	list int // for a list of points
}

var (
	keyTypes  = []string{"", "bool", "int", "float", "vec", "entity", "name", "points", "event"}
	keyScopes = []string{"own", "team", "world"}
)

func (d *decoder) placeKeys(keys []listing) {
	words := 0
	for _, l := range keys {
		typ, scope := l.shape&0xff, l.shape>>8
		if !d.need(typ > 0 && typ < uint64(len(keyTypes)) && scope < uint64(len(keyScopes)) && len(keys) <= 4096) {
			return
		}
		key, size := saved.Key{Name: l.name, Type: keyTypes[typ], Scope: keyScopes[scope]}, 1
		if key.Type == "vec" {
			size = 2
		}
		if words%pageWords+size > pageWords {
			words++
		}
		d.State.Keys, d.keys = append(d.State.Keys, key), append(d.keys, place{words, d.lists})
		if key.Type == "points" {
			d.lists++
		}
		words, d.shares = words+size, d.shares || scope != 0
	}
	d.pages = max(words-1, 0) / pageWords
}

// keysIn returns the keys that a mask may stand for: each had the bit of its first word, modulo 64.
func (s *Snapshot) keysIn(mask uint64) (keys []int) {
	for i := 0; mask != 0 && i < len(s.keys); i++ {
		if mask>>(s.keys[i].word%64)&1 != 0 {
			keys = append(keys, i)
		}
	}
	return keys
}

func (d *decoder) board() *saved.Board {
	b := &saved.Board{Changed: d.keysIn(d.uint())}
	d.int() // the keys that were watched
	set, words := make([]int, 1+d.pages), make([]uint64, (1+d.pages)*pageWords)
	for page := range set {
		set[page] = d.int()
		d.int() // the writes yet to be shared, of which saving left none
		for used := uint16(d.int()); used != 0; used &= used - 1 {
			words[page*pageWords+bits.TrailingZeros16(used)] = d.word()
		}
	}
	lists := make([][]geom.Vec, d.lists)
	for i := range lists {
		lists[i] = list(&d.reader, d.vec)
	}
	for i, at := range d.keys {
		if !has(set[at.word/pageWords], at.word%pageWords) {
			continue
		}
		v := saved.Value{Key: i, Word: words[at.word]}
		switch d.State.Keys[i].Type {
		case "vec":
			v.Second = words[at.word+1]
		case "points":
			v.Points = lists[at.list]
		}
		b.Values = append(b.Values, v)
	}
	return b
}
