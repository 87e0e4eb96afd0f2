package systems

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/wire"
)

// Coder saves the values that it is shown, or overwrites them with saved ones. It has the methods Bool, Int, Word,
// Float, Vec and Blob, which each take a pointer, and Len for a list's length. Reading says which way it goes, and
// Fail refuses what was read.
type Coder = wire.Coder

// State is something of the game's that belongs in snapshots.
type State interface {
	// Code shows every field to the coder, in a fixed order. So one method serves saving, restoring and hashing.
	Code(*Coder)
}

type kept struct {
	name  string
	state State
}

// Keep adds some state to every snapshot and to the hash. An AI must keep all that a snapshot has before it loads it.
// It panics if the name is taken.
func (ai *AI) Keep(name string, state State) {
	i, taken := slices.BinarySearchFunc(ai.kept, name, func(k kept, name string) int { return strings.Compare(k.name, name) })
	if taken {
		panic(fmt.Sprintf("noumiso: this AI already keeps a state called %q", name))
	}
	ai.kept = slices.Insert(ai.kept, i, kept{name, state})
}

// keptOf returns the states of some names, which are sorted.
func (ai *AI) keptOf(names []string) (found []kept, err error) {
	if slices.EqualFunc(ai.kept, names, func(k kept, name string) bool { return k.name == name }) {
		return ai.kept, nil
	}
	for _, k := range ai.kept {
		if len(found) < len(names) && names[len(found)] == k.name {
			found = append(found, k)
		}
	}
	if len(found) < len(names) {
		return nil, fmt.Errorf("the snapshot has the state %q: Keep it before loading, or Employ it if it is a job", names[len(found)])
	}
	return found, nil
}

// standIns returns states that only hold their bytes.
func standIns(names []string) (all []kept) {
	for _, name := range names {
		all = append(all, kept{name, new(wire.Raw)})
	}
	return all
}

// measure returns how many of some bytes the state reads, and then puts it back as it was.
func (k kept) measure(data []byte) (size int, err error) {
	backup, r := wire.Encode(k.state), wire.Reader(data)
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
		if _ = wire.Decode(k.state, backup); err != nil { // it has just written those
			err = fmt.Errorf("the kept state %q cannot be loaded: %w", k.name, err)
		}
	}()
	k.state.Code(&r)
	return r.Offset(), r.Err()
}

// try returns an error unless the state reads all of some bytes.
func (k kept) try(data []byte) error {
	size, err := k.measure(data)
	if err == nil && size != len(data) {
		err = fmt.Errorf("the kept state %q reads %d bytes of the %d that it has saved", k.name, size, len(data))
	}
	return err
}
