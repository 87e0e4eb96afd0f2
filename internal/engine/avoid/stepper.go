package avoid

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

// Agent is nav/crowd's, which documents it.
type Agent struct {
	Position, Velocity Vec
	Want               Vec
	Radius             float32
	Speed              float32
	Acceleration       float32
	Layers             uint16
	Class              nav.Class
	Priority           int8
	Passive            bool
	Queueing           bool
	Memory             Memory
}

// Stepper moves a list of agents, for a game that has no agent table. It keeps the columns and the index for them.
type Stepper struct {
	*Crowd
	grid     *nav.Grid
	index    spatial.Index
	position []geom.Vec
	size     []spatial.Size
	motion   []Motion
	turn     []uint8
	stride   [1]float32

	agents     []Agent
	load, move func(worker, lo, hi int)
	standsFirm func(slot, other int) bool
}

// NewStepper returns a stepper for a grid. With nil workers, it runs on the caller alone.
func NewStepper(grid *nav.Grid, workers spatial.Workers) *Stepper {
	if grid == nil {
		panic("crowd.New: the grid is nil")
	}
	if workers == nil {
		workers = spatial.Alone{}
	}
	s := &Stepper{Crowd: New(grid, workers), grid: grid}
	s.load, s.move, s.standsFirm = s.loadAgents, s.moveAgents, s.isFirm
	return s
}

const stepperGrain = 1024

// Step is nav/crowd's.
func (s *Stepper) Step(agents []Agent, dt float32) {
	if !(dt > 0) || len(agents) == 0 {
		return
	}
	substeps, each := Substeps(dt)
	for range substeps {
		s.Choose(s.prepare(agents, each))
		s.workers.For(len(agents), stepperGrain, s.move)
	}
	s.agents = nil
}

func (s *Stepper) prepare(agents []Agent, dt float32) Step {
	n := len(agents)
	s.agents, s.stride[0] = agents, dt
	s.position, s.size = reuse.Resized(s.position, n), reuse.Resized(s.size, n)
	s.motion, s.turn = reuse.Resized(s.motion, n), reuse.Resized(s.turn, n)
	s.workers.For(n, stepperGrain, s.load)
	width, height := s.grid.Size()
	s.index.Build(spatial.Columns{Position: s.position, Size: s.size, PerUnit: 1, Width: width, Height: height, OpenOutside: s.grid.Layout().OpenOutside}, s.workers)
	return Step{
		Index: &s.index, Motion: s.motion, Turn: s.turn, Strides: s.stride[:], absolute: true,
		StandsFirm: s.standsFirm, ClearsWay: func(_, _ int) bool { return true }, Bystander: func(_, _ int) bool { return true },
		CutOff: func(int, nav.Tile) bool { return false },
	}
}

func (s *Stepper) isFirm(slot, other int) bool {
	m, o := &s.motion[slot], &s.motion[other]
	return s.turn[slot] == Passes || !(m.Speed > 0) || m.Move.limit(1).isZero() && m.Outweighs(o.Radius, o.Priority)
}

func (s *Stepper) loadAgents(_, lo, hi int) {
	agents := s.agents[lo:hi]
	n := len(agents)
	position, size, turn, motion := s.position[lo:][:n], s.size[lo:][:n], s.turn[lo:][:n], s.motion[lo:][:n]
	for i := range agents {
		a, m := &agents[i], &motion[i]
		position[i], size[i], turn[i] = Widen(a.Position), spatial.SizeOf(a.Radius), uint8(Passes+count(!a.Passive))
		m.Velocity, m.Move, m.Memory = a.Velocity, a.Want, a.Memory
		m.Radius, m.Speed, m.Acceleration = a.Radius, a.Speed, a.Acceleration
		m.Layers, m.Class, m.Priority = a.Layers, a.Class, a.Priority
	}
}

func (s *Stepper) moveAgents(_, lo, hi int) {
	agents, dt := s.agents[lo:hi], s.stride[0]
	motion := s.motion[lo:][:len(agents)]
	for i := range agents {
		switch a, m := &agents[i], &motion[i]; {
		case a.Passive:
		case s.index.Has(lo + i):
			a.Position = a.Position.add(m.Velocity.scale(dt))
			a.Velocity, a.Queueing, a.Memory = m.Velocity, m.Queueing(), m.Memory
		default:
			a.Velocity, a.Queueing, a.Memory = Vec{}, false, Memory{}
		}
	}
}
