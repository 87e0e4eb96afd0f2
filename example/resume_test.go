package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/planner/bt"
)

const asProgram = "NOUMISO_EXAMPLE_AS_PROGRAM"

// TestMain lets a test run the program in a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func inNewProcess(t *testing.T, args ...string) (s summary) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(os.Args[0], append(args, "--json")...)
	cmd.Env, cmd.Stderr = append(os.Environ(), asProgram+"=1"), &stderr
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &s)
	}
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	return s
}

func TestEverySceneResumesInANewProcess(t *testing.T) {
	for i, e := range scenes() {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			start, file, random := []string{e.name, "--seed", "7"}, filepath.Join(t.TempDir(), "save"), bt.Rand(i)
			again := []string{e.name, "--load", file, "--save", file, "--workers", "1"}
			if e.takes&takesAgents != 0 {
				if start = append(start, "--agents", "150"); e.takes&takesMap == 0 {
					again = append(again, "--agents", "150")
				}
			}
			got := inNewProcess(t, append(start, "--ticks", fmt.Sprint(random.IntN(100)), "--save", file)...)
			for range effort.Pick(1, 3) {
				got = inNewProcess(t, append(again, "--ticks", fmt.Sprint(random.IntN(150)))...)
			}
			if want := inNewProcess(t, append(start, "--ticks", fmt.Sprint(got.Tick))...); got.Hash != want.Hash {
				t.Errorf("resumed, it reached %+v, but in one run %+v", got, want)
			}
		})
	}
}

func TestASnapshotOfAnotherSceneIsRefused(t *testing.T) {
	var out strings.Builder
	file := filepath.Join(t.TempDir(), "save")
	if execute([]string{"parking", "--ticks", "5", "--save", file}, &out, &out) != 0 ||
		execute([]string{"guards", "--load", file}, &out, &out) != 1 || !strings.Contains(out.String(), "does not fit the guards scene") {
		t.Error(out.String())
	}
}
