package systems

import (
	"fmt"
	"runtime"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/patch"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// grain is how many slots a worker takes at a time. It spans whole cache lines of every packed array.
const grain = 256

// AI runs the agents of one world. It is not safe for concurrent use, but several may run side by side.
type AI struct {
	config     Config
	vocabulary *vocabulary
	host       Host
	table      Table
	pool       *pool.Pool
	actors     []*Actor // by worker
	scheduler  budget.Scheduler

	frame    int
	seconds  float64
	now      clock.Time
	scale    float64
	dt       float64 // of the last frame that was not paused
	unseen   float64 // game time since the game last had a chance to move its agents
	extra    bool    // this is a later one of several frames run at once
	open     bool    // between SyncIn and SyncOut
	running  bool    // the last SyncIn began a frame, rather than a pause
	warped   bool    // an agent has warped since the last SyncOut
	busy     bool    // inside a system, where the game's code must not start another
	counters Counters
	reloads  uint64 // the library's, as of the last sync
	keyList  []blackboard.Slot

	audit    audit
	detail   detail
	governor governor
	senses   senses
	trees    trees
	queries  queryJobs
	plans    plans
	squads   squads
	sieges   sieges
	routes   routes
	steering steering
	sharing  sharing
	jobs     jobs
	kept     []kept // by name
	maps     []namedMap
	effects  []effect
	events   []Event
	reported EventKind

	scratch Snapshot
	coder   wire.Coder // kept here so that it does not escape to the heap each time
	coding  coding
	listed  *catalogue
	// given is the map as New found it, and level the one that its edits are measured from, which a load changes.
	given, level *level
	dormant      *dormant
	undoing      bool // a restore is taking in the game's last changes
	blocks       blocks
	recorder     *recorder
	cuts         []patch.Cut
	replaying    bool
	probing
}

// NewAI returns an AI with no agents.
func (v *vocabulary) NewAI(config Config) (*AI, error) {
	config, err := config.complete()
	if err != nil {
		return nil, err
	}
	ai := &AI{config: config, vocabulary: v, pool: pool.New(config.Workers), scale: 1}
	ai.effects = make([]effect, 0, usual)
	ai.table.seed, ai.reloads = config.Seed, v.library.Reloads()
	for range config.Workers {
		ai.actors = append(ai.actors, newActor(ai))
	}
	ai.table.tile, ai.table.touched = config.Grid.TileSize(), ai.wakeKeysBetweenFrames
	ai.audit.init(ai)
	ai.blocks.init(ai)
	ai.detail.init(ai)
	ai.senses.init(ai)
	ai.trees.init(ai)
	ai.queries.init(ai)
	ai.routes.init(ai)
	ai.plans.init(ai)
	ai.squads.init(ai)
	ai.sieges.ai = ai
	ai.steering.init(ai)
	ai.given = levelOf(config.Grid)
	ai.level = ai.given
	config.Grid.Tenancy().NoteLevel(ai.given.digest)
	runtime.AddCleanup(ai, (*pool.Pool).Close, ai.pool)
	return ai, nil
}

// Close ends the AI's goroutines now, rather than when it is garbage. Later frames run on the caller alone.
func (ai *AI) Close() { ai.pool.Close() }

// Agents returns the agent table.
func (ai *AI) Agents() *Table { return &ai.table }

// Grid returns the level's map.
func (ai *AI) Grid() *nav.Grid { return ai.config.Grid }

// Radius returns the radius of an agent's body, with the default filled in.
func (ai *AI) Radius(e Entity) (radius float64) {
	if ai.table.Alive(e) {
		radius, _ = size(ai.table.rows[e.Slot()].Agent, ai.config.Grid.TileSize())
	}
	return radius
}

// Frame returns how many frames have run. Paused ones do not count.
func (ai *AI) Frame() int { return ai.frame }

// Now returns the game time in seconds.
func (ai *AI) Now() float64 { return ai.seconds }

const maxScale = 1000

// SetTimeScale multiplies the game time in each later frame: 0.5 is slow motion and 0 is a pause.
// It panics unless the scale is 0 to 1,000. To go faster with no loss of detail, use [AI.Steps].
// Like the Config, the scale is the game's setting and no part of a snapshot.
func (ai *AI) SetTimeScale(scale float64) {
	if !(scale >= 0 && scale <= maxScale) {
		panic(fmt.Sprintf("noumiso: the time scale must be 0 to 1000, not %v", scale))
	}
	ai.scale = scale
}

// enter guards against the game's nodes starting a frame or a snapshot. Pair it with a deferred exit.
func (ai *AI) enter(what string) {
	if ai.busy {
		panic("noumiso: " + what + " was called from inside a frame")
	}
	ai.busy = true
}

// each runs a loop over the table's slots on the workers.
func (ai *AI) each(body func(worker, lo, hi int)) { ai.pool.For(len(ai.table.ids), grain, body) }
