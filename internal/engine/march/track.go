package march

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/wire"
)

// track is the stretch of a way that a group is on, as evenly spaced stations. A place on it is a distance along it.
type track struct {
	stations []station
	first    float64 // the distance of the first
	step     float64
}

type station struct {
	at, ahead   geom.Vec
	left, right float64 // how far a member's centre can be to each side
}

func (t *track) begin(g terrain.Ground, at, ahead geom.Vec, width float64) {
	t.stations, t.first, t.step = t.stations[:0], 0, float64(g.Grid.TileSize()/2)
	t.lay(g, at, ahead, width)
}

func (t *track) lay(g terrain.Ground, at, ahead geom.Vec, width float64) {
	out := ahead.Perp().Scale(width)
	t.stations = append(t.stations, station{at, ahead, width * g.Returning().Reach(at, out.Scale(-1)), width * g.Returning().Reach(at, out)})
}

func (t *track) last() *station { return &t.stations[len(t.stations)-1] }
func (t *track) end() float64   { return t.first + float64(float64(len(t.stations)-1)*t.step) }

// extend lays stations towards a point, up to a distance, and reports whether the last is within a step of the point.
func (t *track) extend(g terrain.Ground, to geom.Vec, until, width float64) bool {
	for to.Dist(t.last().at) >= t.step {
		if t.end() >= until {
			return false
		}
		ahead := to.Sub(t.last().at).Unit()
		t.lay(g, t.last().at.Add(ahead.Scale(t.step)), ahead, width)
	}
	return true
}

// round lays the station that lies past a corner, which the last is within a step of, so that no corner is cut.
func (t *track) round(g terrain.Ground, corner, next geom.Vec, width float64) {
	from := t.last().at
	at := corner.Add(next.Sub(corner).Unit().Scale(t.step - from.Dist(corner)))
	if ahead := at.Sub(from).Unit(); ahead != (geom.Vec{}) {
		t.lay(g, at, ahead, width)
	}
}

// trim forgets the stations before a distance, several at a time.
func (t *track) trim(before float64) {
	if n := t.index(before); n >= 8 {
		t.stations, t.first = t.stations[:copy(t.stations, t.stations[n:])], t.first+float64(float64(n)*t.step)
	}
}

func (t *track) index(along float64) int {
	if i := (along - t.first) / t.step; i > 0 {
		return int(min(i, float64(len(t.stations)-1)))
	}
	return 0
}

// point goes straight on beyond either end.
func (t *track) point(along float64) geom.Vec {
	i := t.index(along)
	past := along - t.first - float64(float64(i)*t.step)
	return t.stations[i].at.Add(t.stations[min(i+1, len(t.stations)-1)].ahead.Scale(past))
}

// heading is smoothed over a span each way, so that a wide rank wheels round a corner.
func (t *track) heading(along, span float64) geom.Vec {
	if chord := t.point(along + span).Sub(t.point(along - span)); chord.LenSq() > span*span/16 {
		return chord.Unit()
	}
	return t.stations[t.index(along)].ahead
}

// room returns the least between two distances.
func (t *track) room(from, to float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(1)
	for _, s := range t.stations[t.index(from) : t.index(max(from, to))+1] {
		left, right = min(left, s.left), min(right, s.right)
	}
	return left, right
}

// nearest returns how far along a point is, looking up to a distance.
func (t *track) nearest(p geom.Vec, from, to float64) float64 {
	best := t.index(from)
	for i, last, least := best, t.index(to), math.Inf(1); i <= last; i++ {
		if d := t.stations[i].at.Sub(p).LenSq(); d < least {
			best, least = i, d
		}
	}
	s := &t.stations[best]
	return t.first + float64(float64(best)*t.step) + p.Sub(s.at).Dot(s.ahead)
}

func (t *track) code(c *wire.Coder) {
	c.Float(&t.first)
	c.Float(&t.step)
	wire.Resize(c, &t.stations)
	if c.Reading() && (len(t.stations) == 0 || !(t.step > 0)) {
		c.Fail(errors.New("a saved march is damaged"))
	}
	for i := range t.stations {
		s := &t.stations[i]
		c.Vec(&s.at)
		c.Vec(&s.ahead)
		c.Float(&s.left)
		c.Float(&s.right)
	}
}
