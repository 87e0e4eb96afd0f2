package neural

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func names(prefix string, n int) (all []string) {
	for i := range n {
		all = append(all, fmt.Sprint(prefix, i))
	}
	return all
}

func noise(random *rng.Stream, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.Between(-2, 2))
	}
	return values
}

func randomNetwork(t *rapid.T) (*Network, *rng.Stream) {
	seed, width := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 6)
	random := rng.New(seed, 9)
	n := must(New(Design{
		Inputs: names("x", width.Draw(t, "in")), Outputs: names("y", width.Draw(t, "out")),
		Hidden: rapid.SliceOfN(width, 0, 3).Draw(t, "hidden"),
	}, seed))
	n.weights, n.mean, n.scale = noise(&random, len(n.weights)), noise(&random, len(n.mean)), noise(&random, len(n.scale))
	return n, &random
}

func TestBackpropagationMatchesFiniteDifferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, random := randomNetwork(t)
		e, out := Examples{Inputs: noise(random, 3*len(n.mean))}, len(n.design.Outputs)
		if rapid.Bool().Draw(t, "targets") {
			e.Targets = noise(random, 3*out)
		} else {
			e.Choices = []int{random.IntN(out), random.IntN(out), random.IntN(out)}
		}
		for i := range n.weights {
			n.weights[i] /= 2 // or the loss is too large for its differences to be exact
		}
		if worst := must(n.CheckGradient(e)); !(worst < 1e-6) {
			t.Fatalf("the gradient is off by %v", worst)
		}
	})
}

func TestABatchEqualsItsRowsAndTheTrainersOwnPass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, random := randomNetwork(t)
		rows, in, out := rapid.IntRange(1, 11).Draw(t, "rows"), len(n.mean), len(n.design.Outputs)
		inputs, batch, alone := noise(random, rows*in), make([]float32, rows*out), make([]float32, out)
		n.Infer(batch, inputs)
		twin := newLearner(n, Examples{Inputs: inputs, Targets: batch})
		for row := range rows {
			if n.Infer(alone, inputs[row*in:][:in]); !slices.Equal(alone, batch[row*out:][:out]) {
				t.Fatalf("row %d is %v alone, but in a batch %v", row, alone, batch[row*out:][:out])
			}
			if loss := twin.forward(row); loss > 1e-6 {
				t.Fatalf("row %d is %v, but in float64 %v", row, alone, twin.active[len(n.layers)])
			}
		}
	})
}

// duels has a rule that no line separates, in units of very different sizes.
func duels(seed uint64, n int) (e Examples) {
	random := rng.New(seed, 0)
	for range n {
		hp, reach, choice := random.Between(0, 1000), random.Between(0, 1), 0
		if (hp > 500) != (reach > 0.5) {
			choice = 1
		}
		e.Inputs, e.Choices = append(e.Inputs, float32(hp), float32(reach)), append(e.Choices, choice)
	}
	return e
}

