// Package boards stores blackboards: their layout, their changes, the sharing of keys, and saving.
//
// Package blackboard is its typed face. That package's Slot and Schema are defined over those here, so they convert
// at no cost. Its Board is this very type, so what a game must not call on a board is a function and not a method.
//
// Some cold methods are kept from inlining, which would copy them into each importer once for every type of key.
package boards
