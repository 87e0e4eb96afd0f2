package interp

// Status is what a node reports.
type Status uint8

// The statuses. A task that returns anything but the last three has failed.
const (
	Idle Status = iota
	Running
	Success
	Failure
	// skipped is a node that asks to be passed over. No tree returns it.
	Skipped
)

func (s Status) String() string {
	return [...]string{"idle", "running", "success", "failure", "invalid"}[min(s, Skipped)]
}

// Succeed returns Success if ok, and Failure otherwise.
func Succeed(ok bool) Status {
	if ok {
		return Success
	}
	return Failure
}