func duellist(t testing.TB) *Network {
	n := must(New(Design{Inputs: []string{"hp", "reach"}, Outputs: []string{"fight", "flee"}, Hidden: []int{12}}, 1))
	if err := n.Train(duels(1, 1000), Training{}); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestItLearnsAChoiceTheSameWayEachTime(t *testing.T) {
	n := duellist(t)
	if share := must(n.Agreement(duels(2, 1000))); share < 0.96 {
		t.Errorf("it agrees in %v of new cases", share)
	}
	if !slices.Equal(n.weights, duellist(t).weights) {
		t.Error("two trainings differ")
	}
	if n.Choose([]float32{float32(math.NaN()), 0.9}) != n.Choose([]float32{n.mean[0], 0.9}) {
		t.Error("NaN does not count as the mean")
	}
	inputs, outputs := duels(3, 9).Inputs, make([]float32, 18)
	if allocs := testing.AllocsPerRun(10, func() { n.Infer(outputs, inputs); n.Choose(inputs[:2]) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestItLearnsAFunction(t *testing.T) {
	random := rng.New(1, 0)
	e := Examples{Inputs: noise(&random, 500)}
	for _, x := range e.Inputs {
		e.Targets = append(e.Targets, x*x)
	}
	var losses []float64
	n, got := must(New(Design{Inputs: []string{"x"}, Outputs: []string{"square"}, Hidden: []int{16, 16}}, 1)), make([]float32, 2)
	if err := n.Train(e, Training{Progress: func(_ int, loss float64) { losses = append(losses, loss) }}); err != nil {
		t.Fatal(err)
	}
	if n.Infer(got, []float32{-1.5, 0.5}); len(losses) != 30 || math.Abs(float64(got[0])-2.25) > 0.1 || math.Abs(float64(got[1])-0.25) > 0.1 {
		t.Errorf("squares are %v, after losses of %v", got, losses)
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	n, nan := duellist(t), float32(math.NaN())
	before := must(n.MarshalBinary())
	design := func(d Design) error { _, err := New(d, 1); return err }
	for want, err := range map[string]error{
		"0 inputs":                     design(Design{Outputs: []string{"y"}}),
		`two outputs are called "Y"`:   design(Design{Inputs: []string{"x"}, Outputs: []string{"y", "Y"}}),
		"hidden layer 2 has 257 units": design(Design{Inputs: []string{"x"}, Outputs: []string{"y"}, Hidden: []int{1, 257}}),
		"rows of 2":                    n.Train(Examples{Inputs: []float32{1}, Choices: []int{0}}, Training{}),
		"either Choices or Targets":    n.Train(Examples{Inputs: []float32{1, 2}}, Training{}),
		"1 cases need 1 Choices":       n.Train(Examples{Inputs: []float32{1, 2}, Choices: []int{0, 0}}, Training{}),
		`"reach" of case 0 is NaN`:     n.Train(Examples{Inputs: []float32{1, nan}, Choices: []int{0}}, Training{}),
		"chooses output 2":             n.Train(Examples{Inputs: []float32{1, 2}, Choices: []int{2}}, Training{}),
		"cannot be negative":           n.Train(duels(1, 5), Training{Rate: -1}),
		"diverged":                     n.Train(duels(1, 5), Training{Rate: 1e300}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error lacks %q: %v", want, err)
		}
	}
	if !slices.Equal(before, must(n.MarshalBinary())) {
		t.Error("a failed training changed the network")
	}
}

func load(data []byte) (*Network, error) {
	return Load(fstest.MapFS{"a.model": {Data: data}}, "a.model")
}

func seal(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

// Version 1, written out by its description in doc.go: y = 0.5 + 3·(x − 1)·2.
const firstVersion = "noumiso model\x89\r\n\x01\x00" + "\x01\x00\x01x" + "\x01\x00\x01y" + "\x00\x00" + "\x01" +
	"\x00\x00\x80\x3f" + "\x00\x00\x00\x40" + "\x00\x00\x00\x3f" + "\x00\x00\x40\x40"

func TestModelFiles(t *testing.T) {
	y := make([]float32, 1)
	if must(load(seal([]byte(firstVersion)))).Infer(y, []float32{2}); y[0] != 6.5 {
		t.Errorf("the version 1 model gives %v, want 6.5", y[0])
	}
	file := must(duellist(t).MarshalBinary())
	if !slices.Equal(file, must(must(load(file)).MarshalBinary())) {
		t.Error("a model does not round-trip")
	}
	for want, data := range map[string][]byte{
		"not a noumiso model": []byte("{}"),
		"has version 2":       seal([]byte(strings.Replace(firstVersion, "\n\x01", "\n\x02", 1))),
		"cut short":           file[:len(file)-1],
		"it holds NaN":        seal([]byte(strings.Replace(firstVersion, "\x40\x40", "\xc0\x7f", 1))),
		"needs 16 bytes":      seal([]byte(firstVersion + "more")),
	} {
		if _, err := load(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error lacks %q: %v", want, err)
		}
	}
	largest := Design{Inputs: names(strings.Repeat("x", maxName-3), maxWidth), Outputs: names(strings.Repeat("y", maxName-3), maxWidth)}
	largest.Hidden = slices.Repeat([]int{maxWidth}, maxHidden)
	if _, err := load(must(must(New(largest, 1)).MarshalBinary())); err != nil {
		t.Error(err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(firstVersion))
	f.Fuzz(func(t *testing.T, body []byte) {
		if n, err := load(seal(body)); err == nil && n.Choose(make([]float32, len(n.mean))) >= len(n.design.Outputs) {
			t.Error("it chose an output that it lacks")
		}
	})
}

type agent struct{ board blackboard.Board }

func (a *agent) Blackboard() *blackboard.Board { return &a.board }

func TestATreeAsksTheNetwork(t *testing.T) {
	var schema blackboard.Schema
	hp, score := must(blackboard.Declare[float64](&schema, "hp")), must(blackboard.Declare[float64](&schema, "score"))
	tactic, l, n := must(blackboard.Declare[blackboard.Name](&schema, "tactic")), bt.NewLibrary[*agent](&schema), duellist(t)
	var did []string
	act := func(name string) bt.Node {
		return l.Task(name, func(*agent) bt.Status { did = append(did[:0], name); return bt.Running })
	}
	selector := DefineSelector(l, "Tactic", n).With("reach", "0.1").Every(0, 0)
	tree := must(l.Compile("duel", DefineScorer(l, "Fear", n).WithKey("score", score).With("output", "flee").With("reach", "0.1").Then(
		selector.WithKey("choice", tactic).Then(bt.Switch(tactic, n.Design().Outputs, act("fight"), act("flee"))))))

	a, want := &agent{}, make([]float32, 2)
	schema.Link(&a.board)
	var cursor bt.Cursor
	cursor.Reset(tree)
	runner := bt.Runner[*agent]{Agent: a, Board: &a.board, Rand: new(bt.Rand)}
	frame := func() { runner.Now += 1000; runner.Serve(&cursor); runner.Tick(&cursor) }
	for i, points := range []float64{100, 900} {
		hp.Set(&a.board, points)
		frame()
		if n.Infer(want, []float32{float32(points), 0.1}); did[0] != n.design.Outputs[i] || score.Get(&a.board) != float64(want[1]) {
			t.Errorf("at %v hp it did %v and scored %v; outputs are %v", points, did, score.Get(&a.board), want)
		}
	}
	if allocs := testing.AllocsPerRun(10, frame); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}

	mood := blackboard.Enum(must(blackboard.Declare[blackboard.Name](&schema, "mood")), "fight", "hide")
	_, err := l.Compile("wrong", bt.Use("Tactic").WithKey("choice", mood).Then(bt.Wait(1)))
	for _, want := range []string{`output "flee", which is no choice`, `unknown key "reach"`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error lacks %q: %v", want, err)
		}
	}
}

func BenchmarkInfer(b *testing.B) {
	n, random := must(New(Design{Inputs: names("x", 16), Outputs: names("y", 4), Hidden: []int{32, 32}}, 1)), rng.New(1, 0)
	for _, rows := range []int{1, 256} {
		b.Run(fmt.Sprint("rows=", rows), func(b *testing.B) {
			inputs, outputs := noise(&random, 16*rows), make([]float32, 4*rows)
			for b.Loop() {
				n.Infer(outputs, inputs)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
