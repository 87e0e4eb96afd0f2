package bt

// Status is what a node reports.
type Status uint8

// The statuses. A task that returns anything but the last three has failed.
const (
	Idle Status = iota
	Running
	Success
	Failure
	// skipped is a node that asks to be passed over. It never leaves the package.
	skipped
)

func (s Status) String() string {
	return [...]string{"idle", "running", "success", "failure", "invalid"}[min(s, skipped)]
}

// Succeed returns Success if ok, and Failure otherwise.
func Succeed(ok bool) Status {
	if ok {
		return Success
	}
	return Failure
}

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
