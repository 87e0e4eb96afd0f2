package saving

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/wire"
)

type kept struct {
	name  string
	state wire.State
}

// Keep adds some of the game's state. It panics if the name is taken.
func (sv *System) Keep(name string, state wire.State) {
	i, taken := slices.BinarySearchFunc(sv.kept, name, func(k kept, name string) int { return strings.Compare(k.name, name) })
	if taken {
		panic(fmt.Sprintf("noumiso: this AI already keeps a state called %q", name))
	}
	sv.kept = slices.Insert(sv.kept, i, kept{name, state})
}

// keptOf returns the states of some names, which are sorted.
func (sv *System) keptOf(names []string) (found []kept, err error) {
	if slices.EqualFunc(sv.kept, names, func(k kept, name string) bool { return k.name == name }) {
		return sv.kept, nil
	}
	for _, k := range sv.kept {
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
		_ = wire.Decode(k.state, backup)
		if err != nil { // it has just written those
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
