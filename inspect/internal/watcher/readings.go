package watcher

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// readings ends a sentence with the values of a node's keys, and what it reads of agents.
func (w *Watcher) readings(s spot) string {
	n, b := s.node(), w.board()
	if b == nil {
		return "."
	}
	var names []string
	var values []any
	for _, key := range n.Keys {
		if key.Type() != blackboard.TypeEvent { // how often it has been raised explains nothing
			names, values = append(names, key.Name()), append(values, w.read(key, b))
		}
	}
	for _, r := range n.Readings {
		names, values = append(names, r.Text), append(values, cmp.Or[any](r.Value(b), "unknown, since an agent is unset or gone"))
	}
	if names == nil {
		return "."
	}
	decimals := decimalsFor(values, n.Ports)
	for i, v := range values {
		text, rounded := mention(v, decimals)
		if rounded {
			names[i] += " ≈ " + text
		} else {
			names[i] += " = " + text
		}
	}
	return ": " + strings.Join(names, ", ") + "."
}

// changes ends a sentence with those of a node's keys that have changed since the last tick, or returns "" if none has.
func (w *Watcher) changes(s spot, changed boards.Mask) string {
	var all []string
	for _, key := range s.node().Keys {
		if v := w.values[key]; v != nil && boards.Slot(key).Mask()&changed != 0 && v.was != v.now {
			decimals := decimalsFor([]any{v.was, v.now}, s.node().Ports)
			was, _ := mention(v.was, decimals)
			now, _ := mention(v.now, decimals)
			all = append(all, fmt.Sprintf("%s changed from %s to %s", key.Name(), was, now))
		}
	}
	if all == nil {
		return ""
	}
	return ": " + strings.Join(all, ", and ") + "."
}

// read returns a key's value for a sentence: a float64, a geom.Vec, an int, or text.
func (w *Watcher) read(key blackboard.Slot, b *blackboard.Board) any {
	switch key.Type() {
	case blackboard.TypeInt:
		return get[int](key, b)
	case blackboard.TypeFloat:
		return get[float64](key, b)
	case blackboard.TypeVec:
		if key.IsSet(b) || boards.Slot(key).HasDefault() {
			return get[geom.Vec](key, b)
		}
	case blackboard.TypePoints:
		if list := (blackboard.Points{Slot: key}); list.Len(b) > 0 {
			first, _ := mention(list.At(b, 0), 2)
			return fmt.Sprintf("a list of %d from %s", list.Len(b), first)
		}
	}
	return cmp.Or(w.spell(key, b), "unset")
}

func mention(value any, decimals int) (text string, rounded bool) {
	switch v := value.(type) {
	case float64:
		return number(round(v, decimals)), round(v, decimals) != v && !math.IsNaN(v)
	case geom.Vec:
		near := geom.Vec{X: round(v.X, decimals), Y: round(v.Y, decimals)}
		return "(" + point(near) + ")", near != v
	}
	return fmt.Sprint(value), false
}

// mostDecimals stands for all that a number has.
const mostDecimals = 17

func round(v float64, decimals int) float64 {
	if decimals < mostDecimals {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64) // it reads what it wrote
	}
	return v
}

var literal = regexp.MustCompile(`\d*\.?\d+([eE][-+]?\d+)?`)

// decimalsFor returns the fewest, from 2, with which no value seems whole when it is not, and all compare as they really
// do with each other and with the numbers in a node's ports.
func decimalsFor(values []any, ports string) int {
	var floats, fixed []float64
	for _, value := range values {
		switch v := value.(type) {
		case float64:
			floats = append(floats, v)
		case geom.Vec:
			floats = append(floats, v.X, v.Y)
		}
	}
	if floats == nil {
		return 2
	}
	for _, text := range literal.FindAllString(ports, -1) {
		v, _ := strconv.ParseFloat(text, 64) // out of range, it is infinite
		fixed = append(fixed, v, -v)
	}
	decimals := 2
	misleads := func(v float64) bool {
		near := round(v, decimals)
		return near != v && near == math.Round(near) ||
			slices.ContainsFunc(fixed, func(other float64) bool { return cmp.Compare(near, other) != cmp.Compare(v, other) }) ||
			slices.ContainsFunc(floats, func(other float64) bool { return other != v && round(other, decimals) == near })
	}
	for decimals < mostDecimals && slices.ContainsFunc(floats, misleads) {
		decimals++
	}
	return decimals
}

// value is a key as it was at the start of the last tick, and as it is.
type value struct {
	digest   uint64
	was, now any
	text     string // of now, which the Moments share
}

// sample notes the keys that have changed since it was last called.
func (w *Watcher) sample() {
	b := w.board()
	if b == nil {
		return
	}
	for _, key := range w.access.Schema().Slots() {
		v, digest := w.values[key], boards.Slot(key).Digest(b, 0)
		if v == nil {
			w.values[key] = &value{digest, w.read(key, b), w.read(key, b), w.spell(key, b)}
		} else if v.digest != digest {
			*v, w.rewritten = value{digest, v.was, w.read(key, b), w.spell(key, b)}, true
		}
	}
}
