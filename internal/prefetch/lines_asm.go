//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

//go:noescape
func lines(p unsafe.Pointer, bytes uintptr)

//go:noescape
func each(p unsafe.Pointer, bytes uintptr)
