package blackboard_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// level has two teams, of the even and the odd boards.
type level struct {
	*keys
	boards []*blackboard.Board
	stores []*boards.Shared // the teams', then the world's
}

func newLevel() *level {
	l := &level{keys: newKeys()}
	for i, key := range l.ints {
		key.SharedBy(blackboard.Scope(i % 3))
	}
	l.far.SharedBy(blackboard.Team)
	for range 4 {
		l.boards = append(l.boards, l.linked())
	}
	for _, scope := range []blackboard.Scope{blackboard.Team, blackboard.Team, blackboard.World} {
		l.stores = append(l.stores, boards.NewShared((*boards.Schema)(&l.Schema), scope))
	}
	return l
}

func (l *level) exchange() {
	for i, b := range l.boards {
		if l.list.Dirty[i] {
			l.stores[i%2].Collect(b)
			l.stores[2].Collect(b)
			l.list.Dirty[i] = false
		}
	}
	for s, store := range l.stores {
		for i, b := range l.boards {
			if store.Changed() && (s == 2 || s == i%2) {
				store.Publish(b)
			}
		}
		store.Settle()
	}
}

func TestTheLastWriteInAgentOrderWins(t *testing.T) {
	l, random := newLevel(), rand.New(rand.NewPCG(3, 4))
	var want [4][30]int
	for round := range 300 {
		for i, b := range l.boards {
			for range random.IntN(3) {
				key, v := random.IntN(30), 0
				if random.IntN(4) == 0 && l.ints[key].IsSet(b) {
					l.ints[key].Clear(b)
				} else {
					v = random.Int()
					l.ints[key].Set(b, v)
				}
				for other := range want {
					if other == i || key%3 == 1 && other%2 == i%2 || key%3 == 2 {
						want[other][key] = v
					}
				}
			}
		}
		l.exchange()
		for i, b := range l.boards {
			for key := range l.ints {
				if got := l.ints[key].Get(b); got != want[i][key] || l.list.Dirty[i] {
					t.Fatalf("round %d: board %d has %d in key %d, want %d; dirty %v", round, i, got, key, want[i][key], l.list.Dirty[i])
				}
			}
		}
	}
}

func TestTheGamesWriteWakesOnlyWatchingMembers(t *testing.T) {
	l := newLevel()
	for i, b := range l.boards[:3] {
		boards.Watch(b, boards.Slot(l.far.Slot).Mask())
		l.list.At[i] = clock.Never
	}
	l.far.Set(l.stores[0].Board(), points(1, 2))
	l.exchange()
	if !slices.Equal(l.list.At[:3], []clock.Time{0, clock.Never, 0}) || l.far.Len(l.boards[2]) != 2 || l.stores[0].Changed() {
		t.Errorf("the wake times are %v", l.list.At)
	}
	if n := testing.AllocsPerRun(10, func() {
		l.ints[2].Set(l.boards[0], l.ints[2].Get(l.boards[1])+1)
		l.exchange()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestPublishingSparesAnUncollectedWrite(t *testing.T) {
	l := newLevel()
	l.ints[2].Set(l.boards[0], 1)
	l.ints[2].Set(l.stores[2].Board(), 2)
	l.stores[2].Publish(l.boards[0])
	if l.exchange(); l.ints[2].Get(l.boards[3]) != 1 {
		t.Error("the write was lost")
	}
}

func TestANewcomerBringsItsWritesAndGetsTheRest(t *testing.T) {
	l := newLevel()
	l.ints[1].Set(l.boards[0], 5)
	l.exchange()
	var b blackboard.Board
	l.ints[28].Set(&b, 6)
	if boards.Link(&b, (*boards.Schema)(&l.Schema), &l.list, 4); !l.list.Dirty[4] {
		t.Error("a write before linking was not flagged")
	}
	l.stores[0].Collect(&b)
	l.stores[0].Join(&b)
	if l.exchange(); l.ints[1].Get(&b) != 5 || l.ints[28].Get(l.boards[2]) != 6 {
		t.Error("a value was lost")
	}
	if l.stores[1].Join(&b); l.ints[1].IsSet(&b) {
		t.Error("it kept its old team's value")
	}
}

func TestPendingWritesSurviveASave(t *testing.T) {
	before, after := newLevel(), newLevel()
	before.ints[29].Set(before.boards[1], 7)
	before.far.Set(before.stores[0].Board(), points(4))
	code := func(l *level, c *wire.Coder) {
		boards.Code(l.boards[1], c)
		boards.Code(l.stores[0].Board(), c)
	}
	out := wire.Writer(nil)
	code(before, &out)
	in := wire.Reader(out.Bytes())
	code(after, &in)
	if after.exchange(); in.Err() != nil || after.ints[29].Get(after.boards[0]) != 7 || after.far.Len(after.boards[2]) != 1 {
		t.Errorf("a write was lost; error %v", in.Err())
	}
}
