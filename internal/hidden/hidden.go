// Package hidden gives a public struct a part that only this module can reach.
package hidden

// Part is embedded under an unexported alias. It has no exported field or method, so it adds nothing to an API.
type Part[T any] struct{ value T }

func (p *Part[T]) part() *T { return &p.value }

// Of returns the part of a struct that embeds one.
func Of[T any](holder interface{ part() *T }) *T { return holder.part() }
