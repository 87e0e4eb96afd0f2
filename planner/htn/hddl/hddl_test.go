package hddl_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/hddl"
)

func compile(domain, problem string) (*htn.Domain, error) {
	files := fstest.MapFS{"d.hddl": {Data: []byte(domain)}, "p.hddl": {Data: []byte(problem)}}
	d, errDomain := hddl.Read(files, "d.hddl")
	p, errProblem := hddl.Read(files, "p.hddl")
	if err := errors.Join(errDomain, errProblem); err != nil {
		return nil, err
	}
	return hddl.Compile(d, p)
}

func solve(domain, problem string) (string, error) {
	d, err := compile(domain, problem)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	plan, err := hddl.Solve(ctx, d)
	if err != nil {
		return "", err
	}
	return hddl.Format(plan), nil
}

func TestCompetitionProblems(t *testing.T) {
	data := os.DirFS("../../../../shared/data/hddl")
	names, _ := fs.Glob(data, "*-order/*/*.hddl")
	features, _ := fs.Glob(data, "feature-tests/*.hddl")
	names = slices.DeleteFunc(append(names, features...), func(name string) bool { return strings.HasSuffix(name, "domain.hddl") })
	if len(names) == 0 {
		t.Skip("the competition's problems are not in ../shared/data/hddl")
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			problem, _ := fs.ReadFile(data, name)
			domain, err := fs.ReadFile(data, path.Join(path.Dir(name), "domain.hddl"))
			if err != nil {
				domain, _ = fs.ReadFile(data, strings.TrimSuffix(name, ".hddl")+"-domain.hddl")
			}
			plan, err := solve(string(domain), string(problem))
			if err == nil {
				err = verify(string(domain), string(problem), plan)
			}
			if err != nil {
				t.Fatalf("%v\n%s", err, plan)
			}
			if shouted, err := solve(string(domain), strings.ToUpper(string(problem))); !strings.EqualFold(shouted, plan) {
				t.Errorf("in capitals the plan is another: %v\n%s", err, shouted)
			}
		})
	}
}

// A door needs two keys turned, and each is turned between the two halves of the other's task.
const (
	vault = `(define (domain vault)
  (:types key)
  (:predicates (in ?k - key) (turned ?k - key) (open))
  (:task Work :parameters (?k - key))
  (:method by-hand :parameters (?k - key) :task (work ?k)
    :ordered-subtasks (and (insert ?k) (turn ?k)))
  (:action insert :parameters (?k - key) :effect (in ?k))
  (:action turn :parameters (?k - key)
    :precondition (forall (?j - key) (in ?j))
    :effect (and (turned ?k))))`
	heist = `(define (problem heist) (:domain vault)
  (:objects Gold iron - key)
  (:htn :subtasks (and (a (work gold)) (b (work iron))) :ordering ())
  (:init)
  (:goal (turned iron)))`
	heistPlan = `==>
0 insert Gold
1 insert iron
2 turn iron
3 turn Gold
root 4 5
4 Work Gold -> by-hand 0 3
5 Work iron -> by-hand 1 2
<==
`
)

func TestUnorderedTasksInterleave(t *testing.T) {
	if plan, err := solve(vault, heist); plan != heistPlan {
		t.Fatalf("got %v\n%s", err, plan)
	}
}

func TestVerifierRefusesBadPlans(t *testing.T) {
	if err := verify(vault, heist, heistPlan); err != nil {
		t.Fatal(err)
	}
	for _, edit := range [][2]string{
		{"1 insert iron\n2 turn iron", "2 turn iron\n1 insert iron"},
		{"by-hand 0 3", "by-hand 0 2"},
		{"root 4 5", "root 4 4"},
		{"root", "9 insert iron\nroot"},
		{"Gold -> by-hand", "Gold -> by-foot"},
	} {
		if verify(vault, heist, strings.Replace(heistPlan, edit[0], edit[1], 1)) == nil {
			t.Errorf("accepted a plan with %q", edit[1])
		}
	}
	for _, edit := range [][2]string{{":ordering ()", ":ordering (< a b)"}, {"(turned iron)", "(open)"}} {
		if verify(vault, strings.Replace(heist, edit[0], edit[1], 1), heistPlan) == nil {
			t.Errorf("accepted the plan for a problem with %q", edit[1])
		}
	}
	if verify(strings.Replace(vault, ":ordered-sub", ":precondition (turned ?k) :ordered-sub", 1), heist, heistPlan) == nil {
		t.Error("accepted a method whose precondition holds only after it")
	}
}

