// Package making works out what a side can come to make from what it starts with, and why it cannot make the rest.
package making

import (
	"fmt"
	"slices"
	"strings"
)

// Item is something to make. Items are known by their indexes.
type Item struct {
	Name string
	// Maker is -1 if there is none.
	Maker int
	Needs []int
	// Given means that a side starts with it.
	Given bool
}

// lacks returns the maker of an item or one of its needs, if that is not to be had, and otherwise -1.
func (it *Item) lacks(had []bool) int {
	if it.Maker >= 0 && !had[it.Maker] {
		return it.Maker
	}
	if i := slices.IndexFunc(it.Needs, func(need int) bool { return !had[need] }); i >= 0 {
		return it.Needs[i]
	}
	return -1
}

// Reach returns which items are to be had, and which of those can be made.
func Reach(items []Item) (had, made []bool) {
	had, made = make([]bool, len(items)), make([]bool, len(items))
	for i := range items {
		had[i] = items[i].Given
	}
	for grown := true; grown; {
		grown = false
		for i := range items {
			if it := &items[i]; !made[i] && it.Maker >= 0 && it.lacks(had) < 0 {
				had[i], made[i], grown = true, true, true
			}
		}
	}
	return had, made
}

// Faults yields each item that has no maker and each cycle, if those are not to be had. It is silent on the items
// that only depend on them.
func Faults(items []Item, yield func(item int, cause string)) {
	had, _ := Reach(items)
	for i := range items {
		switch {
		case had[i]:
		case items[i].Maker < 0:
			yield(i, "nothing can make it")
		default:
			if cycle := cycleFrom(items, had, i); cycle != "" {
				yield(i, "it is in a cycle: "+cycle)
			}
		}
	}
}

// cycleFrom describes the cycle of which first is the lowest item, or returns "" if there is none.
func cycleFrom(items []Item, had []bool, first int) string {
	var steps []string
	for at := first; len(steps) < len(items); {
		next, how := items[at].lacks(had), "needs"
		if next < first {
			break
		}
		if next == items[at].Maker {
			how = "is made by"
		}
		steps = append(steps, fmt.Sprintf("%s %q", how, items[next].Name))
		if next == first {
			return fmt.Sprintf("%q %s", items[first].Name, strings.Join(steps, ", which "))
		}
		at = next
	}
	return ""
}
