// Package query runs the queries that package queries describes.
//
// The [Nodes] of a tree gather a query's steps in a [Draft], and submit it as a [Plan]. That waits in the asker's
// [Buffer] until a [Job] runs it, a slice at a time, within each frame's budget.
package query
