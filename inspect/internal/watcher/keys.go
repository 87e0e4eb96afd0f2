package watcher

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems"
)

// Key is a key of a blackboard, and its value as text.
type Key struct {
	Name, Value string
	Type        blackboard.Type
	Set         bool
	Choices     []string
}

func (w *Watcher) board() *blackboard.Board { return w.ai.Agents().Components(w.agent).Blackboard }

// number writes all of a number, so that it reads back the same.
func number(v float64) string {
	if size := math.Abs(v); size >= 1e15 || size != 0 && size < 1e-6 {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v+0, 'f', -1, 64)
}

func point(p geom.Vec) string { return number(p.X) + ", " + number(p.Y) }

func get[T blackboard.Value](key blackboard.Slot, b *blackboard.Board) T {
	return blackboard.Key[T]{Slot: key}.Get(b)
}

// text is spell, but does not write a long list again.
func (w *Watcher) text(key blackboard.Slot, b *blackboard.Board) string {
	if v := w.values[key]; v != nil && key.Type() == blackboard.TypePoints && v.digest == boards.Slot(key).Digest(b, 0) {
		return v.text
	}
	return w.spell(key, b)
}

// spell writes a value as SetKey reads it.
func (w *Watcher) spell(key blackboard.Slot, b *blackboard.Board) string {
	switch key.Type() {
	case blackboard.TypeBool:
		return strconv.FormatBool(get[bool](key, b))
	case blackboard.TypeInt:
		return strconv.Itoa(get[int](key, b))
	case blackboard.TypeFloat:
		return number(get[float64](key, b))
	case blackboard.TypeEntity:
		return get[systems.Entity](key, b).String()
	case blackboard.TypeEvent:
		return fmt.Sprintf("raised %d times", blackboard.Event{Slot: key}.Count(b))
	case blackboard.TypeName:
		if text, ok := blackboard.Text(blackboard.Key[blackboard.Name]{Slot: key}, b); ok {
			return text
		}
		return w.spellName(get[blackboard.Name](key, b))
	case blackboard.TypeVec:
		if key.IsSet(b) || boards.Slot(key).HasDefault() {
			return point(get[geom.Vec](key, b))
		}
	case blackboard.TypePoints:
		list, points := blackboard.Points{Slot: key}, []string{}
		for i := range list.Len(b) {
			points = append(points, point(list.At(b, i)))
		}
		return strings.Join(points, "; ")
	}
	return ""
}

// SetKey writes a key of the watched agent, from text: true, 3.5, "4, 7" for a point, "agent 12", a name, or points with
// semicolons between. Any text raises an event. An empty one clears the key.
func (w *Watcher) SetKey(name, text string) error {
	w.edit()
	b := w.board()
	if b == nil {
		return errors.New("no agent with a blackboard is being watched")
	}
	key, err := w.access.Schema().Lookup(name)
	if err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	if text == "" {
		key.Clear(b)
	} else if want := w.write(key, b, text); want != "" {
		return fmt.Errorf("key %q takes %s, not %q", name, want, text)
	}
	return nil
}

func set[T blackboard.Value](key blackboard.Slot, b *blackboard.Board, v T, ok bool, want string) string {
	if !ok {
		return want
	}
	blackboard.Key[T]{Slot: key}.Set(b, v)
	return ""
}

// write returns what the text should have been, or "" once it has been written.
func (w *Watcher) write(key blackboard.Slot, b *blackboard.Board, text string) (want string) {
	switch key.Type() {
	case blackboard.TypeBool:
		v, err := strconv.ParseBool(strings.ToLower(text))
		return set(key, b, v, err == nil, "true or false")
	case blackboard.TypeInt:
		v, err := strconv.Atoi(text)
		return set(key, b, v, err == nil, "a whole number")
	case blackboard.TypeFloat:
		v, err := strconv.ParseFloat(text, 64)
		return set(key, b, v, err == nil && !math.IsNaN(v), "a number such as 3.5")
	case blackboard.TypeVec:
		v, ok := parsePoint(text)
		return set(key, b, v, ok, "a point such as 4, 7.5")
	case blackboard.TypeEntity:
		serial, err := strconv.ParseUint(strings.TrimSpace(strings.TrimPrefix(strings.ToLower(text), "agent")), 10, 64)
		e := w.Find(serial)
		return set(key, b, e, err == nil && e != 0 || strings.EqualFold(text, "nobody"), `"nobody" or a living agent, such as "agent 12"`)
	case blackboard.TypeName:
		choices := key.Choices()
		return set(key, b, w.parseName(text), choices == nil || slices.Contains(choices, text), "one of "+strings.Join(choices, ", "))
	case blackboard.TypeEvent:
		blackboard.Event{Slot: key}.Raise(b)
		return ""
	}
	var points []geom.Vec
	for part := range strings.SplitSeq(strings.TrimSuffix(text, ";"), ";") {
		p, ok := parsePoint(part)
		points = append(points, p)
		if !ok {
			return "points such as 1, 2; 3, 4"
		}
	}
	blackboard.Points{Slot: key}.Set(b, points)
	return ""
}

func parsePoint(text string) (p geom.Vec, ok bool) {
	x, y, _ := strings.Cut(strings.Trim(text, " \t\r\n()[]"), ",")
	var errX, errY error
	p.X, errX = strconv.ParseFloat(strings.TrimSpace(x), 64)
	p.Y, errY = strconv.ParseFloat(strings.TrimSpace(y), 64)
	return p, errX == nil && errY == nil && p.IsFinite()
}

// Find returns the living agent with a serial number, which is the 12 of "agent 12", or 0.
func (w *Watcher) Find(serial uint64) systems.Entity {
	for e := range w.ai.Agents().All() {
		if e.Serial() == serial {
			return e
		}
	}
	return 0
}
