package route

import (
	"errors"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

const (
	// buildUnits is the work that a frame spends on first builds. It is apart from the budget of the searches, so that
	// those who can search go on at their usual rate.
	buildUnits = 100_000
	// smallGrid is the most tiles for which a first build is not worth spreading over frames.
	smallGrid = 256 * 256
)

// Stage is how much of a layer has been built.
type Stage uint8

// The stages, in order.
const (
	unbuilt    Stage = iota
	Labelled         // it answers [nav.Layer.Connected]
	Searchable       // by an exact search
	Zoned
)

// Layers spreads the first build for each class and size over frames. It says which may be used yet by the work that has been
// paid for, never by what the grid happens to hold, so a restored game waits for just as long as the saved one.
type Layers struct {
	Zones  *Zones
	builds []build // in the order of first need
}

type build struct {
	layer         *nav.Layer
	stage, wanted Stage
	step          int // towards the next stage
}

// Has reports whether a mover's layer has come to a stage. Workers may call it.
func (ls *Layers) Has(m nav.Mover, stage Stage) bool {
	builtWithAI := m.Class == 0 && m.Radius <= ls.Zones.Grid.TileSize()/2 && stage <= Searchable
	if builtWithAI || ls.Small() {
		return true
	}
	layer, floor := ls.layersOf(m)
	return ls.find(layer).stage >= stage && ls.find(floor).stage >= Labelled
}

// Need is Has, but starts the build if it reports false.
func (ls *Layers) Need(m nav.Mover, stage Stage) bool {
	if ls.Has(m, stage) {
		return true
	}
	layer, floor := ls.layersOf(m)
	ls.want(floor, Labelled)
	ls.want(layer, stage)
	return false
}

// NeedZones is Need for a request that would be searched by zones. It is false of one that they do not suit.
func (ls *Layers) NeedZones(r nav.Request) bool {
	return ls.Zones.get().Suits(r) && ls.Need(r.Mover, Zoned)
}

// Prepare brings a mover's layer to a stage at once.
func (ls *Layers) Prepare(m nav.Mover, stage Stage) {
	ls.Need(m, stage)
	layer, floor := ls.layersOf(m)
	for i := range ls.builds {
		if b := &ls.builds[i]; b.layer == layer || b.layer == floor {
			ls.advance(b, stage, math.MaxInt)
		}
	}
	layer.Prepare()
}

// Small reports whether the grid is so small that every layer may be used at once.
func (ls *Layers) Small() bool {
	width, height := ls.Zones.Grid.Size()
	return width*height <= smallGrid
}

// layersOf returns a mover's layer, and that of a point of its class, which says where it may be pushed.
func (ls *Layers) layersOf(m nav.Mover) (layer, floor *nav.Layer) {
	return ls.Zones.Grid.Layer(m), ls.Zones.Grid.Layer(nav.Mover{Class: m.Class})
}

func (ls *Layers) index(l *nav.Layer) int {
	return slices.IndexFunc(ls.builds, func(b build) bool { return b.layer == l })
}

func (ls *Layers) find(l *nav.Layer) build {
	if i := ls.index(l); i >= 0 {
		return ls.builds[i]
	}
	if l == ls.Zones.Grid.Layer(nav.Mover{}) { // which is built with the AI
		return build{layer: l, stage: Searchable}
	}
	return build{layer: l}
}

func (ls *Layers) want(l *nav.Layer, stage Stage) {
	b := ls.find(l)
	b.wanted = max(b.wanted, stage)
	if i := ls.index(l); i >= 0 {
		ls.builds[i] = b
	} else if b.stage < stage {
		ls.builds = append(ls.builds, b)
	}
}

// Work does a frame's building, and returns its units. The layers also take turns to be repaired, or one that nobody reads
// for a while would leave all the edits of that time to its next reader.
func (ls *Layers) Work(frame int) (spent int) {
	if ls.Small() {
		return 0
	}
	ls.Zones.Grid.Layer(nav.Mover{}).Prepare()
	if len(ls.builds) > 0 {
		ls.refresh(&ls.builds[uint(frame)%uint(len(ls.builds))])
	}
	for _, stage := range [...]Stage{Searchable, Zoned} { // zones come last, since nobody waits for them
		for i := range ls.builds {
			spent += ls.advance(&ls.builds[i], stage, buildUnits-spent)
		}
	}
	return spent
}

// refresh has the grid hold, up to date, all the stages that a build has come to.
func (ls *Layers) refresh(b *build) {
	switch b.stage {
	case Zoned:
		ls.Zones.get().Prepare(b.layer.Mover())
		fallthrough
	case Searchable:
		b.layer.Prepare()
	case Labelled:
		hidden.Of(b.layer).PrepareRegions(math.MaxInt)
	}
}

// Renumber follows a move of the grid, which has dropped what was built. Only what routes would have to wait for is kept.
func (ls *Layers) Renumber() {
	for i := range ls.builds {
		b := &ls.builds[i]
		b.stage, b.wanted, b.step = min(b.stage, Searchable), min(b.wanted, Searchable), 0
	}
}

func (ls *Layers) advance(b *build, until Stage, units int) (spent int) {
	for b.stage < min(b.wanted, until) && spent < units {
		cost, last := ls.doStep(b)
		spent, b.step = spent+cost, b.step+1
		if last {
			b.stage, b.step = b.stage+1, 0
		}
	}
	return spent
}

func (ls *Layers) doStep(b *build) (units int, last bool) {
	switch b.stage {
	case unbuilt:
		return hidden.Of(b.layer).PrepareRegions(b.step)
	case Labelled:
		return hidden.Of(b.layer).PrepareSearch(b.step)
	default:
		return hidden.Of(ls.Zones.get()).PrepareStep(b.layer.Mover(), b.step)
	}
}

// Code saves or restores how far the builds have come.
func (ls *Layers) Code(c *wire.Coder) {
	wire.Resize(c, &ls.builds)
	for i := range ls.builds {
		b, mover := &ls.builds[i], nav.Mover{}
		if !c.Reading() {
			mover = b.layer.Mover()
		}
		mover.Code(c)
		wire.Int(c, &b.stage)
		wire.Int(c, &b.wanted)
		c.Int(&b.step)
		b.layer = ls.Zones.Grid.Layer(mover)
		if max(b.stage, b.wanted) > Zoned || b.step < 0 {
			c.Fail(errors.New("a saved build of a layer is damaged"))
			*b = build{layer: b.layer}
		}
		if c.Reading() { // while a game loads, rather than in its first frames
			ls.refresh(b)
		}
	}
}
