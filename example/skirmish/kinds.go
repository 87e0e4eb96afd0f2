package skirmish

import (
	"embed"

	"github.com/noumiso/noumiso/planner/strategy"
)

//go:embed skirmish.yaml
var assets embed.FS

// The kinds of units, and then of buildings, in the order of the file.
const (
	worker strategy.Kind = iota
	soldier
	archer
	rider
	hall
	house
	barracks
	workshop
	tower
	kindCount
)

// The other rules that are the same for both sides.
const (
	// Step is the seconds in a turn, which is a frame of the scene.
	Step           = 0.25
	turnsPerSecond = 4
	// TimeLimit is the seconds after which a match is drawn.
	TimeLimit = 900
	// APM is each side's limit on actions per minute.
	APM = 300

	firstGold, firstWorkers = 100, 5
	// A mine has seats for so many of a side's workers, and pays each so much a second.
	seats, wage = 10, 0.8
)

func isBuilding(k strategy.Kind) bool { return k >= hall }
func isTroop(k strategy.Kind) bool    { return k >= soldier && k <= rider }
