// Package zones finds paths over zones: rectangles of open tiles, joined by portals.
//
// A [Search] is several times faster than [nav.Search] over a long way. Its path is already smooth, and comes with
// the corridor of zones that it follows, through which a [Funnel] leads each member of a group. In return the path is
// only nearly the shortest. It honours classes, radii and links, but not tile costs, held tiles or four directions:
// [Map.Suits] says when that matters.
//
// # Choosing a search
//
// [nav.Search] is exact and needs little preparation. A map from [New] takes about 2 bytes a tile for each class and size,
// and gains little on short paths. A quadtree takes under 3 bits a tile and an edit costs it next to nothing, but it is far
// slower than nav.Search in mazes and along slanting or ragged walls.
//
// A search takes links, including a teleporter that lies away from the goal, and knows of an unreachable goal at once. With
// both Partial and MaxCost it may stop short of the bound. An AI on a large grid builds its zones over several frames, and
// searches exactly meanwhile. With a map of your own, call [Map.Prepare] while loading a level.
//
// # Corridors
//
// A corridor suits the mover that it was found for. It prefers roomy zones, but a portal can be narrower than the street
// around it. To be sure of a width all the way, search with the formation's radius.
//
// # Saving
//
// An unfinished search is saved as its request and the number of steps taken, in a few dozen bytes. Restoring takes those
// steps again.
//
// # Method
//
// Each sector of 64×64 tiles is cut into rectangles, the largest squares first, and an edit repairs only its own sector. A
// gate stands in the middle of each open stretch of the sector's border, and a table holds the path from every zone to every
// gate. The search is weighted A* from gate to gate. It goes zone by zone in the goal's sector, near a close start, in
// sectors where links start, and in those whose table would have over 16,384 entries.
//
// A quadtree is one bitboard for each size of square, and its search goes from leaf to leaf. Both searches then pull the
// path taut with the funnel algorithm, and drop the waypoints that a line of sight can skip.
package zones
