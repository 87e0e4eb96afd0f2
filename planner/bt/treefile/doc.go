// Package treefile loads behaviour trees from files: YAML, JSON, and versions 3 and 4 of BehaviorTree.CPP's XML.
//
//   - Load files into a [bt.Library], and again when they change, with a [Loader].
//   - Check them without the game's code, with [Loader.StandIn] and [Loader.Check].
//   - Show and change their text from an editor, with [Loader.Sources] and [Loader.Edit].
//   - Turn one format into another with [Convert].
//   - Describe a library's nodes to editors and designers with [Schema], [Palette] and [Reference].
//
// The formats are described in docs/tree-files.md. Every error is a [bt.Errors], which lists each mistake with its
// file, line and column.
package treefile
