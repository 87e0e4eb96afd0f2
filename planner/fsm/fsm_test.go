package fsm_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/fsm"
)

type agent struct {
	fsm.Cursor
	flags uint
	log   []string
}

type (
	state      = fsm.State[*agent]
	transition = fsm.Transition[*agent]
)

func note(what string) func(*agent) { return func(a *agent) { a.log = append(a.log, what) } }

func flag(i int) func(*agent) bool { return func(a *agent) bool { return a.flags>>i&1 != 0 } }

func logged(id fsm.ID, transitions []transition, inner ...state) state {
	return state{
		ID: id, Transitions: transitions, States: inner,
		Enter: note(fmt.Sprint("+", id)), Exit: note(fmt.Sprint("-", id)),
	}
}

func compile(t *testing.T, root state) *fsm.Machine[*agent] {
	t.Helper()
	m, err := fsm.New(root)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (a *agent) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(a.log, " "); got != want {
		t.Errorf("log = %q, want %q", got, want)
	}
	a.log = nil
}

func TestAMoveLeavesAndEntersOnlyWhatItMust(t *testing.T) {
	for name, c := range map[string]struct {
		from, to fsm.ID
		want     string
	}{
		"to a sibling":       {3, 4, "-3 do +4"},
		"to a cousin":        {3, 6, "-3 -2 -1 do +5 +6"},
		"to itself":          {2, 2, "-3 -2 do +2 +3"},
		"to a state outside": {3, 1, "-3 -2 -1 do +1 +2 +3"},
		"to a state inside":  {1, 4, "-3 -2 do +2 +4"},
		"from any state":     {0, 5, "-3 -2 -1 do +5 +6"},
	} {
		t.Run(name, func(t *testing.T) {
			out := map[fsm.ID][]transition{c.from: {{To: c.to, On: 1, Do: note("do")}}}
			m, a := compile(t, logged(0, out[0],
				logged(1, out[1], logged(2, out[2], logged(3, out[3]), logged(4, nil))),
				logged(5, nil, logged(6, nil)),
			)), &agent{}
			m.Update(&a.Cursor, a, 0)
			a.expect(t, "+0 +1 +2 +3")
			a.Raise(1)
			m.Update(&a.Cursor, a, 0)
			a.expect(t, c.want)
		})
	}
}

func TestTwoGuardsFromAnyStateDoNotFlicker(t *testing.T) {
	m, a := compile(t, logged(0, []transition{{To: 2, If: flag(0)}, {To: 5, If: flag(1)}},
		logged(1, nil),
		logged(2, []transition{{To: 1}}, logged(3, []transition{{To: 4, After: 2}}), logged(4, nil)),
		logged(5, nil),
	)), &agent{flags: 0b11}
	for second := range 5 {
		m.Update(&a.Cursor, a, float64(second))
	}
	a.expect(t, "+0 +1 -1 +2 +3 -3 +4")
	a.flags = 0b10
	m.Update(&a.Cursor, a, 5)
	m.Update(&a.Cursor, a, 6)
	a.expect(t, "-4 -2 +5")
}

func TestEventsWaitOnlyWhileTheMachineMoves(t *testing.T) {
	m, a := compile(t, logged(0, nil,
		logged(1, []transition{{To: 2, On: 1}}),
		logged(2, []transition{{To: 3, On: fsm.MaxEvents}}),
		logged(3, nil),
	)), &agent{}
	a.Raise(fsm.MaxEvents)
	m.Update(&a.Cursor, a, 0)
	a.Raise(1)
	m.Update(&a.Cursor, a, 0)
	if m.Update(&a.Cursor, a, 0) || a.State() != 2 {
		t.Errorf("an event that found no taker was kept: now in %d", a.State())
	}
	m.Go(&a.Cursor, a, 1, 0)
	a.Raise(fsm.MaxEvents)
	a.Raise(1)
	m.Update(&a.Cursor, a, 0)
	if m.Update(&a.Cursor, a, 0); a.State() != 3 {
		t.Errorf("the second of two events was lost: now in %d", a.State())
	}
}

