package main

import "testing"

func TestTheTreesDoTheirWorkInLittleMemory(t *testing.T) {
	figures, err := treeFigures()
	if err != nil {
		t.Fatal(err)
	}
	if last := figures[len(figures)-1]; last.Name != "bytes" || last.Value < 8 || last.Value > 128 {
		t.Errorf("got %+v; want at most 128 bytes an agent", last)
	}
}
