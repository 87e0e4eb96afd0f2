package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/bt"
)

// Flight describes flying with altitude. [components.Flight] lists its fields, and Definitions.Flying makes an agent's
// Movement of it. The Agent's Speed and Acceleration cover climbing and sinking too. Its Radius makes it a square of
// that half-width to the map, and a ball to other agents.
//
// # The air
//
// A tile is solid up to its floor plus its obstacle. A tile that is closed to nav.Flying and has no obstacle height is
// infinitely tall, and so is a fence that stops that class in either direction. On a map without heights, fliers
// therefore go round walls and cross water.
//
// The grid may be edited at any time. A flier whose path is blocked finds another, and one that is caught inside a new
// obstacle rises out of it or leaves by the side. A goal that is cut off is NoPath without a search, with the cause
// nav.TooHigh if only the ceiling is to blame.
//
// # Altitude
//
// An altitude is that of the body's underside, above the floor beneath it. AI.Altitude and Actor.Altitude read it,
// AI.FlyAt and [FlyAt] change the cruising altitude, and AI.SetAltitude moves the flier at once. On donburi, pass them
// the handle from the plugin's Entity. Changing Agent.Movement to zero and back lands and takes off.
//
// A flier with no order hovers. Its Intent's Move then flies it level, and it rises over what is ahead. With GameMoves
// the game applies the Intent's Velocity over the map, and the altitude still changes by itself.
//
// # Goals
//
// A flier takes the shortest path, so it may be below its cruising altitude for much of the way. At a point it ends
// at that altitude, or on top of an obstacle that is taller. An order's range is measured in three dimensions, with
// the goal in sight.
//
// At a result of its own query it ends with its eyes at that item's height. A key holds no height, so the flier looks the
// point up among all the items of its last answer, and the best items of the three answers before. A later FlyAt
// overrules those heights.
//
// For a flier, generators keep the points at which it fits, and flat shapes are at its present height. Reachable,
// PathLength, Sooner and WithinWalk go through the air. A length that would take over 50,000 work units to find is estimated.
//
// # Other agents
//
// Fliers pass beside, over or under each other, and hovering ones make way for their friends. In a gap that is too small
// for two, the one with the higher RightOfWay goes first, or else the older one. Many fliers with one goal gather round
// it. Walkers pass beneath a flier that is a tile or more above the floor.
//
// Sight runs from a flier's altitude plus its Agent's Height, and the ranges of sight, hearing and touch count the difference in
// height, as does an expression's dist between two agents. Cones of view, and the distances in queries, are measured over the map.
//
// # Costs and limits
//
// Paths come from an octree whose voxels are one tile. It takes about 8 bytes a tile, for each ceiling and each width of
// body in whole tiles. [New] builds it for bodies of one tile, and the others are built within the budget when they first
// fly. An edit repairs the 8×8 tiles round it. A path is at most 5% longer than a search of every voxel would find.
//
// Fliers ignore tile costs, links, levels of detail, and an order's Coast, Detour and By. A Turning is reported as a
// warning, and so is a node that looks for places on the floor, such as [Flee] or Snap.
type Flight = components.Flight

// FlyAt sets the altitude at which a flier hovers and comes to its goals, and succeeds at once. Zero lands it.
// With("wait", "true") keeps it running until the flier is there.
func FlyAt(altitude float64) bt.Node { return bt.Builtin("FlyAt").WithNumber("altitude", altitude) }
