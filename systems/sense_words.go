package systems

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// maxCustomSenses is the number of bits from sensors.FirstCustom up.
const maxCustomSenses = 24

// anySense is the name of sensors.AnySense.
const anySense = "Any"

// builtInSenses has the names of the first bits of a sense.
var builtInSenses = [...]string{"Seen", "Heard", "Hurt", "Touched", "Told"}

// senseWords is what a vocabulary holds for the senses.
type senseWords struct {
	custom   []customSense
	bindings []senseBinding
}

type customSense struct {
	name     string
	perceive func(*Actor, sensors.Stimulus) float64
}

func (w *senseWords) customOf(sense sensors.Sense) *customSense {
	return &w.custom[bits.TrailingZeros32(uint32(sense/sensors.FirstCustom))]
}

func (w *senseWords) named(name string) sensors.Sense {
	if strings.EqualFold(name, anySense) {
		return sensors.AnySense
	}
	if i := slices.IndexFunc(builtInSenses[:], func(b string) bool { return strings.EqualFold(b, name) }); i >= 0 {
		return 1 << i
	}
	if i := slices.IndexFunc(w.custom, func(c customSense) bool { return strings.EqualFold(c.name, name) }); i >= 0 {
		return sensors.FirstCustom << i
	}
	return 0
}

// choose declares a node's "sense" port, which takes one of some names or of the game's own.
func (w *senseWords) choose(p *bt.Ports, names []string, doc string) sensors.Sense {
	for _, c := range w.custom {
		names = append(names, c.name)
	}
	return w.named(names[p.Choice("sense", names, doc)])
}

// DefineSense adds a sense. See noumiso.Definitions.Sense.
func (v *vocabulary) DefineSense(name string, perceive func(*Actor, sensors.Stimulus) float64) (sensors.Sense, error) {
	w := &v.senses
	switch {
	case name == "":
		return 0, errors.New("a sense needs a name")
	case v.senses.named(name) != 0:
		return 0, fmt.Errorf("there is a sense called %q already", name)
	case len(w.custom) == maxCustomSenses:
		return 0, fmt.Errorf("sense %q is one too many: a game defines at most %d", name, maxCustomSenses)
	}
	w.custom = append(w.custom, customSense{name, perceive})
	return v.senses.named(name), nil
}

// BindSenses has one kind of change, by some senses, write keys. See noumiso.Definitions.OnSensed.
func (v *vocabulary) BindSenses(kind sensors.ChangeKind, senses sensors.Sense, keys SenseKeys) error {
	if senses == 0 {
		return errors.New("SenseKeys were given for no sense: name one, or sensors.AnySense")
	}
	values := keys.values()
	for _, key := range append(values[:], keys.Event.Slot) {
		if own, _ := v.schema.Lookup(key.Name()); !key.IsZero() && own != key {
			return fmt.Errorf("key %q of these SenseKeys was declared in other Definitions", key.Name())
		}
	}
	v.senses.bindings = append(v.senses.bindings, senseBinding{keys, kind, senses})
	return nil
}
