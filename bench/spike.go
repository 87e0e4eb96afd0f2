package main

import (
	"math"
	"runtime"

	"github.com/noumiso/noumiso"
)

// spikeSuites time the worst frame of each scene, on Linux in CPU time. The best of three plays counts, since any one may be interrupted.
func spikeSuites() (suites []suite) {
	for _, scene := range spikeScenes {
		suites = append(suites, suite{"spike." + scene.name, func() ([]figure, error) {
			best := math.Inf(1)
			for range 3 {
				runtime.GC()
				s := &stage{defs: noumiso.NewDefinitions()}
				scene.play(s)
				s.ai.Close()
				if s.err != nil {
					return nil, s.err
				}
				best = min(best, s.worst.Seconds()*1000)
			}
			return []figure{{"max", best, "ms"}}, nil
		}})
	}
	return suites
}

func (s *stage) time(call func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := threadTime()
	call()
	s.worst = max(s.worst, threadTime()-began)
}
