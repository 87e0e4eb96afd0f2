// Command train teaches a network the portfolio search's choices in battles of 8 against 8, and writes its model file.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/example/arena"
)

type flags struct {
	Model   string `arg:"" optional:"" help:"The model file to write."`
	Seed    uint64 `default:"1" help:"Seeds the battles and the training."`
	Battles int    `default:"${battles}" help:"How many battles to learn from."`
	Epochs  int    `default:"${epochs}" help:"How many passes to make over them."`
}

// Validate is called by kong.
func (f *flags) Validate() error {
	if f.Battles < 1 || f.Battles > 100_000 || f.Epochs < 1 || f.Epochs > 10_000 {
		return errors.New("--battles must be 1 to 100000, and --epochs 1 to 10000")
	}
	return nil
}

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(args []string, stdout, stderr io.Writer) (status int) {
	var f flags
	parser := kong.Must(&f, kong.Name("train"), kong.Description("Trains a unit's tactical choice."), kong.Writers(stdout, stderr),
		kong.Vars{"battles": fmt.Sprint(arena.UsualBattles), "epochs": fmt.Sprint(arena.UsualEpochs)})
	return cli.Run(parser, args, func() error { return train(f, stdout, stderr) })
}

func train(f flags, stdout, stderr io.Writer) error {
	if err := cli.CheckOutput(f.Model); err != nil {
		return err
	}
	fmt.Fprintf(stderr, "watching the search fight %d battles\n", f.Battles)
	net, r, err := arena.Train(arena.Course{Seed: f.Seed, Battles: f.Battles, Epochs: f.Epochs, Progress: func(epoch int, loss float64) {
		fmt.Fprintf(stderr, "epoch %d of %d: loss %.4f\n", epoch, f.Epochs, loss)
	}})
	if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "It agrees with %.1f%% of %d choices in other battles. The commonest choice makes up %.1f%%.\n", 100*r.Agreement, r.Choices, 100*r.Commonest)
	if f.Model == "" {
		return nil
	}
	file, err := net.MarshalBinary()
	if err != nil {
		return err
	}
	return cli.WriteFile(f.Model, file)
}
