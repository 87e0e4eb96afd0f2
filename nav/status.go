package nav

import "strconv"

// Status is how far a [Search] has come.
type Status uint8

// The states of a search. All but Searching are final.
const (
	BadStart    Status = iota // the start is a wall or off the grid, or the search was never started
	BadGoal                   // the goal is a wall or off the grid
	Unreachable               // no path joins the start and the goal
	Searching                 // Work has more to do
	Found                     // the path is ready
	Partial                   // the path is ready, but only gets as near to the goal as it can; see [Request.Partial]
	TooFar                    // every path costs more than [Request.MaxCost]
)

// String returns the status in lower-case words.
func (s Status) String() string {
	if s > TooFar {
		return "Status(" + strconv.Itoa(int(s)) + ")"
	}
	return [...]string{"bad start", "bad goal", "unreachable", "searching", "found", "partial", "too far"}[s]
}
