// Package effort says how many cases the long tests try. By default they try a few, so that the suite is quick.
// They try all if the environment variable NOUMISO_FULL_TESTS is set, as it is in CI.
package effort

import "os"

// Full reports whether tests are to try all their cases.
func Full() bool { return os.Getenv("NOUMISO_FULL_TESTS") != "" }

// Pick returns full if tests are to try all their cases, and otherwise quick.
func Pick[T any](quick, full T) T {
	if Full() {
		return full
	}
	return quick
}
