// Package tilemath is the arithmetic on tiles that the engines of movement share. Points are in tile space.
package tilemath

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Sides are the steps to the four tiles that share a side with one: right, down, left and up.
var Sides = [4]nav.Tile{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// Add returns the tile that is a step from another.
func Add(t, step nav.Tile) nav.Tile { return nav.Tile{X: t.X + step.X, Y: t.Y + step.Y} }

// Center returns the middle of a tile.
func Center(t nav.Tile) geom.Vec { return geom.Vec{X: float64(t.X) + 0.5, Y: float64(t.Y) + 0.5} }

// Pack returns a key for a tile of a grid. Keys sort in reading order.
func Pack(t nav.Tile) uint32 { return uint32(t.Y)<<16 | uint32(t.X)&0xffff }

// Unpack is the inverse of [Pack].
func Unpack(key uint32) nav.Tile { return nav.Tile{X: int(key & 0xffff), Y: int(key >> 16)} }

// Code saves or restores a tile of a grid.
func Code(c *wire.Coder, t *nav.Tile) {
	key := Pack(*t)
	wire.Int(c, &key)
	*t = Unpack(key)
}
