package nav

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/entity"
)

// Cause is why a route has ended with NoPath or Stuck.
type Cause uint8

const (
	// NoCause is that of a route which has not failed.
	NoCause Cause = iota

	// GoalShut is NoPath to a goal that is in a wall or off the grid.
	GoalShut
	// CutOff is NoPath to a goal that walls part from the walker.
	CutOff
	// TooWide is NoPath to a goal that a smaller walker could reach.
	TooWide
	// TilesHeld is NoPath for an order whose Detour forbids the only ways.
	TilesHeld
	// TargetGone is NoPath to an agent that has been removed.
	TargetGone
	// Stranded is NoPath for a walker that is off the grid, or has no floor near it.
	Stranded

	// Blocked is Stuck behind a body that will not make way, with no way round.
	Blocked
	// Jammed is Stuck among others who cannot move either.
	Jammed
	// Hindered is Stuck with no agent in the way, as when the game's own physics holds the walker back.
	Hindered

	// LinkFailed is Stuck at a link whose crossing the game or a tree has failed.
	LinkFailed
	// LinkTimedOut is Stuck at a link whose crossing nobody has finished within its Timeout.
	LinkTimedOut
	// LinkShut is Stuck at a link that was shut or removed in mid-crossing.
	LinkShut

	// Engaged is Waiting while the agent fights the Blocker, in the course of an [Attack].
	Engaged
	// Holding is Waiting because the order is to [Hold].
	Holding

	// TooHigh is NoPath for a flier that heights above its ceiling keep from its goal, though no wall does.
	TooHigh
	// OutOfReach is NoPath in side view, where a goal may be too high or too far for a jump, as well as walled off.
	OutOfReach
)

// String returns the cause in lower-case words.
func (c Cause) String() string {
	return [...]string{
		"no cause", "goal shut", "cut off", "too wide", "tiles held", "target gone", "stranded", "blocked", "jammed", "hindered",
		"link failed", "link timed out", "link shut", "engaged", "holding", "too high", "out of reach", "invalid",
	}[min(c, OutOfReach+1)]
}

// Failure says why a route has ended with NoPath or Stuck.
type Failure struct {
	Cause Cause
	// Blocker is the agent in the way, for Blocked and Jammed.
	Blocker entity.ID
	// Tile is the goal's, the Blocker's, the near end of the link, or for Stranded and Hindered the walker's own.
	Tile Tile
}

// String returns the failure as a sentence.
func (f Failure) String() string {
	tile := fmt.Sprintf("tile (%d, %d)", f.Tile.X, f.Tile.Y)
	switch f.Cause {
	case GoalShut:
		return "the goal's " + tile + " is shut"
	case CutOff:
		return "walls cut off " + tile
	case TooHigh:
		return "heights above its ceiling keep it from " + tile
	case OutOfReach:
		return "no walk, jump or climb reaches " + tile
	case TooWide:
		return "it is too wide for every way to " + tile
	case TilesHeld:
		return "agents stand on every way to " + tile
	case TargetGone:
		return "its target is gone from " + tile
	case Stranded:
		return "it has no floor at " + tile
	case Blocked:
		return fmt.Sprintf("%v blocks the way at %s", f.Blocker, tile)
	case Jammed:
		return fmt.Sprintf("it is jammed behind %v at %s", f.Blocker, tile)
	case Hindered:
		return "something holds it back on " + tile
	case LinkFailed:
		return "it failed to cross the link from " + tile
	case LinkTimedOut:
		return "nothing finished its crossing of the link from " + tile
	case LinkShut:
		return "the link from " + tile + " was shut as it crossed"
	case Engaged:
		return fmt.Sprintf("it is fighting %v", f.Blocker)
	case Holding:
		return "it is holding its position"
	}
	return f.Cause.String()
}
