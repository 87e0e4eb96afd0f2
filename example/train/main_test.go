package main

import (
	"os"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/neural"
)

func TestItShowsProgressAndWritesAModel(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		args, mention string
		status        int
	}{
		{"tactic.model --battles 4 --epochs 2", "epoch 2 of 2", 0},
		{"--battles 0", "--battles", 2},
		{"lost/tactic.model", "no folder lost", 1},
	} {
		var out strings.Builder
		if status := execute(strings.Fields(c.args), &out, &out); status != c.status || !strings.Contains(out.String(), c.mention) {
			t.Errorf("%s: status %d, %s", c.args, status, &out)
		}
	}
	if _, err := neural.Load(os.DirFS("."), "tactic.model"); err != nil {
		t.Error(err)
	}
}
