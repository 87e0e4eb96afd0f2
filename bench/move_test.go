package main

import (
	"errors"
	"math"
	"testing"
)

func marchNamed(t *testing.T, troops ...troop) map[string]float64 {
	t.Helper()
	figures, err := marchFigures(plain(60, 40, box{0, 30, 60, 31}), 30, troops...)
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]float64{}
	for _, f := range figures {
		named[f.Name] = f.Value
	}
	return named
}

func TestWalkersWhoNeverMeetTakeALoneWalkersTime(t *testing.T) {
	got := marchNamed(t, troop{1, xy(5, 5), xy(45, 5)}, troop{1, xy(25, 20), xy(5, 20)})
	for name, want := range map[string]float64{"arrived": 1, "stuck": 0, "median": 1, "last": 1, "unfair": 2} {
		if value, ok := got[name]; !ok || math.Abs(value-want) > 0.05*want {
			t.Errorf("%s is %v; want %v", name, value, want)
		}
	}
}

func TestThoseWhoAreCutOffHaveNotArrived(t *testing.T) {
	if got := marchNamed(t, troop{9, xy(5, 5), xy(45, 5)}, troop{3, xy(5, 35), xy(45, 5)}); got["arrived"] != 0.75 {
		t.Errorf("got %v", got)
	}
}

func TestAnArmyNeedsItsMap(t *testing.T) {
	if _, err := mapFolder(t.TempDir()).armyFigures(200); !errors.Is(err, errNoMaps) {
		t.Errorf("got %v", err)
	}
}
