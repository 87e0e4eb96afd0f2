package hddl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/noumiso/noumiso/planner/htn/hddl"
)

const travel = `(define (domain travel)
  (:types town)
  (:predicates (at ?t - town) (road ?from ?to - town))
  (:task reach :parameters (?to - town))
  (:method stay :parameters (?to - town) :task (reach ?to) :precondition (at ?to) :subtasks ())
  (:method go :parameters (?from ?via ?to - town) :task (reach ?to)
    :ordered-subtasks (and (walk ?from ?via) (reach ?to)))
  (:action walk :parameters (?from ?to - town)
    :precondition (and (at ?from) (road ?from ?to))
    :effect (and (not (at ?from)) (at ?to))))`

const trip = `(define (problem trip) (:domain travel)
  (:objects Kyoto Uji Nara - town)
  (:htn :subtasks (reach Nara))
  (:init (at Kyoto) (road Kyoto Uji) (road Uji Nara)))`

func Example() {
	domain, err := hddl.Parse("travel.hddl", travel)
	if err != nil {
		log.Fatal(err)
	}
	problem, err := hddl.Parse("trip.hddl", trip)
	if err != nil {
		log.Fatal(err)
	}
	compiled, err := hddl.Compile(domain, problem)
	if err != nil {
		log.Fatal(err)
	}
	plan, err := hddl.Solve(context.Background(), compiled) // give a hard problem a deadline
	if err != nil {
		log.Fatal(err)
	}
	for i := range plan.Len() {
		fmt.Println(plan.Step(i))
	}
	// Output:
	// walk(Kyoto, Uji)
	// walk(Uji, Nara)
}
