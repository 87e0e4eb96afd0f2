//go:build !amd64 || purego

package avoid

func hasAVX2() bool { return false }

const noAVX2 = "crowd: this build has no AVX2 code"

func scanAVX2(*batch, *search, laneSet)   { panic(noAVX2) }
func beginAVX2(*batch) laneSet            { panic(noAVX2) }
func lookAheadAVX2(*batch, *pair) laneSet { panic(noAVX2) }
func closeInAVX2(*batch, *pair)           { panic(noAVX2) }
func chooseAmongFewAVX2(*batch) laneSet   { panic(noAVX2) }
func chooseAmongAllAVX2(*batch) laneSet   { panic(noAVX2) }
