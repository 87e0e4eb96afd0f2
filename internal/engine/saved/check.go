package saved

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/internal/entity"
)

// Check returns an error if the maps, the list of agents or the outlines of the trees make no sense.
func (s *State) Check() error {
	err := errors.Join(s.Map.Check(), s.checkAgents())
	if l := s.Level; l != nil && err == nil {
		err = l.Check()
		if err == nil && !l.Blank().Equal(s.Map.Blank()) {
			err = errors.New("its level and its map differ in size or layout")
		}
	}
	for _, t := range s.Trees {
		if err == nil && !inPreorder(t.Nodes) {
			err = fmt.Errorf("the nodes of its tree %q are out of order", t.Name)
		}
	}
	return err
}

// Slots returns the size of the agent table.
func (s *State) Slots() int { return len(s.Agents) + len(s.Free) }

func (s *State) checkAgents() error {
	taken, sound := make([]bool, s.Slots()), s.Slots() <= entity.Limit
	take := func(slot int) {
		sound = sound && uint(slot) < uint(len(taken)) && !taken[slot]
		if sound {
			taken[slot] = true
		}
	}
	var last uint64
	for i := range s.Agents {
		id := s.Agents[i].ID
		sound, last = sound && id.Serial() > last && id.Serial() <= s.Serial, id.Serial()
		take(id.Slot())
	}
	for _, slot := range s.Free {
		take(slot)
	}
	if !sound {
		return errors.New("its list of agents is out of order")
	}
	return nil
}

func inPreorder(nodes []Node) bool {
	const deepest = 4096
	path := []int{-1}
	for i, n := range nodes {
		for len(path) > 0 && path[len(path)-1] != n.Parent {
			path = path[:len(path)-1]
		}
		if len(path) == 0 || len(path) > deepest || i > 0 && n.Parent < 0 {
			return false
		}
		path = append(path, i)
	}
	return true
}