func TestTimersCountFromTheirOwnStatesEntry(t *testing.T) {
	m, a := compile(t, logged(0, nil,
		logged(1, []transition{{To: 4, After: 1}}, logged(2, []transition{{To: 3, After: 0.25}}), logged(3, nil)),
		logged(4, nil),
	)), &agent{}
	var moves []int
	for frame := range 100 {
		now := 7 + float64(frame)/60
		if m.Update(&a.Cursor, a, now) {
			moves = append(moves, frame)
		}
		if frame == 30 && (m.Elapsed(&a.Cursor, 1, now) != 0.5 || m.Elapsed(&a.Cursor, 3, now) != 0.25 || m.NextTimer(&a.Cursor, now) != 8) {
			t.Errorf("wrong times in %+v", a.Cursor)
		}
	}
	if !slices.Equal(moves, []int{15, 60}) || !math.IsInf(m.NextTimer(&a.Cursor, 9), 1) {
		t.Errorf("moved in frames %v, want 15 and 60, with no timer left", moves)
	}
}

func TestMistakesAreAllListed(t *testing.T) {
	deep := state{ID: 20, Name: "abyss"}
	for id := range fsm.ID(fsm.MaxDepth) {
		deep = state{ID: 10 + id, States: []state{deep}}
	}
	_, err := fsm.New(state{Transitions: []transition{{To: 99}}, States: []state{
		{ID: 1, Transitions: []transition{{To: 1, On: 65}, {To: 1, After: math.NaN()}}},
		{ID: 1, Name: "twin"},
		{Name: "nameless"},
		deep,
	}})
	for _, want := range []string{
		"the root has a transition to 99", "state 1 has a transition on event 65", "after NaN seconds",
		`"twin" has the ID 1, which is taken`, `"nameless" needs an ID`, `"abyss" lies more than 7 levels deep`,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error lacks %q: %v", want, err)
		}
	}
	if _, err := fsm.New(state{}); err == nil {
		t.Error("an empty machine compiled")
	}
}

func TestACursorFromAnotherMachineStartsAfresh(t *testing.T) {
	old, a := compile(t, logged(0, nil, logged(9, nil))), &agent{}
	old.Update(&a.Cursor, a, 0)
	a.log = nil
	compile(t, logged(0, nil, logged(1, nil))).Update(&a.Cursor, a, 1)
	a.expect(t, "+0 +1")
}

