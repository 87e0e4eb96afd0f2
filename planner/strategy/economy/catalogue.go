package economy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/internal/making"
)

// Limits of a catalogue.
const (
	maxItems     = 96
	maxResources = 8
)

// Purpose is which side of the accounts an item is on.
type Purpose uint8

// The purposes.
const (
	Economy Purpose = iota
	Army
)

// String returns its name in lower case.
func (p Purpose) String() string {
	return [...]string{"economy", "army", "invalid"}[min(p, Army+1)]
}

// Item is a unit, a building or an upgrade.
type Item struct {
	// Name is for errors and for [Manager.String].
	Name string
	// Cost has an amount for each resource, which the game numbers from 0.
	Cost []float64
	// Seconds is how long it keeps its maker busy.
	Seconds float64
	// Maker is what trains or builds it, and Needs is what else must stand first.
	Maker strategy.Kind
	Needs []strategy.Kind
	// Room is the housing that it adds, or if negative takes up.
	Room    int
	Purpose Purpose
	// Multiply allows another of this maker when all are busy, the income could feed one more, and enough would be
	// left for it to make by the time that it stood.
	Multiply bool
}

func (it *Item) price() (sum float64) {
	for _, amount := range it.Cost {
		sum += amount
	}
	return sum
}

// Catalogue is all that a side can make, compiled into a planning domain. Any number of managers may share it.
type Catalogue struct {
	items     []Item
	resources int
	domain    *htn.Domain
	schema    *blackboard.Schema
	keys      keys
	steps     []string // the name of the task that makes each kind, and then of that which gathers each resource
}

// NewCatalogue compiles some items. An item's index is its kind. A side is taken to start with the items that make
// each other, such as a worker and a hall, and all the rest must follow from those.
func NewCatalogue(items []Item) (*Catalogue, error) {
	if len(items) == 0 || len(items) > maxItems {
		return nil, fmt.Errorf("economy: there are %d items, but there must be 1 to %d", len(items), maxItems)
	}
	c := &Catalogue{items: slices.Clone(items), schema: new(blackboard.Schema)}
	var faults []error
	for k := range c.items {
		it := &c.items[k]
		it.Cost, it.Needs = slices.Clone(it.Cost), slices.Clone(it.Needs)
		if err := c.check(it); err != nil {
			faults = append(faults, fmt.Errorf("economy: item %d, %q: %w", k, it.Name, err))
		}
		c.resources = max(c.resources, len(it.Cost))
	}
	if len(faults) == 0 {
		making.Faults(c.graph(), func(k int, cause string) {
			faults = append(faults, fmt.Errorf("economy: item %d, %q: %s", k, c.items[k].Name, cause))
		})
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	if err := c.compile(); err != nil {
		return nil, fmt.Errorf("economy: %w", err)
	}
	return c, nil
}

// graph returns the items with what a side must start with. An item that is its own maker has no other, so it is
// given only if there is some use for it.
func (c *Catalogue) graph() []making.Item {
	graph, used := make([]making.Item, len(c.items)), make([]bool, len(c.items))
	for k, it := range c.items {
		graph[k] = making.Item{Name: it.Name, Maker: int(it.Maker)}
		used[it.Maker] = used[it.Maker] || int(it.Maker) != k || len(c.items) == 1
		for _, need := range it.Needs {
			graph[k].Needs, used[need] = append(graph[k].Needs, int(need)), true
		}
		at := it.Maker
		for range c.items {
			graph[k].Given, at = graph[k].Given || int(at) == k, c.items[at].Maker
		}
	}
	for k := range graph {
		if graph[k].Maker == k && !used[k] {
			graph[k].Maker, graph[k].Given = -1, false
		}
	}
	return graph
}

func (c *Catalogue) check(it *Item) error {
	unknown := func(k strategy.Kind) bool { return k < 0 || int(k) >= len(c.items) }
	switch {
	case unknown(it.Maker):
		return fmt.Errorf("its Maker is %d, which is no item", it.Maker)
	case slices.ContainsFunc(it.Needs, unknown):
		return fmt.Errorf("it Needs %v, but the items are 0 to %d", it.Needs, len(c.items)-1)
	case len(it.Cost) > maxResources || slices.ContainsFunc(it.Cost, func(v float64) bool { return !(v >= 0 && v <= 1e12) }):
		return fmt.Errorf("its Cost is %v, but must be at most %d amounts of 0 to 1e12", it.Cost, maxResources)
	case !(it.Seconds >= 0 && it.Seconds <= 1e12):
		return fmt.Errorf("its Seconds is %v, but must be 0 to 1e12", it.Seconds)
	case it.Purpose > Army:
		return errors.New("its Purpose is neither Economy nor Army")
	}
	return nil
}
