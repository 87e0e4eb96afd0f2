// Package treeload reads tree files into a library, and describes a library to editors. Package treefile is its
// public face, and package domainfile adds planning domains.
package treeload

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
