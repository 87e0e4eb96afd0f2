package bt

import "github.com/noumiso/noumiso/internal/engine/interp"

// Status is what a node reports. It prints as its name.
type Status = interp.Status

// The statuses. A task that returns anything but the last three has failed.
const (
	Idle    Status = interp.Idle
	Running Status = interp.Running
	Success Status = interp.Success
	Failure Status = interp.Failure
)

// Succeed returns Success if ok, and Failure otherwise.
func Succeed(ok bool) Status { return interp.Succeed(ok) }

// Abort says which running branches a condition interrupts when it changes.
type Abort uint8

const (
	// None tests the condition only on entering its branch.
	None Abort = iota
	// Self aborts the condition's own branch, which fails, when the condition stops holding.
	Self
	// LowerPriority aborts a later branch of the same Selector, and starts the condition's own,
	// when the condition begins to hold.
	LowerPriority
	// Both is Self and LowerPriority.
	Both
)

var abortNames = []string{"None", "Self", "LowerPriority", "Both"}

func (a Abort) String() string {
	if a > Both {
		return "invalid"
	}
	return abortNames[a]
}