func TestUpdateDoesNotAllocate(t *testing.T) {
	m, a := compile(t, state{States: []state{
		{ID: 1, Transitions: []transition{{To: 2}}}, {ID: 2, Transitions: []transition{{To: 1}}},
	}}), &agent{}
	if n := testing.AllocsPerRun(100, func() { m.Update(&a.Cursor, a, 0); m.Go(&a.Cursor, a, 1, 0) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// twin is a machine over path names such as "/0/1/", with a list of active names for a cursor.
type twin struct {
	ids    map[string]fsm.ID
	out    map[string][]transition
	active []string
	since  map[string]int
	raised map[fsm.Event]bool
	log    []string
}

func (w *twin) grow(t *rapid.T, path string) state {
	id := fsm.ID(len(w.ids) + 1)
	w.ids[path] = id
	s := logged(id, nil)
	s.Tick = note(fmt.Sprint("t", id))
	if depth := strings.Count(path, "/"); depth < 5 {
		for i := range rapid.IntRange(max(0, 2-depth), 3).Draw(t, "states") {
			s.States = append(s.States, w.grow(t, fmt.Sprint(path, i, "/")))
		}
	}
	return s
}

func (w *twin) wire(t *rapid.T, s *state, path string) {
	for range rapid.IntRange(0, 3).Draw(t, "transitions") {
		s.Transitions = append(s.Transitions, transition{
			To: fsm.ID(rapid.IntRange(1, len(w.ids)).Draw(t, "to")), If: flag(rapid.IntRange(0, 3).Draw(t, "if")),
			On: fsm.Event(rapid.IntRange(0, 2).Draw(t, "on")), After: float64(rapid.IntRange(0, 3).Draw(t, "after")),
		})
	}
	w.out[path] = s.Transitions
	for i := range s.States {
		w.wire(t, &s.States[i], fmt.Sprint(path, i, "/"))
	}
}

func (w *twin) path(id fsm.ID) string {
	for path, other := range w.ids {
		if other == id {
			return path
		}
	}
	return ""
}

// lasts reports whether a state stays active through a move: it must enclose the source, and strictly the target.
func lasts(s, from, to string) bool {
	return strings.HasPrefix(from, s) && strings.HasPrefix(to, s) && to != s
}

func (w *twin) move(from, to string, now int) {
	for len(w.active) > 0 && !lasts(w.active[len(w.active)-1], from, to) {
		w.log = append(w.log, fmt.Sprint("-", w.ids[w.active[len(w.active)-1]]))
		w.active = w.active[:len(w.active)-1]
	}
	for w.ids[to+"0/"] != 0 {
		to += "0/"
	}
	for end := 1; end <= len(to); end += 2 {
		if s := to[:end]; !slices.Contains(w.active, s) {
			w.active, w.since[s], w.log = append(w.active, s), now, append(w.log, fmt.Sprint("+", w.ids[s]))
		}
	}
}

func (w *twin) update(a *agent, now int) {
	if w.active == nil {
		w.move("", "/", now)
	}
	if !w.transit(a, now) {
		clear(w.raised)
	}
	for _, s := range w.active {
		w.log = append(w.log, fmt.Sprint("t", w.ids[s]))
	}
}

func (w *twin) transit(a *agent, now int) bool {
	var held []string
	for _, from := range w.active {
		for _, t := range w.out[from] {
			to := w.path(t.To)
			blocked := slices.ContainsFunc(held, func(s string) bool { return !lasts(s, from, to) })
			switch {
			case blocked || t.On != 0 && !w.raised[t.On] || float64(now-w.since[from]) < t.After || !t.If(a):
			case t.On == 0 && lasts(from, from, to) && slices.Contains(w.active, to):
				held = append(held, to)
			default:
				delete(w.raised, t.On)
				w.move(from, to, now)
				return true
			}
		}
	}
	return false
}

func TestRandomMachinesMatchTheirTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := &twin{ids: map[string]fsm.ID{}, out: map[string][]transition{}, since: map[string]int{}, raised: map[fsm.Event]bool{}}
		root := w.grow(t, "/")
		w.wire(t, &root, "/")
		m, err := fsm.New(root)
		if err != nil {
			t.Fatal(err)
		}
		a := &agent{}
		for now := range 40 {
			a.flags = rapid.UintRange(0, 15).Draw(t, "flags")
			if e := fsm.Event(rapid.IntRange(0, 2).Draw(t, "event")); e != 0 {
				a.Raise(e)
				w.raised[e] = true
			}
			saved := wire.Writer(nil)
			a.Code(&saved)
			a.Cursor = fsm.Cursor{}
			restored := wire.Reader(saved.Bytes())
			a.Code(&restored)

			m.Update(&a.Cursor, a, float64(now))
			w.update(a, now)
			for path, id := range w.ids {
				if m.In(&a.Cursor, id) != slices.Contains(w.active, path) {
					t.Fatalf("at %d, In(%s) is wrong; active: %v", now, path, w.active)
				}
			}
		}
		m.Stop(&a.Cursor, a)
		for _, s := range slices.Backward(w.active) {
			w.log = append(w.log, fmt.Sprint("-", w.ids[s]))
		}
		if !slices.Equal(a.log, w.log) {
			t.Fatalf("got  %v\nwant %v", a.log, w.log)
		}
	})
}
