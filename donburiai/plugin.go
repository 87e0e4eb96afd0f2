package donburiai

import (
	"unsafe"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// Plugin joins one AI to one donburi world.
type Plugin struct {
	world donburi.World
	ai    *noumiso.AI
	table *systems.Table

	positions  []*position // the transform comes last
	facings    []facing
	velocities []velocity
	bindings   []binding
	mirrors    []*Mirror
	published  publication

	records   []record         // by the id in a donburi.Entity
	entities  []donburi.Entity // by slot
	lives     []life           // by id
	births    int
	wanted    []donburi.Entity // by id: those that a restore keeps
	reviving  noumiso.Entity   // the saved agent whose entity is being created
	groups    []group
	seen      int // how many of the world's archetypes have been sorted into groups
	changed   []change
	scanned   *group
	owners    components.Owners
	spawner   spawner
	selection []noumiso.Entity // for Send
	addresses [batch]unsafe.Pointer

	scan, advance func(worker, lo, hi int) // scanRows and advanceRows, made once

	paused bool    // as of the frame's first system
	scale  float64 // the ECS's, as last seen
}

// Option changes how a [Plugin] reads and writes the game's entities.
type Option func(*Plugin)

// New makes the world the AI's host, and takes in the agents that it has already. Each world needs an AI of its
// own, but all can share their Definitions. It schedules nothing: see [Plugin.Update] and [Plugin.System].
func New(world donburi.World, ai *noumiso.AI, options ...Option) *Plugin {
	p := &Plugin{world: world, ai: ai, table: ai.Agents(), scale: 1}
	for _, apply := range options {
		apply(p)
	}
	p.positions = append(p.positions, transformPosition())
	p.scan, p.advance = p.scanRows, p.advanceRows
	ai.Attach(host{p})
	host{p}.SyncIn(p.table)
	world.OnCreate(p.created)
	world.OnRemove(p.removed)
	return p
}

// Install is [New], and adds a system that runs a whole frame. The frame follows the ECS's pause and time scale.
func Install(e *ecs.ECS, ai *noumiso.AI, options ...Option) *Plugin {
	p := New(e.World, ai, options...)
	e.AddSystem(func(e *ecs.ECS) {
		p.keepTime(e)
		if !p.paused {
			p.Update(e.World)
		}
	})
	return p
}

// Update runs one frame, for a game without an ecs.ECS. To pause it or slow it down, use the AI's SetTimeScale.
func (p *Plugin) Update(world donburi.World) {
	p.expect(world)
	p.Steps(1)
}

// Steps runs several frames at once, to catch up or to fast-forward.
func (p *Plugin) Steps(n int) {
	if n > 0 {
		p.ai.Steps(n)
		p.publish()
	}
}

// System returns one part of a frame, to add among the game's own systems or to wrap.
// A frame starts with systems.SyncIn, which reads the ECS's pause and time scale; systems.Schedule gives the order.
func (p *Plugin) System(s systems.System) ecs.System {
	return func(e *ecs.ECS) {
		p.expect(e.World)
		if s == systems.SyncIn {
			p.keepTime(e)
		}
		if p.paused {
			return
		}
		if p.ai.Run(s); s == systems.SyncOut {
			p.publish()
		}
	}
}

// keepTime takes the pause and the scale, but never ecs.Time's delta, which comes from the wall clock.
func (p *Plugin) keepTime(e *ecs.ECS) {
	p.paused = e.IsPaused()
	if p.paused {
		p.ai.Idle()
	}
	scale := min(e.Time.TimeScale(), 1000)
	if !(scale > 0) {
		scale = 0
	}
	if scale != p.scale { // otherwise a scale that the game has set on the AI stands
		p.scale = scale
		p.ai.SetTimeScale(scale)
	}
}

func (p *Plugin) expect(world donburi.World) {
	if world.Id() != p.world.Id() {
		panic("donburiai: a Plugin serves one world; for a new level make a new AI and a new Plugin")
	}
}

// AI returns the AI that the plugin was made with.
func (p *Plugin) AI() *noumiso.AI { return p.ai }

// Entity returns an entry's handle, as keys hold it, or zero if it is no agent. It works inside OnRemove too.
// An entity that was given its first component by AddComponent becomes an agent in the next frame.
func (p *Plugin) Entity(entry *donburi.Entry) noumiso.Entity {
	if entry == nil || entry.World.Id() != p.world.Id() {
		return 0
	}
	if r := p.record(entry.Entity()); r != nil {
		return r.agent
	}
	if id := int(entry.Id()); id < len(p.lives) && p.lives[id].entity == entry.Entity() && entry.Valid() {
		return p.lives[id].handle
	}
	return 0
}

// Entry returns an agent's entry, or false if it is gone.
func (p *Plugin) Entry(e noumiso.Entity) (*donburi.Entry, bool) {
	if !p.table.Alive(e) {
		return nil, false
	}
	return p.world.Entry(p.entities[e.Slot()]), true
}

// Facing returns the angle along which an agent looks.
func (p *Plugin) Facing(entry *donburi.Entry) gmath.Rad {
	return gmath.Rad(p.table.Facing(p.Entity(entry)).Angle())
}

// Velocity returns how fast an agent is moving, per second. What it would like to do is its Intent's Velocity.
func (p *Plugin) Velocity(entry *donburi.Entry) gmath.Vec {
	return gmath.Vec(p.table.Velocity(p.Entity(entry)))
}

// MakeNoise makes a noise that carries so far, to be heard in the next frame. The source may be nil.
func (p *Plugin) MakeNoise(at gmath.Vec, radius float64, source *donburi.Entry) {
	p.ai.MakeNoise(sensors.Noise{Position: noumiso.Vec(at), Radius: radius, Source: p.Entity(source)})
}
