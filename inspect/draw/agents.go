package draw

import (
	"image/color"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

// Agent draws an agent's body, and a line along which it faces. One with no body is a small ring, and a flier has a ring
// round it that grows with its altitude.
func Agent(c Canvas, ai *systems.AI, e systems.Entity, color color.NRGBA) {
	if agents := ai.Agents(); agents.Alive(e) {
		at, radius := agents.Position(e), ai.Radius(e)
		if radius <= 0 {
			c.Ring(at, ai.Grid().TileSize()/4, color)
			return
		}
		if pose, sideView := ai.Pose(e); sideView {
			c.Rect(pose.Box, color)
		} else {
			c.Disc(at, radius, color)
		}
		if altitude := ai.Altitude(e); altitude > 0 {
			c.Ring(at, radius+altitude/8, color)
		}
		c.Line(at, at.Add(agents.Facing(e).Scale(1.8*radius)), color)
	}
}

// Route draws the way that an agent has yet to walk, and a ring at its goal.
func Route(c Canvas, ai *systems.AI, e systems.Entity, color color.NRGBA) {
	route := ai.Agents().Components(e).Route
	if route == nil {
		return
	}
	var corners [32]geom.Vec
	at, ahead := ai.Agents().Position(e), route.AppendAhead(corners[:0], ai.Grid())
	if _, sideView := ai.Pose(e); sideView {
		ahead = ai.AppendArcs(nil, e)
	}
	for _, next := range ahead {
		c.Line(at, next, color)
		at = next
	}
	if len(ahead) > 0 {
		c.Ring(at, ai.Grid().TileSize()/2, color)
	}
}

// Squad draws a ring on the head of a squad, and a line from each member to its place.
func Squad(c Canvas, ai *systems.AI, head systems.Entity, color color.NRGBA) {
	squad := ai.Agents().Components(head).Squad
	if squad == nil {
		return
	}
	c.Ring(ai.Agents().Position(head), ai.Radius(head)+ai.Grid().TileSize()/2, color)
	var members [32]systems.Entity
	for _, e := range squad.AppendMembers(members[:0]) {
		if place, ok := ai.PlaceInSquad(e); ok {
			c.Line(ai.Agents().Position(e), place, color)
		}
	}
}

// Sight draws the area that an agent can see: its cone, cut short by what is opaque.
func Sight(c Canvas, ai *systems.AI, e systems.Entity, color color.NRGBA) {
	const raysPerTurn = 144
	senses := ai.Agents().Components(e).Sensors
	if senses == nil || !(senses.Sight.Range > 0) {
		return
	}
	eye, cone := ai.Agents().Position(e), senses.Sight.Cone
	outline := make([]geom.Vec, 0, raysPerTurn+2)
	if cone > 0 && cone < 2*math.Pi {
		outline = append(outline, eye)
	} else {
		cone = 2 * math.Pi
	}
	rays, middle := int(math.Ceil(cone/(2*math.Pi)*raysPerTurn)), ai.Agents().Facing(e).Angle()
	reach := min(senses.Sight.Range, ai.Grid().Bounds().Max.Dist(ai.Grid().Bounds().Min))
	for i := range rays + 1 {
		ray := geom.Direction(middle + float64(cone*(float64(i)/float64(rays)-0.5)))
		outline = append(outline, farthestVisible(ai.Grid(), eye, max(ai.Radius(e), 0), eye.Add(ray.Scale(reach))))
	}
	c.Polygon(outline, color)
}

// farthestVisible bisects with the very test that sight uses, so the picture cannot disagree with it.
func farthestVisible(g *nav.Grid, eye geom.Vec, radius float64, end geom.Vec) geom.Vec {
	visible := func(p geom.Vec) bool {
		return g.Visible(eye, p) || tilemath.VisibleFromWalls(g, tilemath.Eye{At: eye, Radius: radius}, tilemath.Eye{At: p, Radius: tilemath.NoBody})
	}
	if visible(end) {
		return end
	}
	seen := eye
	for range 10 {
		if middle := seen.Add(end).Scale(0.5); visible(middle) {
			seen = middle
		} else {
			end = middle
		}
	}
	return seen
}
