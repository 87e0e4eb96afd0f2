package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/cmd/cli"
)

const (
	lamps = `(define (domain lamps) (:types lamp) (:predicates (lit ?l - lamp))
  (:task light :parameters (?l - lamp))
  (:method switch :parameters (?l - lamp) :task (light ?l) :subtasks (press ?l))
  (:action press :parameters (?l - lamp) :precondition (not (lit ?l)) :effect (lit ?l)))`
	dusk = `(define (problem dusk) (:domain lamps) (:objects hall - lamp) (:htn :subtasks (light hall)) (:init))`
)

func TestPlan(t *testing.T) {
	inFolder(t, "d.hddl", lamps, "p.hddl", dusk,
		"lit.hddl", strings.Replace(dusk, "(:init)", "(:init (lit hall))", 1),
		"typo.hddl", strings.Replace(dusk, "light hall", "light hal", 1),
		"endless.hddl", strings.Replace(lamps, "(press ?l)", "(and (light ?l) (light ?l))", 1))
	if got := must(t, "plan", "d.hddl", "--timeout", "1m", "p.hddl"); got != "==>\n0 press hall\nroot 1\n1 light hall -> switch 0\n<==\n" {
		t.Errorf("got\n%s", got)
	}
	must(t, "check", "p.hddl", "d.hddl", "lit.hddl")
	for command, want := range map[string]string{
		"plan d.hddl lit.hddl":                   `lit.hddl: no plan for the problem` + "\n" + `  light(hall) by "switch" > press(hall) needs !lit(hall)`,
		"plan d.hddl typo.hddl":                  `typo.hddl:1:86: there is no object or parameter "hal"; did you mean "hall"?`,
		"check d.hddl typo.hddl":                 `typo.hddl:1:86: `,
		"plan p.hddl d.hddl":                     `p.hddl:1:9: this is a problem, but a domain comes first`,
		"plan d.hddl gone.hddl":                  `gone.hddl: `,
		"plan endless.hddl p.hddl --timeout 1ms": `the time limit of 1ms (--timeout) is up`,
	} {
		if status, _, got := call(strings.Fields(command)...); status != cli.BadInput || !strings.Contains(got, want) {
			t.Errorf("%s: status %d\n%s", command, status, got)
		}
	}
	if status, _, _ := call("plan", "d.hddl", "p.hddl", "--timeout", "0s"); status != cli.BadUsage {
		t.Errorf("no time at all: status %d", status)
	}
}

func TestCheckingDomainFiles(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(get(t, "../../docs/planning.md"))[1]
	inFolder(t, "good.yaml", example, "bad.yaml", strings.Replace(example, "Add(leek)", "Ad(leek)", 1))
	must(t, "check", "good.yaml")
	if status, _, got := call("check", "bad.yaml"); status != cli.BadInput || !strings.Contains(got, `there is no task "Ad"; did you mean "Add"?`) {
		t.Errorf("status %d\n%s", status, got)
	}
	if status, _, got := call("convert", "good.yaml", "good.xml"); status != cli.BadInput || !strings.Contains(got, "domains cannot be converted") {
		t.Errorf("status %d\n%s", status, got)
	}
}
