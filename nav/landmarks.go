package nav

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/heap"
)

// landmarks is how many each connected part has. More save about as much as they cost to look up.
const landmarks = 8

// distances are in the units of [shares]. Those that would be more than farthest are that, which keeps their differences a lower bound.
type distances [landmarks]int32

const farthest = math.MaxInt32

func unmeasured() (d distances) {
	for i := range d {
		d[i] = farthest
	}
	return d
}

// apart returns a cost that no path between two places is below.
func (a *distances) apart(b *distances) int64 {
	var most, least int32
	for i := 0; i < landmarks; i += 4 {
		d0, d1, d2, d3 := a[i]-b[i], a[i+1]-b[i+1], a[i+2]-b[i+2], a[i+3]-b[i+3]
		most, least = max(most, max(d0, d1), max(d2, d3)), min(least, min(d0, d1), min(d2, d3))
	}
	return int64(max(most, -least))
}

// survey measures the distances, by Dijkstra's algorithm from one landmark after another. Each is the vertex of its part that is farthest
// from those before. A first round, from any vertex, finds the parts.
type survey struct {
	distances []distances // by vertex
	visits    []visit     // likewise
	sources   []uint32    // for each part, its next landmark
	open      heap.Min

	// detours sums, over all that has been measured, how much longer the ways are than they would be on open ground, and direct the latter.
	detours, direct int64
	source          Tile

	// Parts other than the largest have their distances raised. So if an edit joins one to that, it takes those of that.
	largest, mostReached, reached int

	round, part int
	unfound     int   // in the first round, a vertex before which all have been reached
	remotest    int32 // how far the part's next landmark is from the others
}

type visit struct {
	cost    int64
	nearest int32 // landmark's distance
	round   uint8 // the last that has reached it, from 1
	from    bearing
}

const vertexBits = 17

func (s *survey) beginSurvey(vertices int) (work int) {
	s.distances, s.visits = slices.Grow(s.distances[:0], vertices+vertices/8)[:vertices], slices.Grow(s.visits[:0], vertices)[:vertices]
	clear(s.visits)
	s.sources, s.open, s.round, s.part, s.unfound = s.sources[:0], s.open[:0], 1, -1, 0
	s.detours, s.direct, s.mostReached = 0, 0, 0
	return 1 + 4*vertices
}

// measure settles a vertex.
func (g *Subgoals) measure() (work int) {
	if len(g.open) == 0 {
		return g.nextPart()
	}
	entry := g.open.Pop()
	number, cost := uint32(entry&(1<<vertexBits-1)), entry>>vertexBits
	here, v := &g.visits[number], &g.vertices[number]
	if cost > here.cost {
		return popWork
	}
	distance := int32(min(cost, farthest))
	g.distances[number][max(g.round-2, 0)] = distance
	if g.round == 1 {
		g.reached++
		if g.reached > g.mostReached {
			g.largest, g.mostReached = g.part, g.reached
		}
	} else if g.part != g.largest {
		g.distances[number][g.round-2] = int32(min(cost+farthest/2, farthest))
	}
	direct := shares(int(v.x)-g.source.X, int(v.y)-g.source.Y)
	g.detours, g.direct = g.detours+cost-direct, g.direct+direct
	if g.round <= 2 || distance < here.nearest {
		here.nearest = distance
	}
	if here.nearest > g.remotest {
		g.remotest, g.sources[g.part] = here.nearest, number
	}
	allowed := uint16(math.MaxUint16)
	if cost > 0 {
		allowed = onwards[v.corners&15][here.from&15]
	}
	for _, e := range v.arcs {
		if allowed>>e.bearing()&1 == 0 {
			continue
		}
		if next, sum := &g.visits[e.vertex()], cost+e.cost(); int(next.round) < g.round || sum < next.cost {
			next.cost, next.round, next.from = sum, uint8(g.round), e.bearing()
			g.open.Push(sum<<vertexBits | int64(e.vertex()))
		}
	}
	return popWork + expandWork + 3*len(v.arcs)/2
}

// nextPart queues the next landmark.
func (g *Subgoals) nextPart() (work int) {
	for ; g.round == 1 && g.unfound < len(g.visits); g.unfound++ {
		work++
		if g.visits[g.unfound].round == 0 {
			g.sources = append(g.sources, uint32(g.unfound))
			break
		}
	}
	g.part, g.remotest, g.reached = g.part+1, 0, 0
	if g.part == len(g.sources) {
		g.round, g.part = g.round+1, 0
	}
	if g.round == 3 && g.part == 0 && g.detours < g.direct/leastDetour {
		return work + g.abandon()
	}
	if g.round > 1+landmarks {
		return work + g.finish()
	}
	source := g.sources[g.part]
	g.source = g.vertices[source].tile()
	g.visits[source].cost, g.visits[source].round = 0, uint8(g.round)
	g.open.Push(int64(source))
	return work + popWork
}
