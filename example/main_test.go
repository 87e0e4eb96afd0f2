package main

import (
	"bytes"
	"encoding/json"
	"image/gif"
	"image/png"
	"os"
	"strings"
	"testing"
)

const room = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n"

// inFolder moves to a folder with a few maps in it.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"room.map": room, "empty.map": "", "odd.map": strings.Replace(room, "@", "?", 1)} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func succeed(t *testing.T, args string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := execute(strings.Fields(args), &stdout, &stderr); status != 0 || stderr.Len() > 0 {
		t.Fatalf("%s: status %d, %s", args, status, &stderr)
	}
	return stdout.Bytes()
}

func TestTheSummaryIsJSON(t *testing.T) {
	summarize := func(args string) (s summary) {
		if err := json.Unmarshal(succeed(t, "guards --json --agents 300 --ticks 120 "+args), &s); err != nil {
			t.Fatal(err)
		}
		return s
	}
	one := summarize("--workers 1")
	if one.Scene != "guards" || one.Agents != 300 || one.Tick != 120 {
		t.Errorf("got %+v", one)
	}
	for _, name := range []string{"sightings", "noises_heard", "queries", "aborts", "paths", "arrivals"} {
		if one.Counters[name] <= 0 {
			t.Errorf("%s is %d", name, one.Counters[name])
		}
	}
	if summarize("--workers 2 --headless").Hash != one.Hash || summarize("--seed 2").Hash == one.Hash {
		t.Error("the hash must depend on the seed, and not on the workers")
	}
}

func TestPicturesAreWritten(t *testing.T) {
	inFolder(t)
	succeed(t, "--map room.map --agents 3 --ticks 8 --png last.png --gif all.gif")
	read := func(name string) *bytes.Reader {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return bytes.NewReader(data)
	}
	if _, err := png.Decode(read("last.png")); err != nil {
		t.Error(err)
	}
	if film, err := gif.DecodeAll(read("all.gif")); err != nil || len(film.Image) != 3 {
		t.Errorf("the GIF must have ticks 0, 4 and 8; error: %v", err)
	}
	succeed(t, "--map room.map --agents 3 --ticks 8 --gif all.gif --pixels 120 --speed 2")
	if film, err := gif.DecodeAll(read("all.gif")); err != nil || len(film.Image) != 2 || film.Config.Width != 120 {
		t.Errorf("the GIF must have ticks 0 and 8, and be 120 wide; error: %v", err)
	}
}

func TestEveryFormatOfMapRuns(t *testing.T) {
	for args, agents := range map[string]int{
		"keep.tmx": 2, "keep.tmj --agents 1": 1, "keep.ldtk --agents 5": 5, "keep.ldtk --level Cellar": 1,
		"keep.txt --markers GP --floor =m,b": 2,
	} {
		var s summary
		if err := json.Unmarshal(succeed(t, "--json --ticks 60 --map ../nav/mapfile/testdata/"+args), &s); err != nil || s.Agents != agents {
			t.Errorf("%s gives %+v, %v", args, s, err)
		}
	}
}

func TestNothingToDoIsNoError(t *testing.T) {
	for _, args := range []string{"--agents 0 --ticks 2", "--agents 1 --ticks 0"} {
		if out := succeed(t, args); !bytes.Contains(out, []byte("hash")) {
			t.Errorf("%s printed %s", args, out)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	inFolder(t)
	for _, c := range []struct {
		args    string
		status  int
		mention string
	}{
		{"--layers routs", 2, `no layer "routs"`},
		{"--watch 9999", 1, "no agent 9999"},
		{"--headless --listen :0", 2, "cannot go together"},
		{"--listen 8080", 1, "write it as :8080"},
		{"castle", 2, "castle"},
		{"parking --map room.map", 2, "parking scene takes no --map, which is for guards, town, crowd"},
		{"--walls Rock", 2, "are for --map"},
		{"--agnets 3", 2, "--agnets"},
		{"--agents many", 2, "--agents"},
		{"--agents=-1", 2, "--agents"},
		{"--agents 4000001", 2, "--agents"},
		{"--ticks=-1", 2, "--ticks"},
		{"--workers 1025", 2, "--workers"},
		{"--pixels 8193", 2, "--pixels"},
		{"--speed 0", 2, "--speed"},
		{"--seed=-1", 2, "--seed"},
		{"--png same --gif ./same", 2, "different files"},
		{"--map room.map --png room.map", 2, "different files"},
		{"--map maps/lost.map", 1, "maps/lost.map"},
		{"--map ..", 1, "..: this is a folder"},
		{"--map empty.map", 1, "empty.map"},
		{"--map odd.map", 1, "odd.map:6:2"},
		{"crowd --map room.map --agents 12", 1, "room for 0 to 5"},
		{"crowd --map room.map --trees .", 1, "no trees"},
		{"--map room.map --agents 12", 1, "11 walkable tiles"},
		{"--png out/last.png", 1, "no folder out"},
		{"--gif .", 1, "it is a folder"},
	} {
		var stdout, stderr bytes.Buffer
		status := execute(strings.Fields(c.args), &stdout, &stderr)
		if status != c.status || !strings.Contains(stderr.String(), c.mention) || stdout.Len() > 0 {
			t.Errorf("%s: got status %d and %q, want %d and %q", c.args, status, &stderr, c.status, c.mention)
		}
	}
}
