package bt_test

import (
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso/internal/wake"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// crowd runs one tree for many agents, as an agent table does.
type crowd struct {
	bt.Runner[*crowd]
	tree    *bt.Tree
	boards  []blackboard.Board
	cursors []bt.Cursor
	streams []bt.Rand
	wake    wake.List
	steps   int
}

type style int

const (
	polling style = iota
	resuming
	observing
)

// newCrowd compiles a guard's tree, whose conditions are all false, so that it walks.
func newCrowd(s style, agents int) *crowd {
	var schema blackboard.Schema
	l := bt.NewLibrary[*crowd](&schema)
	flag := func(name string) bt.Node {
		key := must(blackboard.Declare[bool](&schema, name))
		return l.Condition(name, func(*bt.Ports) func(*crowd) bool {
			return func(c *crowd) bool { return key.Get(c.Board) }
		}, bt.Reads(key))
	}
	task := func(name string, s bt.Status) bt.Node {
		return l.Task(name, func(c *crowd) bt.Status { c.steps++; return s })
	}
	sequence, selector, walk := bt.Sequence, bt.Selector, task("walk", bt.Running)
	branch := sequence
	switch s {
	case polling:
		sequence, selector, branch = bt.ReactiveSequence, bt.ReactiveSelector, bt.ReactiveSequence
	case observing:
		walk = bt.Wait(1e6)
		branch = func(nodes ...bt.Node) bt.Node { return nodes[0].Aborts(bt.Both).Then(nodes[1:]...) }
	}
	c := &crowd{
		boards: make([]blackboard.Board, agents), cursors: make([]bt.Cursor, agents), streams: make([]bt.Rand, agents),
		wake: wake.List{At: make([]bt.Time, agents), Writes: make([]uint32, agents)},
	}
	c.Agent, c.tree = c, must(l.Compile("guard", selector(
		branch(flag("lowHealth"), flag("hasThreat"), task("findCover", bt.Success), task("flee", bt.Running)),
		branch(flag("seesEnemy"), selector(sequence(flag("inRange"), task("attack", bt.Running)), task("chase", bt.Running))),
		branch(flag("heardNoise"), task("goToNoise", bt.Running), task("lookAround", bt.Success)),
		branch(flag("tired"), task("rest", bt.Running)),
		sequence(bt.Inverter(flag("offDuty")), task("pickWaypoint", bt.Success), walk),
	)))
	for i := range agents {
		c.boards[i].Link(&schema, &c.wake, i)
		c.cursors[i].Reset(c.tree)
	}
	c.frame()
	return c
}

func (c *crowd) frame() {
	c.Now += 16
	for i, at := range c.wake.At {
		if at <= c.Now {
			c.Board, c.Rand = &c.boards[i], &c.streams[i]
			c.Tick(&c.cursors[i])
			c.wake.At[i] = c.WakeAt
		}
	}
}

func (c *crowd) bytesPerAgent() int { return int(unsafe.Sizeof(bt.Cursor{})) + 8*bt.Words(c.tree) }

func BenchmarkTree(b *testing.B) {
	const agents = 10_000
	for s, name := range []string{"full", "running", "asleep"} {
		b.Run(name, func(b *testing.B) {
			c := newCrowd(style(s), agents)
			for b.Loop() {
				c.frame()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/agents, "ns/agent")
			b.ReportMetric(float64(c.bytesPerAgent()), "bytes/agent")
		})
	}
}

func TestTheBenchmarksDoTheirWorkInLittleMemory(t *testing.T) {
	for s, steps := range []int{2, 1, 0} {
		c := newCrowd(style(s), 10)
		c.steps = 0
		if c.frame(); c.steps != 10*steps || c.cursors[0].Status() != bt.Running {
			t.Errorf("style %d: %d steps and status %v", s, c.steps, c.cursors[0].Status())
		}
		if c.bytesPerAgent() > 128 {
			t.Errorf("style %d takes %d bytes an agent", s, c.bytesPerAgent())
		}
	}
}
