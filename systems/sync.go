package systems

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/saving"
	"github.com/noumiso/noumiso/systems/internal/table"
)

func (ai *AI) syncIn() {
	t := ai.t
	if !t.Extra {
		ai.events = ai.events[:0]
	}
	t.Open = false
	ai.saving.CheckGrid()
	ai.settle()
	scale := ai.consult()
	ai.saving.TakeInput(scale)
	dt := float64(ai.config.Step * scale)
	t.Open, ai.running = true, dt > 0
	if ai.running {
		ai.upkeep.Begin(dt)
		units, _ := ai.budgets()
		t.Scheduler.Begin(units)
	}
	ai.turns.Begin(ai.running)
}

func (ai *AI) syncOut() {
	ai.t.Open, ai.t.Moved = false, false
	if ai.host != nil {
		ai.host.SyncOut(&ai.agents)
	}
}

// settle brings the table up to date with the game. It changes nothing that the next sync would not.
func (ai *AI) settle() {
	ai.syncHost()
	ai.absorb()
}

func (ai *AI) syncHost() {
	if ai.host != nil && !ai.t.Open {
		ai.host.SyncIn(&ai.agents)
	}
}

// absorb acts on all that the game has changed.
func (ai *AI) absorb() {
	ai.upkeep.Absorb()
	ai.squads.TakeSent()
	ai.trees.NoticeReloads()
	ai.saving.WakeKeys()
	ai.noticeEdits()
	ai.flush()
	ai.t.Share()
	if ai.t.Moved && !ai.t.Open {
		ai.syncOut() // or the host's next SyncIn would undo the warp
	}
}

func (ai *AI) noticeEdits() {
	ai.t.Refresh()
	if since, edited := ai.routes.NoticeEdits(); edited {
		ai.steering.NoticeEdits(since)
	}
	ai.platforming.NoticeEdits()
}

// game is an AI as its saving sees it.
type game struct{ ai *AI }

func (g game) Settle()                              { g.ai.settle() }
func (g game) SyncHost()                            { g.ai.syncHost() }
func (g game) Relink(e Entity)                      { g.ai.upkeep.Relink(e) }
func (g game) Release(slot int)                     { g.ai.upkeep.Release(slot) }
func (g game) LeaveWalls(before *nav.Grid) []Entity { return g.ai.routes.LeaveWalls(before) }
func (g game) Jobs() int                            { return len(g.ai.jobs.All) }

// Undo calls no abort hook, since the tasks of those who have left or changed belong to a future that is being undone.
func (g game) Undo() {
	g.ai.trees.Undoing = true
	g.ai.absorb()
	g.ai.trees.Undoing = false
}

func (g game) Restored() {
	ai := g.ai
	ai.running, ai.events = ai.t.Delta > 0 && ai.scale > 0, ai.events[:0]
	if ai.host != nil {
		ai.host.SyncOut(&ai.agents)
	}
}

func (g game) Double(grid *nav.Grid) *saving.System {
	config := g.ai.config
	config.Grid, config.Workers = grid, 1
	double := assemble(g.ai.t.Vocabulary, config)
	double.t.Warnings.Muted = true
	for _, job := range g.ai.jobs.All {
		double.jobs.Employ(job)
	}
	return double.saving
}

func bare(v *table.Vocabulary, grid *nav.Grid) (*saving.System, error) {
	config, err := Config{Grid: grid, Workers: 1}.complete()
	if err != nil {
		return nil, err
	}
	return assemble(v, config).saving, nil
}
