package treeload

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// declaration is what a file says of a key. What it leaves out stays as the game has set it.
type declaration struct {
	name     string
	at       bt.Position
	typ      blackboard.Type
	scope    blackboard.Scope
	choices  []string
	former   []string
	fallback string // the default
	inferred bool
	guessed  bool // it is inferred for a tool, and the game may well declare it
	reset    bool // an earlier version of the file gave it a default
}

func declarationOf(slot blackboard.Slot) declaration {
	return declaration{name: slot.Name(), typ: slot.Type(), scope: boards.Slot(slot).Scope(), choices: slot.Choices()}
}

// keyTypes is in the order of inference: a float can stand wherever an int can, bar an index.
var keyTypes = []blackboard.Type{
	blackboard.TypeFloat, blackboard.TypeBool, blackboard.TypeName, blackboard.TypeVec,
	blackboard.TypeEntity, blackboard.TypePoints, blackboard.TypeEvent, blackboard.TypeInt,
}

func keyTypeNames() []string {
	var names []string
	for _, t := range slices.Sorted(slices.Values(keyTypes)) {
		names = append(names, t.String())
	}
	return names
}

// keyType returns the type of that name, or 0.
func keyType(name string) blackboard.Type {
	if i := slices.IndexFunc(keyTypes, func(t blackboard.Type) bool { return t.String() == fold(name) }); i >= 0 {
		return keyTypes[i]
	}
	return 0
}

func (d declaration) apply(schema *blackboard.Schema) error {
	slot, err := schema.Declare(d.name, d.typ)
	if err != nil {
		return err
	}
	blackboard.Event{Slot: slot}.Formerly(d.former...) // which is the same for any type
	switch d.typ {
	case blackboard.TypeBool:
		return configure(d, slot, func(text string) (bool, error) { return strconv.ParseBool(fold(text)) })
	case blackboard.TypeInt:
		return configure(d, slot, parseInt)
	case blackboard.TypeFloat:
		return configure(d, slot, parseNumber)
	case blackboard.TypeVec:
		return configure(d, slot, parsePoint)
	case blackboard.TypeName:
		blackboard.Enum(blackboard.Key[blackboard.Name]{Slot: slot}, d.choices...)
		if len(d.choices) > 0 {
			d.fallback = cmp.Or(d.fallback, d.choices[0])
		}
		if choices := slot.Choices(); d.fallback != "" && choices != nil && !slices.Contains(choices, d.fallback) {
			return fmt.Errorf("the default %q is not one of %s", d.fallback, strings.Join(choices, ", "))
		}
		return configure(d, slot, func(text string) (blackboard.Name, error) { return blackboard.NameOf(text), nil })
	}
	switch {
	case d.fallback != "":
		return fmt.Errorf("a key of type %v takes no default", d.typ)
	case d.scope == blackboard.Own:
	case d.typ == blackboard.TypeEntity:
		blackboard.Key[blackboard.Entity]{Slot: slot}.SharedBy(d.scope)
	case d.typ == blackboard.TypePoints:
		blackboard.Points{Slot: slot}.SharedBy(d.scope)
	default:
		return errors.New("an event cannot be shared")
	}
	return nil
}

func configure[T blackboard.Value](d declaration, slot blackboard.Slot, parse func(string) (T, error)) (err error) {
	key := blackboard.Key[T]{Slot: slot}
	if d.scope != blackboard.Own {
		key.SharedBy(d.scope)
	}
	var value T
	if d.fallback != "" {
		value, err = parse(d.fallback)
		if err != nil {
			return fmt.Errorf("the default %q is no %v", d.fallback, d.typ)
		}
	}
	if d.fallback != "" {
		key.Default(value)
	} else if d.reset {
		boards.Slot(key.Slot).DropDefault()
	}
	return nil
}

func parseNumber(text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if math.IsInf(v, 0) || math.IsNaN(v) {
		err = strconv.ErrRange
	}
	return v, err
}

// parseInt also reads "2.0", which is how some tools write every number.
func parseInt(text string) (int, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	if strings.Trim(fraction, "0") != "" {
		return 0, strconv.ErrSyntax
	}
	return strconv.Atoi(whole)
}

func parsePoint(text string) (geom.Vec, error) {
	first, second, _ := strings.Cut(strings.Replace(text, ";", ",", 1), ",")
	x, errX := parseNumber(first)
	y, errY := parseNumber(second)
	return geom.Vec{X: x, Y: y}, cmp.Or(errX, errY)
}

// splitList reads items with commas between them.
func splitList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}
