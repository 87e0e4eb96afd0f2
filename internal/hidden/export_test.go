package hidden

// IsFirst reports whether Of finds a holder's part.
func IsFirst[S, T any, H Holder[S, T]](holder H) bool { return Of[S, T](holder) == holder.part() }
