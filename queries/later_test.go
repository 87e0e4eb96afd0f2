package queries_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
)

func (r *rig) askLater(root bt.Node) noumiso.Ticket {
	r.t.Helper()
	r.question.Tree = r.tree(root)
	ticket, err := r.AskLater(&r.question)
	r.must(err)
	return ticket
}

func (r *rig) await(ticket noumiso.Ticket) (items []q.Item, frames int, err error) {
	for items, err = r.Answer(ticket); errors.Is(err, q.Pending); items, err = r.Answer(ticket) {
		r.Step()
		frames++
	}
	return slices.Clone(items), frames, err
}

func TestAskLaterEqualsAskThoughRolledBack(t *testing.T) {
	slow := 0
	for seed := range worlds() / 2 {
		plain, d := world(t, seed, noumiso.Config{Workers: 1})
		r, _ := world(t, seed, noumiso.Config{Workers: 1, Budget: 400})
		plain.Step()
		for i := range queriesEach {
			same := *d
			written, _ := same.query(plain)
			want, wantErr := plain.ask(written)
			written, _ = d.query(r)
			ticket := r.askLater(written)
			var saved noumiso.Snapshot
			r.Step()
			r.Save(&saved)
			_, frames, _ := r.await(ticket)
			hash := r.Hash()
			r.must(r.Restore(&saved))
			got, _, err := r.await(ticket)
			if !slices.Equal(got, want) || !errors.Is(err, wantErr) || r.Hash() != hash {
				t.Fatalf("seed %d, query %d: got %v, %v; want %v, %v; same hash: %v", seed, i, got, err, want, wantErr, r.Hash() == hash)
			}
			slow += min(frames, 1)
		}
	}
	if slow < worlds()*queriesEach/8 {
		t.Errorf("only %d took several frames", slow)
	}
}

func TestAskLaterCopiesItsQuestionAndOutlastsAPatch(t *testing.T) {
	old := field(t, noumiso.Config{Workers: 1, Budget: 100})
	old.question.At = middle
	old.mark.Set(&old.question.Blackboard, tile(30, 22))
	ticket := old.askLater(q.Best(old.spot, q.Grid(15, 1), q.Near(old.mark, 50)))
	old.mark.Set(&old.question.Blackboard, tile(0, 0))
	old.Step()

	r := field(t, noumiso.Config{Workers: 1})
	r.tree(q.Best(r.spot, q.Grid(5, 1), q.Near(r.mark, 50)))
	r.load(old)
	items, _, _ := r.await(ticket)
	r.expect("after the patch", items, tile(25, 22))
	if _, err := r.Answer(ticket); err == nil || !strings.Contains(err.Error(), "collected") {
		t.Errorf("collecting twice: %v", err)
	}
}

func TestTooManyQuestionsAreRefusedButOldAnswersDropped(t *testing.T) {
	r := newRig(t)
	first := r.askLater(q.Best(r.spot, everywhere))
	var err error
	for range 255 {
		_, err = r.AskLater(&r.question)
	}
	r.must(err)
	if _, err = r.AskLater(&r.question); err == nil || !strings.Contains(err.Error(), "256") {
		t.Errorf("past the limit: %v", err)
	}
	r.Steps(20)
	_, err = r.AskLater(&r.question)
	r.must(err)
	if _, err = r.Answer(first); err == nil {
		t.Error("the oldest answer is still there")
	}
}

// The twin is a search to each tile.
func TestMovementRangeEqualsSearches(t *testing.T) {
	var moves nav.MoveRange
	var search nav.Search
	for seed := range 2 * worlds() {
		r, d := world(t, seed, noumiso.Config{Workers: 1, Budget: 300})
		grid, anyTile := r.Grid(), func() nav.Tile { return nav.Tile{X: d.IntN(side), Y: d.IntN(side)} }
		for range 80 {
			grid.SetCost(anyTile(), nav.Walking, d.between(1, 4))
		}
		for range 6 {
			_, _ = grid.AddLink(nav.Link{From: anyTile(), To: anyTile(), Cost: d.between(0, 3), OneWay: d.IntN(2) == 0})
		}
		request := nav.Request{From: grid.TileAt(r.question.At), MaxCost: d.between(1, 9)}
		found := moves.Find(grid, request)
		for i := range side * side {
			request.To = nav.Tile{X: i % side, Y: i / side}
			search.Begin(grid, request)
			search.Work(1 << 30)
			k, path := slices.IndexFunc(found, func(n nav.Reached) bool { return n.Tile == request.To }), moves.AppendPath(nil, request.To)
			if reached := search.Status() == nav.Found; reached != (k >= 0) || reached != (len(path) > 0) {
				t.Fatalf("seed %d: %v is in range: %v; a search says %v", seed, request.To, k >= 0, search.Status())
			}
			if k >= 0 && (max(found[k].Cost-search.Cost(), search.Cost()-found[k].Cost) > 1e-4 || path[0] != request.From || path[len(path)-1] != request.To) {
				t.Fatalf("seed %d: %+v by %v; a search costs %v", seed, found[k], path, search.Cost())
			}
		}
		items, _, _ := r.await(r.askLater(q.All(r.spot, q.WithinCost(request.MaxCost))))
		if !slices.EqualFunc(items, found, func(it q.Item, n nav.Reached) bool { return it.At == grid.Center(n.Tile) }) {
			t.Fatalf("seed %d: the generator makes %v, want %v", seed, items, found)
		}
		if request.MaxCost = 0; len(moves.Find(grid, request)) > 2 {
			t.Fatalf("seed %d: it moves for nothing", seed)
		}
	}
}
