package systems_test

import (
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// toil does as much of its work as it is allowed.
type toil struct{ left, done int }

func (j *toil) Work(units int) int {
	spent := min(units, j.left)
	j.left, j.done = j.left-spent, j.done+spent
	return spent
}

func (j *toil) Code(c *noumiso.Coder) {
	c.Int(&j.left)
	c.Int(&j.done)
}

func employer(t *testing.T, budget int, jobs ...*toil) *noumiso.AI {
	t.Helper()
	grid, _ := nav.NewGrid(4, 4, nav.Layout{})
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Budget: budget, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	for i, j := range jobs {
		ai.Employ(j)
		ai.Keep(string(rune('a'+i)), j)
	}
	return ai
}

func TestJobsShareTheBudgetAndNoneStarves(t *testing.T) {
	for _, budget := range []int{300, 50_000} {
		short, a, b := &toil{left: 500}, &toil{left: 1 << 30}, &toil{left: 1 << 30}
		ai := employer(t, budget, a, b, short)
		ai.Steps(60)
		if total := a.done + b.done + short.done; total > 60*budget || total < 60*budget/3 || short.left > 0 || b.done < a.done/3 {
			t.Errorf("with %d units a frame, the jobs got %d, %d and %d", budget, a.done, b.done, short.done)
		}
		if n := testing.AllocsPerRun(10, ai.Step); n != 0 {
			t.Errorf("%v allocations", n)
		}
	}
}

func TestKeptStateIsSavedAndHashed(t *testing.T) {
	job, twin := &toil{left: 1e6}, &toil{}
	ai, other := employer(t, 5000, job), employer(t, 5000, twin)
	ai.Steps(7)
	var saved noumiso.Snapshot
	ai.Save(&saved)
	if err := other.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	ai.Steps(7)
	if other.Steps(7); *twin != *job || other.Hash() != ai.Hash() {
		t.Errorf("resumed as %+v, want %+v", twin, job)
	}
	if job.done++; other.Hash() == ai.Hash() {
		t.Error("the hash ignores kept state")
	}
	if err := employer(t, 5000).Restore(&saved); err == nil || !strings.Contains(err.Error(), "Employ") {
		t.Errorf("restoring without the state: %v", err)
	}
}
