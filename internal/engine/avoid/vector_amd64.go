//go:build !purego

package avoid

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 }

//go:noescape
func scanAVX2(b *batch, s *search, stirs laneSet)

//go:noescape
func beginAVX2(b *batch) laneSet

//go:noescape
func lookAheadAVX2(b *batch, p *pair) laneSet

//go:noescape
func closeInAVX2(b *batch, p *pair)

//go:noescape
func chooseAmongFewAVX2(b *batch) laneSet

//go:noescape
func chooseAmongAllAVX2(b *batch) laneSet
