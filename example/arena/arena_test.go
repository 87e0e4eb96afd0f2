package arena

import (
	"bytes"
	"testing"

	"github.com/noumiso/noumiso/planner/portfolio"
)

func TestNeitherSideHasAnEdge(t *testing.T) {
	for n := range 50 {
		b, mirror := New(3, n), New(3, n)
		copy(mirror.units[:], b.army(1))
		copy(mirror.units[Army:], b.army(0))
		mirror.survey()
		b.Play([2]Player{Scripted(kite), Scripted(focus)})
		if mirror.Play([2]Player{Scripted(focus), Scripted(kite)}); b.Value(0) != mirror.Value(1) {
			t.Fatalf("battle %d ends at %v, but from the other side at %v", n, b.Value(0), mirror.Value(1))
		}
	}
}

func TestTheSearchBeatsEachOfItsScripts(t *testing.T) {
	for _, method := range []portfolio.Method{new(portfolio.AlphaBeta), new(portfolio.UCT)} {
		player, err := Searching(method)
		if err != nil {
			t.Fatal(err)
		}
		for script, name := range ScriptNames() {
			if wins := Wins(player, Scripted(script), 2, 20); wins < 0.7 {
				t.Errorf("%T wins %v against %s", method, wins, name)
			}
		}
	}
}

func TestTrainingIsSeededAndBeatsTheCommonestChoice(t *testing.T) {
	var files [2][]byte
	for i := range files {
		net, report, err := Train(Course{Seed: 5, Battles: 60, Epochs: 4})
		if err != nil || report.Agreement < report.Commonest+0.1 {
			t.Fatalf("%+v, %v", report, err)
		}
		if files[i], err = net.MarshalBinary(); err != nil || Wins(Taught(net), Scripted(hunt), 6, 10) < 0.9 {
			t.Fatalf("the network loses to a weak script, or: %v", err)
		}
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("one seed gave two networks")
	}
}
