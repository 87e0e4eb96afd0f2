//go:build !linux

package main

import "time"

// threadTime is the clock's time, where that of a thread is not at hand.
func threadTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
