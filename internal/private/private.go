// Package private keeps a function that two of our packages share out of the API.
package private

// Key is a parameter that only this module can supply.
type Key struct{ _ struct{} }
