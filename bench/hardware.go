package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"

	"golang.org/x/sys/cpu"
)

// hardware describes the machine. Only Linux says what its processor is called.
func hardware() string {
	text := fmt.Sprintf("%s, %s/%s, %d cores", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	info, _ := os.ReadFile("/proc/cpuinfo")
	if name := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); name != nil {
		text += " of " + string(name[1])
	}
	if cpu.X86.HasAVX2 {
		text += ", with AVX2"
	}
	return text
}
