// Package nav has the tile grid, and finds and follows paths on it.
package nav
