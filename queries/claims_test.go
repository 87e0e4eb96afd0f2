package queries_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

func field(t *testing.T, config noumiso.Config) *rig {
	grid, err := nav.NewGrid(40, 40, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	config.Grid = grid
	return newRigWith(t, config)
}

var middle = tile(20, 20)

// nearMiddle finds the free point that is nearest to the middle of the field.
func (r *rig) nearMiddle(options ...q.Option) bt.Node {
	return q.With(q.Best(r.spot, q.From(q.Point(middle), q.Grid(15, 1), q.Near(q.Context, 30))), options...)
}

func (r *rig) claimant(team uint8, at vec, steps ...bt.Node) noumiso.Entity {
	return r.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: team}, Tree: r.tree(bt.Sequence(append(steps, bt.Wait(999))...))}, at)
}

// The twin serves the askers one after another, and tries every point against every claim.
func TestClaimsInOneFrameEqualTakingTurns(t *testing.T) {
	for _, config := range []noumiso.Config{{Workers: 1}, {Workers: 3, Budget: 1 << 22}, {Workers: 2, Budget: 900}} {
		r, d := field(t, config), &dice{7}
		var all []noumiso.Entity
		var radii []float64
		for i := range 60 {
			radii = append(radii, d.between(0.5, 2.5))
			all = append(all, r.claimant(0, tile(float64(i%30), float64(i/30)), r.nearMiddle(q.Claim(radii[i]))))
		}
		r.Steps(300)
		spots := make([]vec, len(all))
		for i, e := range all {
			if spots[i] = r.spot.Get(r.board(e)); !r.spot.IsSet(r.board(e)) {
				t.Fatalf("%+v: agent %d has no answer", config, i)
			}
		}
		for i, spot := range spots {
			free := func(p vec) bool {
				for k, other := range spots {
					if k != i && other.Dist(p) <= max(radii[i], radii[k]) {
						return false
					}
				}
				return true
			}
			if !free(spot) {
				t.Fatalf("%+v: agent %d has %v, which is claimed", config, i, spot)
			}
			for cell := range 31 * 31 {
				if p := middle.Add(vec{X: float64(cell%31 - 15), Y: float64(cell/31 - 15)}); p.Dist(middle) < spot.Dist(middle)-1e-6 && free(p) {
					t.Fatalf("%+v: agent %d has %v, though %v is free", config, i, spot, p)
				}
			}
		}
	}
}

func TestWhenAClaimHoldsAndEnds(t *testing.T) {
	away := q.Point(tile(35, 35))
	type script = func(*rig) []bt.Node
	claim := func(then script) script {
		return func(r *rig) []bt.Node { return append([]bt.Node{r.nearMiddle(q.Claim(2))}, then(r)...) }
	}
	nodes := func(n ...bt.Node) script { return func(*rig) []bt.Node { return n } }
	for name, c := range map[string]struct {
		owner script
		team  uint8
		held  bool
	}{
		"it has yet to set off": {claim(nodes()), 0, true},
		"it is on its way":      {claim(func(r *rig) []bt.Node { return []bt.Node{noumiso.MoveTo(r.spot, 0).WithNumber("pace", 0.1)} }), 0, true},
		"it is there":           {claim(func(r *rig) []bt.Node { return []bt.Node{noumiso.MoveTo(r.spot, 0)} }), 0, true},
		"it is near enough":     {claim(func(r *rig) []bt.Node { return []bt.Node{noumiso.MoveTo(r.spot, 5)} }), 0, true},
		"it asks something else": {
			claim(func(r *rig) []bt.Node { return []bt.Node{q.Best(r.mark, q.Grid(1, 1))} }), 0, true,
		},
		"it is no friend":   {claim(nodes()), 1, false},
		"it claims nothing": {func(r *rig) []bt.Node { return []bt.Node{r.nearMiddle()} }, 0, false},
		"it claims another": {claim(func(r *rig) []bt.Node { return []bt.Node{q.With(q.Best(r.spot, q.Items(away)), q.Claim(1))} }), 0, false},
		"it has left": {claim(func(r *rig) []bt.Node {
			return []bt.Node{noumiso.MoveTo(r.spot, 0), bt.Use("MoveTo").With("goal", "35, 35")}
		}), 0, false},
		"it goes elsewhere": {claim(nodes(bt.Use("MoveTo").With("goal", "2, 38"))), 0, false},
		"it has given up": {claim(func(r *rig) []bt.Node {
			return []bt.Node{bt.ForceSuccess(bt.TimeLimit(0.5, noumiso.MoveTo(r.spot, 0)))}
		}), 0, false},
	} {
		r := field(t, noumiso.Config{Workers: 1})
		owner := r.claimant(c.team, tile(8, 20), c.owner(r)...)
		r.Steps(420)
		held := func(options ...q.Option) bool {
			items, err := r.once(r.nearMiddle(options...))
			r.must(err)
			return items[0].At != middle
		}
		if plain, claiming := held(), held(q.Claim(0.5)); plain != c.held || claiming != c.held {
			t.Errorf("%s: held from a plain query %v, and from one that claims %v; want %v", name, plain, claiming, c.held)
		}
		if r.Remove(owner); held(q.Claim(0.5)) {
			t.Errorf("%s: the claim outlives its owner", name)
		}
	}
}

