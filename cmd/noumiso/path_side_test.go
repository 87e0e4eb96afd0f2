package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

type sideLine struct {
	Found  bool
	Points [][2]int
	Moves  []string
}

func sidePath(t *testing.T, picture, jump, from, to string, more ...string) (line sideLine) {
	t.Helper()
	put(t, "level.txt", picture)
	out := must(t, append([]string{"path", "level.txt", "--side-view", "--json", "--jump", jump, "--from", from, "--to", to}, more...)...)
	if err := json.Unmarshal([]byte(out), &line); err != nil {
		t.Fatal(err)
	}
	return line
}

func TestSideViewNamesEachMove(t *testing.T) {
	inFolder(t)
	line := sidePath(t, `..............
.......H###...
.......H..#...
.......H..#...
.......H..#...
###..#########
`, "1,2", "0,4", "13,4", "--png", "way.png")
	if want := []string{"walk", "jump", "walk", "climb", "walk", "fall", "walk"}; !slices.Equal(line.Moves, want) || len(line.Points) != len(want)+1 {
		t.Errorf("got %+v", line)
	}
	if !strings.HasPrefix(get(t, "way.png"), "\x89PNG") {
		t.Error("there is no picture")
	}
}

func TestAJumpIsAsHighAndAsWideAsItSays(t *testing.T) {
	inFolder(t)
	for _, j := range [][2]int{{1, 1}, {1, 5}, {2, 3}, {3, 4}, {4, 2}, {5, 8}, {9, 14}} {
		jump := fmt.Sprintf("%d,%d", j[0], j[1])
		for more := range 2 {
			height, gap := j[0]+more, j[1]+more
			ledge := strings.Repeat("......\n", 12) + strings.Repeat("...###\n", height) + "######\n"
			pit := strings.Repeat(strings.Repeat(".", gap+6)+"\n", 12) + "###" + strings.Repeat(".", gap) + "###\n"
			if found := sidePath(t, ledge, jump, fmt.Sprint("0,", 11+height), "5,11").Found; found != (more == 0) {
				t.Errorf("a jump of %s onto a ledge of %d: %v", jump, height, found)
			}
			if found := sidePath(t, pit, jump, "0,11", fmt.Sprint(gap+5, ",11")).Found; found != (more == 0) {
				t.Errorf("a jump of %s over a gap of %d: %v", jump, gap, found)
			}
		}
	}
}

func TestABadJumpIsRefusedByName(t *testing.T) {
	for jump, want := range map[string]string{"0,4": "height", "-1,4": "height", "3,1e9": "distance", "3,NaN": "distance", "3": "not a jump"} {
		status, _, message := call("path", "level.txt", "--side-view", "--jump="+jump, "--from", "0,0", "--to", "1,1")
		if status != 2 || !strings.Contains(message, "--jump") || !strings.Contains(message, want) {
			t.Errorf("%s: status %d: %s", jump, status, message)
		}
	}
}

func TestALevelCrossingOfALadderIsAWalk(t *testing.T) {
	inFolder(t)
	line := sidePath(t, "###H###\n...H...\n###H###\n###H###\n", "1,1", "0,1", "6,1")
	if !line.Found || slices.Contains(line.Moves, "fall") {
		t.Errorf("got %+v", line)
	}
}

func TestAStartOverAPitIsBlamedOnThat(t *testing.T) {
	inFolder(t)
	put(t, "level.txt", ".....\n.....\n#...#\n")
	for from, want := range map[string]string{"2,0": "no floor below", "0,2": "cannot stand", "2,9": "off the map"} {
		if _, out, _ := call("path", "level.txt", "--side-view", "--jump", "1,1", "--from", from, "--to", "4,1"); !strings.Contains(out, want) {
			t.Errorf("from %s: %s", from, out)
		}
	}
}
