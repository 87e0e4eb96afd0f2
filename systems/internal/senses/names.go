package senses

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// maxCustomSenses is the number of bits from sensors.FirstCustom up.
const maxCustomSenses = 24

// anySense is the name of sensors.AnySense.
const anySense = "Any"

// builtInSenses has the names of the first bits of a sense.
var builtInSenses = [...]string{"Seen", "Heard", "Hurt", "Touched", "Told"}

func customOf(v *table.Vocabulary, sense sensors.Sense) *table.CustomSense {
	return &v.Senses[bits.TrailingZeros32(uint32(sense/sensors.FirstCustom))]
}

func named(v *table.Vocabulary, name string) sensors.Sense {
	if strings.EqualFold(name, anySense) {
		return sensors.AnySense
	}
	if i := slices.IndexFunc(builtInSenses[:], func(b string) bool { return strings.EqualFold(b, name) }); i >= 0 {
		return 1 << i
	}
	if i := slices.IndexFunc(v.Senses, func(c table.CustomSense) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
		return sensors.FirstCustom << i
	}
	return 0
}

// choose declares a node's "sense" port, which takes one of some names or of the game's own.
func choose(v *table.Vocabulary, p *bt.Ports, names []string, doc string) sensors.Sense {
	for _, c := range v.Senses {
		names = append(names, c.Name)
	}
	return named(v, names[p.Choice("sense", names, doc)])
}

// Check panics unless a stimulus can be for a sense.
func Check(v *table.Vocabulary, sense sensors.Sense) {
	const builtIn = sensors.Heard | sensors.Hurt | sensors.Touched | sensors.Told
	custom := sensors.FirstCustom<<len(v.Senses) - sensors.FirstCustom
	if bits.OnesCount32(uint32(sense)) != 1 || sense&(builtIn|custom) == 0 {
		panic(fmt.Sprintf("noumiso: a stimulus is for one sense: Heard, Hurt, Touched, Told or one of these Definitions, not %#x", uint32(sense)))
	}
}

// Name returns that of one sense.
func Name(v *table.Vocabulary, s sensors.Sense) string {
	if s >= sensors.FirstCustom {
		return customOf(v, s).Name
	}
	return builtInSenses[min(bits.TrailingZeros32(uint32(s)), len(builtInSenses)-1)]
}

// Define adds a sense of the game's own.
func Define(v *table.Vocabulary, sense table.CustomSense) (sensors.Sense, error) {
	switch {
	case sense.Name == "":
		return 0, errors.New("a sense needs a name")
	case named(v, sense.Name) != 0:
		return 0, fmt.Errorf("there is a sense called %q already", sense.Name)
	case len(v.Senses) == maxCustomSenses:
		return 0, fmt.Errorf("sense %q is one too many: a game defines at most %d", sense.Name, maxCustomSenses)
	}
	v.Senses = append(v.Senses, sense)
	return named(v, sense.Name), nil
}

// Bind has a kind of change write keys.
func Bind(v *table.Vocabulary, b table.SenseBinding) error {
	if b.Senses == 0 {
		return errors.New("SenseKeys were given for no sense: name one, or sensors.AnySense")
	}
	for _, key := range [...]blackboard.Slot{b.Who.Slot, b.At.Slot, b.Strength.Slot, b.Event.Slot} {
		if !v.Declares(key) {
			return fmt.Errorf("key %q of these SenseKeys was declared in other Definitions", key.Name())
		}
	}
	v.Bindings = append(v.Bindings, b)
	return nil
}
