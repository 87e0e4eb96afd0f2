// Package cli holds what the programs cmd/noumiso, example and bench share: exit statuses, flags for maps, input and
// output files, progress lines and path scenarios. It is no part of the library's API, and may change in any release.
package cli
