package cli

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kong"
)

// The exit statuses.
const (
	Succeeded = iota
	BadInput
	BadUsage
)

// UsageError is a mistake in the arguments that the parser could not see.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Run parses the arguments, calls the program, prints any error under the program's name, and returns the exit status.
func Run(parser *kong.Kong, args []string, program func() error) (status int) {
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintf(parser.Stderr, "%s: %v (see --help)\n", parser.Model.Name, err)
		return BadUsage
	}
	err := program()
	if err == nil {
		return Succeeded
	}
	fmt.Fprintf(parser.Stderr, "%s: %v\n", parser.Model.Name, err)
	if errors.As(err, new(UsageError)) {
		return BadUsage
	}
	return BadInput
}