func TestFurtherConstructs(t *testing.T) {
	const domain = `(define (domain d) (:types a b c) (:constants x - a y - b z - c) (:predicates (p ?v) (q ?v -a))
	  (:task t :parameters (?u ?v))
	  (:method same :parameters (?u) :task (t ?u ?u) :subtasks (mark ?u))
	  (:method other :parameters (?u - (either b c) ?w) :task (t x ?u) :subtasks (and (s (mark ?u)) (r (wipe))) :order (r < s))
	  (:action wipe :precondition (and (exists (?v - a) (p ?v)) (imply (p y) (q x))) :effect (forall (?v) (not (p ?v))))
	  (:action mark :parameters (?v) :effect (and (p ?v) (not (p ?v)))))`
	plan, err := solve(domain, `(define (problem p) (:htn :parameters (?k - c) :ordered-tasks (and (t x x) (t x ?k))) (:init (not (p y))) (:goal (and (p z) (not (p x)))))`)
	if !strings.HasPrefix(plan, "==>\n0 mark x\n1 wipe\n2 mark z\nroot") {
		t.Fatalf("got %v\n%s", err, plan)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"(turn ?k)))", "(trun ?k)))", `d.hddl:6:41: there is no task "trun"; did you mean "turn"?`},
		{"(insert ?k) (turn", "(insert ?k ?k) (turn", `d.hddl:6:29: task "insert" takes 1 argument, but is given 2`},
		{":ordering ()", ":ordering (and (< a b) (< b a))", `p.hddl:3:`},
		{":ordering ()", ":ordering (and (< a b) (< b a))", `the orderings form a cycle: a < b < a`},
		{":ordering ()", ":ordering (< a c)", `p.hddl:3:72: `},
		{":effect (in ?k)", ":effect (when (open) (in ?k))", `d.hddl:7:51: "when" is not supported`},
		{":effect (in ?k)", ":effect (or (open) (in ?k))", `d.hddl:7:50: this is a condition`},
		{"(:types key)", "(:types key) (:functions (cost))", `d.hddl:2:16: ":functions" is not supported in a domain`},
		{"(:types key)", "(:types key", `d.hddl:2:3: this "(" is never closed`},
		{"(:init)", "(:init))", `p.hddl:5:24: this ")" closes nothing`},
		{"(:init)", "(:init (= (cost) 0))", `p.hddl:4:13: an argument is an object or a variable; functions are not supported`},
		{"(:init)", "(:init (in lead))", `p.hddl:4:14: there is no object or parameter "lead"`},
		{"iron - key", "iron - kye", `p.hddl:2:25: there is no type "kye"; did you mean "key"?`},
		{"(in ?j)", "(in ?z)", `d.hddl:9:42: there is no object or parameter "?z"`},
		{"(:init)", strings.Repeat("(", 200), "nested more than 128 deep"},
		{"(in ?j))", strings.Repeat("(forall (?a ?b ?c ?d - key) ", 9) + "(open)" + strings.Repeat(")", 10), "over 4194304 terms"},
		{"(turned iron)", "(open)", "no plan for the problem\n  the problem ends without the goal open"},
		{":ordering ()", ":ordering (< a b)", "no plan for the problem\n  Work(Gold) by \"by-hand\" > turn(Gold) needs in(iron)"},
	} {
		_, err := solve(strings.Replace(vault, c.from, c.to, 1), strings.Replace(heist, c.from, c.to, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v\nwant %s", c.to, err, c.want)
		}
	}
}

func TestEndlessProblemsEnd(t *testing.T) {
	const domain = `(define (domain d) (:predicates (p)) (:task t) (:action a)
	  (:method again :task (t) :ordered-subtasks (and (t) (a))))`
	const problem = `(define (problem p) (:htn :subtasks (t)) (:init))`
	if _, err := solve(domain, problem); err == nil || !strings.Contains(err.Error(), "within the limit of 1024 repeats") {
		t.Errorf("got %v", err)
	}
	d, _ := compile(strings.Replace(domain, "(:task t)", "(:task t) (:method fork :task (t) :subtasks (and (t) (t)))", 1), problem)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := hddl.Solve(ctx, d); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Random problems hide a plan: some order of their actions works by construction. The search must find one that the
// verifier accepts, however the tasks have to interleave.
func TestRandomInterleavings(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		domain, chains, truth := "(define (domain d) (:predicates (p0) (p1) (p2) (p3))", make([]string, 3), [4]bool{}
		literal := func(i int) string {
			if truth[i] {
				return fmt.Sprintf("(p%d)", i)
			}
			return fmt.Sprintf("(not (p%d))", i)
		}
		for a := range 9 {
			needs, flips := literal(r.IntN(4))+literal(r.IntN(4)), r.IntN(4)
			truth[flips] = !truth[flips]
			domain += fmt.Sprintf("(:action a%d :precondition (and %s) :effect %s)", a, needs, literal(flips))
			chains[r.IntN(3)] += fmt.Sprintf("(a%d)", a)
		}
		for i, chain := range chains {
			domain += fmt.Sprintf("(:task t%d) (:method decoy%[1]d :task (t%[1]d) :subtasks (and (a%d) (a%d)))", i, r.IntN(9), r.IntN(9))
			domain += fmt.Sprintf("(:method m%d :task (t%[1]d) :ordered-subtasks (and %s))", i, chain)
		}
		domain += ")"
		problem := "(define (problem p) (:htn :subtasks (and (t0) (t1) (t2))) (:init) (:goal (and " + literal(0) + literal(1) + literal(2) + ")))"
		plan, err := solve(domain, problem)
		if err == nil {
			err = verify(domain, problem, plan)
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, err, domain, plan)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(vault, heist)
	f.Add(`(define (domain d) (:types a - b) (:constants c - (either a)) (:task t :parameters (?x)) (:method m :parameters (?y - a) :task (t c) :constraints (sortof ?y - b) :subtasks (t ?y)))`,
		`(define (problem p) (:htn :parameters (?v) :tasks (t ?v)) (:goal (or (exists (?z) (= ?z c)))))`)
	f.Fuzz(func(t *testing.T, domain, problem string) {
		d, err := compile(domain, problem)
		var faults bt.Errors
		if errors.As(err, &faults) && faults[0].At.Line == 0 {
			t.Fatalf("an error has no position: %v", err)
		}
		if err == nil {
			var p htn.Planner
			p.Begin(htn.Request{Domain: d})
			if p.Work(20_000); p.Why() == "" {
				hddl.Format(p.Plan())
			}
		}
	})
}
