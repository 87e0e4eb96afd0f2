package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/skirmish"
)

// Skirmish has the commander play a whole match against the rush, which it must win. It returns the hash of every tenth
// second, which is the same for all hosts.
func Skirmish(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	s, err := skirmish.NewIn(func(ai *noumiso.AI) skirmish.Host { return newHost(ai) },
		noumiso.Config{Seed: 2, Workers: 2}, [2]skirmish.Player{skirmish.Commander, skirmish.Rush})
	if err != nil {
		tb.Fatal(err)
	}
	defer s.AI.Close()
	winner, over := s.Winner()
	for ; !over; winner, over = s.Winner() {
		s.Step()
		if s.AI.Frame()%40 == 0 {
			hashes = append(hashes, s.AI.Hash())
		}
	}
	if winner != 0 {
		tb.Errorf("the commander has not won: %+v against %+v", s.Score(0), s.Score(1))
	}
	return hashes
}
