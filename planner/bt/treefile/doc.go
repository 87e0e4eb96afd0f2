// Package treefile loads behaviour trees from files: YAML, JSON, and versions 3 and 4 of BehaviorTree.CPP's XML.
//
//   - Load files into a [bt.Library], and again when they change, with a [Loader].
//   - Check them without the game's code, with [Loader.StandIn] and [Loader.Check].
//   - Turn one format into another with [Convert].
//   - Describe a library's nodes to editors and designers with [Schema], [Palette] and [Reference].
//
// The formats are described in docs/tree-files.md. Every error is a [bt.Errors], which lists each mistake with its
// file, line and column.
package treefile

import "github.com/noumiso/noumiso/planner/internal/document"

// Limits, besides those of package bt.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = document.MaxSize
	// maxFiles, maxEntries and maxTotalSize apply to a file with all that it includes.
	maxFiles = 1024
	// maxEntries counts trees, keys and the nodes of palettes together.
	maxEntries   = 8192
	maxTotalSize = 4 * MaxFileSize
	// maxPorts applies to one node, and to the parameters of one tree.
	maxPorts = 256
)
