package systems

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
)

const (
	maxWorkers = 1024

	// The default budget.
	unitsPerAgent = 20
	leastUnits    = 50_000
	// The default budget for looks.
	lookUnitsPerAgent = 40
	leastLookUnits    = 100_000
)

// Config sets up an [AI]. Only Grid is required.
type Config struct {
	// Grid is the level's map. The game may edit it, but not from a parallel-safe node.
	Grid *nav.Grid
	// Seed starts the agents' random streams.
	Seed uint64
	// Workers is how many goroutines share a frame, the caller included, up to 1,024. Zero means GOMAXPROCS.
	// It changes no result.
	Workers int
	// Turns makes each frame a turn, which lasts 1 in game time. Agents then step from tile to tile, a tile a turn unless
	// their Speed says otherwise, and see as [nav.Grid.InView] does. All that they ask for is answered within the turn.
	Turns bool
	// Step is the game time in a frame, from 0.001 to 1 second. Zero means 1/60, or with Turns 1.
	Step float64
	// Budget is the work units, of about 10 ns each, that searches and queries share in a frame.
	// Zero means 20 for each agent, and at least 50,000.
	Budget int
	// LookBudget is the work units that sight and touch share in a frame. Zero means 40 for each agent, and at least 100,000.
	LookBudget int
	// Safety is what routes do when they make no headway.
	Safety nav.Safety
	// Fields is how routes use flow fields.
	Fields FieldConfig
	// Detail is how much less is done for distant agents.
	Detail DetailConfig
	// FrameTime, unless it is zero, is how long a frame should take. The two budgets are then cut whenever frames take
	// longer, and let grow again. That makes results depend on the machine, so it does not suit lockstep or replays.
	FrameTime time.Duration
	// Occupancy keeps [nav.Grid.Held] up to date from the start, rather than from the first order with a Detour.
	Occupancy bool
}

// complete checks the settings and fills in the defaults.
func (c Config) complete() (Config, error) {
	var faults []error
	if c.Grid == nil {
		faults = append(faults, errors.New("Config.Grid is nil: make one with nav.NewGrid or mapfile.Load"))
	} else if width, _ := c.Grid.Size(); width == 0 {
		faults = append(faults, errors.New("Config.Grid has no tiles: make one with nav.NewGrid or mapfile.Load"))
	}
	if c.Workers < 0 || c.Workers > maxWorkers {
		faults = append(faults, fmt.Errorf("Config.Workers is %d: it must be 1 to %d, or 0 for all cores", c.Workers, maxWorkers))
	}
	if c.Step != 0 && !(c.Step >= 0.001 && c.Step <= 1) {
		faults = append(faults, fmt.Errorf("Config.Step is %v: it must be 0.001 to 1 second, or 0 for 1/60", c.Step))
	}
	if c.Turns {
		if c.Step != 0 && c.Step != 1 || c.LookBudget != 0 || c.FrameTime != 0 {
			faults = append(faults, errors.New("Config.Turns allows no Step, LookBudget or FrameTime: a turn lasts 1, and all its work is done"))
		}
		c.Step = 1
	}
	if c.Budget < 0 {
		faults = append(faults, fmt.Errorf("Config.Budget is %d: it must be positive, or 0 for the default", c.Budget))
	}
	if s := c.Safety; !(s.Patience >= 0) || s.Tries < 0 || s.Tries > route.MaxTries {
		faults = append(faults, fmt.Errorf("Config.Safety is %+v: Patience must be positive and Tries 1 to %d, or 0 for the defaults", s, route.MaxTries))
	}
	if c.LookBudget < 0 {
		faults = append(faults, fmt.Errorf("Config.LookBudget is %d: it must be positive, or 0 for the default", c.LookBudget))
	}
	if c.Fields.Memory < 0 {
		faults = append(faults, fmt.Errorf("Config.Fields.Memory is %d: it must be positive, or 0 for the default", c.Fields.Memory))
	}
	if c.FrameTime < 0 {
		faults = append(faults, fmt.Errorf("Config.FrameTime is %v: it must be positive, or 0 for fixed budgets", c.FrameTime))
	}
	if c.Grid != nil {
		var err error
		c.Detail, err = c.Detail.complete(cmp.Or(c.Grid.TileSize(), 1))
		faults = append(faults, err)
	}
	if c.Workers == 0 {
		c.Workers = runtime.GOMAXPROCS(0)
	}
	if c.Step == 0 {
		c.Step = 1. / 60
	}
	return c, errors.Join(faults...)
}

func (c Config) units(agents int) int {
	if c.Budget > 0 {
		return c.Budget
	}
	return max(leastUnits, unitsPerAgent*agents)
}

func (c Config) lookUnits(agents int) int {
	if c.Turns {
		return math.MaxInt
	}
	return cmp.Or(c.LookBudget, max(leastLookUnits, lookUnitsPerAgent*agents))
}

// FieldConfig is how routes use flow fields.
type FieldConfig struct {
	// Memory is the cap on all fields together, in bytes. Zero means 64 MiB. A field takes 8 bytes for each tile
	// that it has reached.
	Memory int
	// Sharers is how many must ask for a path to one goal, with no lull of 120 frames, to be given a field.
	// Zero means 16, or one for each 4 tiles of the distance if that is more. Less than zero means never.
	Sharers int
}
