package savetest

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// tags are all that the games use.
var tags = []string{"bush", "gold", "guard", "tall"}

func (g *Game) name(e noumiso.Entity) string {
	if e == 0 {
		return "nobody"
	} else if name := g.cast.name(e); name != "" {
		return name
	}
	return fmt.Sprint("#", e.Serial())
}

// text spells a value exactly. Of a struct it gives the exported fields that are not zero, so that one which gains a
// field reads as before. It calls no String method, since their words may change.
func (g *Game) text(value any) string {
	switch v := value.(type) {
	case noumiso.Entity:
		return g.name(v)
	case noumiso.Vec:
		return fmt.Sprintf("(%v,%v)", v.X, v.Y)
	case components.Tags:
		return g.text(slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return !v.Has(blackboard.NameOf(tag)) }))
	case interface{ Name() string }:
		return v.Name()
	}
	var parts []string
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && !v.Field(i).IsZero() {
				parts = append(parts, field.Name+"="+g.text(v.Field(i).Interface()))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, " ") + "}"
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := range v.Len() {
			parts = append(parts, g.text(v.Index(i).Interface()))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	}
	return fmt.Sprint(value)
}

// keysText spells those of the game's keys that are set on a board, and the events that have been raised.
func (g *Game) keysText(b *components.Blackboard) string {
	var parts []string
	for _, slot := range g.keys {
		if slot.Type() == blackboard.TypeEvent {
			if n := noumiso.Event(g.Defs, slot.Name()).Count(b); n > 0 {
				parts = append(parts, fmt.Sprintf("%s*%d", slot.Name(), n))
			}
		} else if slot.IsSet(b) {
			parts = append(parts, slot.Name()+"="+g.text(g.value(slot, b)))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func (g *Game) value(slot blackboard.Slot, b *components.Blackboard) any {
	switch name := slot.Name(); slot.Type() {
	case blackboard.TypeBool:
		return key[bool](g, name).Get(b)
	case blackboard.TypeInt:
		return key[int](g, name).Get(b)
	case blackboard.TypeFloat:
		return key[float64](g, name).Get(b)
	case blackboard.TypeVec:
		return key[noumiso.Vec](g, name).Get(b)
	case blackboard.TypeEntity:
		return key[noumiso.Entity](g, name).Get(b)
	case blackboard.TypeName:
		if choice, ok := blackboard.Text(key[blackboard.Name](g, name), b); ok {
			return choice
		}
		return key[blackboard.Name](g, name).Get(b)
	default:
		return noumiso.Points(g.Defs, name).AppendTo(nil, b)
	}
}

// digest stands for lines that are too many to list.
func digest(lines []string) string {
	h := fnv.New64a()
	for _, line := range lines {
		fmt.Fprintln(h, line)
	}
	return fmt.Sprintf("%d, digest %016x", len(lines), h.Sum64())
}
