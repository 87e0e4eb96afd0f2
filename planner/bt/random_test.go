package bt_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// lab is a world with the nodes of random trees.
type lab struct {
	*world
	keys map[string]blackboard.Key[int]
	held int // activations of Holder that have not ended
}

func newLab(t *testing.T) *lab {
	l := &lab{world: newWorld(t), keys: map[string]blackboard.Key[int]{}}
	for _, name := range []string{"n", "m", "k"} {
		key := declare[int](l.world, name)
		l.keys[name] = key
		l.Condition("Polled"+name, func(*bt.Ports) func(*agent) bool {
			return func(a *agent) bool { return key.Get(a.Board)%3 != 0 }
		}, bt.Polled(0.2))
	}
	l.Condition("Test", func(p *bt.Ports) func(*agent) bool {
		key := bt.Key[int](p, "key", "")
		return func(a *agent) bool { return key.Get(a.Board)%3 != 0 }
	})
	l.Service("Bump", func(p *bt.Ports) func(*agent) {
		name, key := p.Text("name", bt.Required, ""), bt.Key[int](p, "key", "")
		return func(a *agent) { a.note(name, "V"); key.Set(a.Board, key.Get(a.Board)+1) }
	})
	l.Task("Plain", func(a *agent) bt.Status {
		letter := a.step("plain", "RzSRFz")
		if a.note("plain", string(letter)); letter == 'z' {
			a.Sleep(0.3)
			return bt.Running
		}
		return status(letter)
	})
	hidden.Of(l.Library).StandIn(bt.Kind{Name: "Pass", Role: bt.RoleDecorator})
	bt.DefineTask(l.Library, "Holder", l.holder)
	return l
}

// holder checks that nothing else touches its memory.
func (l *lab) holder(p *bt.Ports) bt.Task[*agent, [2]uint64] {
	name := p.Text("name", bt.Required, "")
	mark := [2]uint64{uint64(blackboard.NameOf(name)), 7}
	check := func(got, want [2]uint64) {
		if got != want {
			l.t.Fatalf("%s has the memory %x, want %x", name, got, want)
		}
	}
	return bt.Task[*agent, [2]uint64]{
		Start: func(_ *agent, m *[2]uint64) bt.Status {
			check(*m, [2]uint64{})
			*m, l.held = mark, l.held+1
			return bt.Running
		},
		Tick:   func(a *agent, m *[2]uint64) bt.Status { check(*m, mark); return status(a.step(name, "RRSRF")) },
		Finish: func(_ *agent, m *[2]uint64, _ bt.Status) { check(*m, mark); l.held-- },
		Abort:  func(_ *agent, m *[2]uint64) { check(*m, mark); l.held-- },
	}
}

// sleeper is an agent that is visited only when it asks to be.
type sleeper struct {
	*agent
	list    boards.WakeList
	serveAt bt.Time
	slept   int
}

func (l *lab) sleeper(t *bt.Tree) *sleeper {
	s := &sleeper{agent: l.spawn(t), list: boards.WakeList{At: []bt.Time{0}, Writes: []uint32{0}}}
	boards.Link(&s.board, (*boards.Schema)(&l.schema), &s.list, 0)
	return s
}

func (s *sleeper) frame() bt.Status {
	if s.serveAt <= s.Now {
		s.Serve(&s.cursor)
		s.serveAt = s.ServeAt
	}
	if s.list.At[0] > s.Now {
		s.slept++
	} else {
		s.Tick(&s.cursor)
		s.list.At[0], s.serveAt = s.WakeAt, min(s.serveAt, s.ServeAt)
	}
	return s.cursor.Status()
}

// disturb does to an agent what the game might.
func (l *lab) disturb(a *agent, what string) {
	switch key, isKey := l.keys[what]; {
	case isKey:
		key.Set(&a.board, key.Get(&a.board)+1)
	case what == "alarm":
		l.alarm.Raise(&a.board)
	case what == "signal":
		a.cursor.Signal()
	}
}

const disturbances = "n m k alarm signal - - - - - - - - - -"

func TestRandomTreesMatchTheReference(t *testing.T) {
	l, slept, aborts := newLab(t), 0, 0
	seeds := effort.Pick(450, 1500)
	for seed := range uint64(seeds) {
		g := planter{Rand: rand.New(rand.NewPCG(seed, 1))}
		root := g.plant(2+int(seed%6), false)
		s := l.sleeper(l.tree("main", root.describe()))
		r := &reference{agent: agent{calls: map[string]int{}, random: 1}, root: root, values: map[string]int{}}
		for frame := range 40 {
			what := g.pick(disturbances)
			if l.disturb(s.agent, what); what == "signal" {
				s.list.At[0] = 0
			}
			r.change(what)
			got, want := fmt.Sprint(s.frame(), " ", s.takeLog()), fmt.Sprint(r.frame(), " ", r.takeLog())
			if got != want {
				t.Fatalf("seed %d, frame %d: got %q, want %q", seed, frame, got, want)
			}
			s.Now, r.Now = s.Now+100, r.Now+100
		}
		slept, aborts = slept+s.slept, aborts+s.Aborts
	}
	if slept < 5000*seeds/1500 || aborts < 200*seeds/1500 {
		t.Errorf("the trees slept for only %d frames, and had only %d aborts", slept, aborts)
	}
}

func (a *agent) code(c *wire.Coder, trees []*bt.Tree) {
	boards.Code(&a.board, c)
	codeCursor(&a.cursor, c, trees)
	wire.Int(c, &a.random)
	wire.Int(c, &a.Now)
}

// restored returns a new agent with the saved state of a.
func (w *world) restored(a *agent) *agent {
	w.t.Helper()
	out := wire.Writer(nil)
	a.code(&out, w.Trees())
	in, twin := wire.Reader(out.Bytes()), w.spawn(nil)
	if twin.code(&in, w.Trees()); in.Err() != nil {
		w.t.Fatal(in.Err())
	}
	twin.calls = a.calls
	return twin
}

// One agent sleeps. The other is ticked on every frame, and then saved and restored.
func TestSleepingAndSavingChangeNothing(t *testing.T) {
	for seed := range effort.Pick[uint64](100, 300) {
		l, g := newLab(t), planter{Rand: rand.New(rand.NewPCG(seed, 2)), wild: true}
		grow := func(name string) *bt.Tree { return l.tree(name, g.plant(2+g.IntN(5), false).describe()) }
		tree, fillings := grow("main"), []*bt.Tree{nil, grow("one"), grow("two")}
		s, a := l.sleeper(tree), l.spawn(tree)
		for frame := range 60 {
			what, filling := g.pick(disturbances+" fill"), fillings[g.IntN(3)]
			if g.IntN(30) == 0 {
				grow(g.pick("main one"))
				s.list.At[0] = 0
			}
			for _, each := range []*agent{s.agent, a} {
				if l.disturb(each, what); what == "signal" || what == "fill" && each.cursor.Fill("hole", filling) == nil {
					s.list.At[0] = 0
				}
			}
			a = l.restored(a)
			a.Serve(&a.cursor)
			got, want := fmt.Sprint(s.frame(), " ", s.takeLog()), fmt.Sprint(a.Tick(&a.cursor), " ", a.takeLog())
			if got != want {
				t.Fatalf("seed %d, frame %d: asleep %q, awake %q", seed, frame, got, want)
			}
			s.Now, a.Now = s.Now+100, a.Now+100
		}
		s.Abort(&s.cursor)
		if a.Abort(&a.cursor); l.held != 0 {
			t.Fatalf("seed %d: %d more tasks started than ended", seed, l.held)
		}
	}
}
