//go:build !noumiso_checks

package systems

// check does nothing without the build tag noumiso_checks.
func (*AI) check(System) {}
