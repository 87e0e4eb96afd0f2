// Package techtree describes a strategy game to the commander: its resources, units and buildings. Write a [Tree] in Go,
// or [Load] one from a YAML or JSON file. docs/strategy.md has an example.
//
// A file has these sections. The fields of a type are those of [Type], in lower case.
//
//   - version is 1.
//   - resources lists their names, which are numbered from 0.
//   - start lists the types that the game hands out. It is required.
//   - population is the most housing that counts for a side. Without it there is no limit.
//   - units and buildings map names to types. A building's size is 1 by default.
//
// It must be possible to make every type, starting from those of start. A type that nothing can make is refused by name,
// and so is a cycle, such as a stable that needs a knight. So is a type that takes more housing than the population, or
// takes any when no type provides it. For several factions, put them all in one tree, and give each commander its own
// Options.Start.
package techtree