func TestFriendsShareOutTargetsThatMove(t *testing.T) {
	r := field(t, noumiso.Config{Workers: 1})
	prey := []noumiso.Entity{r.body(tile(10, 10), noumiso.Agent{Team: 1}), r.body(tile(10, 20), noumiso.Agent{Team: 1})}
	nearest := q.Best(r.target, q.Entities(60, q.Regarded(sensors.Hostile)), q.Near(q.Self, 60))
	first := r.claimant(0, tile(1, 1), q.With(nearest, q.Claim(0.1)))
	r.Steps(5)
	r.Place(prey[0], tile(5, 5))
	second, plain := r.claimant(0, tile(2, 1), q.With(nearest, q.Claim(0.1))), r.claimant(0, tile(3, 1), nearest)
	r.Steps(5)
	got := []noumiso.Entity{r.target.Get(r.board(first)), r.target.Get(r.board(second)), r.target.Get(r.board(plain))}
	if want := []noumiso.Entity{prey[0], prey[1], prey[0]}; !slices.Equal(got, want) {
		t.Errorf("they have %v, want %v", got, want)
	}
	if _, err := r.once(q.With(nearest, q.Claim(0.1))); !errors.Is(err, q.NothingPassed) {
		t.Errorf("with all claimed: %v", err)
	}
}

func TestClaimsAreSavedAndAllocateNothing(t *testing.T) {
	r := field(t, noumiso.Config{Workers: 1, Budget: 3000})
	tree := r.tree(bt.Sequence(q.With(q.Random(r.spot, q.Grid(4, 1)), q.Claim(1)), noumiso.MoveTo(r.spot, 0)))
	for i := range 40 {
		r.Spawn(noumiso.Kind{Tree: tree}, tile(float64(15+i%8), float64(15+i/8)))
	}
	var saved noumiso.Snapshot
	for range 20 {
		r.Steps(7)
		r.Save(&saved)
		r.Steps(9)
		want := r.Hash()
		r.must(r.Restore(&saved))
		if r.Steps(9); r.Hash() != want {
			t.Fatalf("frame %d differs after a restore", r.Frame())
		}
	}
	r.Steps(300)
	if n := allocs.Count(func() { r.Steps(50) }); n > 0 {
		t.Errorf("steady frames allocate %d times", n)
	}
}

func TestAClaimOutlastsAPatch(t *testing.T) {
	old := field(t, noumiso.Config{Workers: 1})
	old.claimant(0, tile(8, 20), old.nearMiddle(q.Claim(2)))
	old.Steps(5)
	r := field(t, noumiso.Config{Workers: 1})
	r.tree(bt.Sequence(r.nearMiddle(q.Claim(2)), bt.Wait(500)))
	r.load(old)
	if items, _ := r.once(r.nearMiddle()); len(items) != 1 || items[0].At.Dist(middle) <= 2 {
		t.Errorf("a friend finds %v", items)
	}
}

// load takes on another's state, by way of a file's bytes.
func (r *rig) load(from *rig) {
	r.t.Helper()
	var saved, read noumiso.Snapshot
	from.Save(&saved)
	data, err := saved.MarshalBinary()
	r.must(err)
	r.must(read.UnmarshalBinary(data))
	_, err = r.Load(&read)
	r.must(err)
}
