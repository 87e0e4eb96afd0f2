package main

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/testkit/hostbench"
)

// ecsSuites are of the embedded world. The benchmark of package donburiai has the same figures for donburi.
func ecsSuites() (all []suite) {
	for _, agents := range []int{1000, 10_000, 100_000} {
		for _, state := range []string{"fresh", "churned"} {
			all = append(all, suite{fmt.Sprintf("ecs.%s.%s", abbreviate(agents), state), func() (figures []figure, err error) {
				measured, err := hostbench.Measure(agents, state == "churned", hostbench.Embedded)
				for _, f := range measured {
					figures = append(figures, figure{f.Name, f.Value, "ns/entity"})
				}
				return figures, err
			}})
		}
	}
	return all
}

func abbreviate(n int) string {
	if n >= 1e6 {
		return fmt.Sprint(n/1e6, "m")
	}
	return fmt.Sprint(n/1000, "k")
}
