package hidden

import "unsafe"

// IsWhole reports whether the type that a holder's View gives is as large as the holder.
func IsWhole[S, T any, H Holder[S, T]](holder H) bool {
	return unsafe.Sizeof(*holder) == unsafe.Sizeof(*Of[S, T](holder))
}

// IsFirst reports whether Of finds a holder's part.
func IsFirst[S, T any, H Holder[S, T]](holder H) bool { return Of[S, T](holder) == holder.part() }
