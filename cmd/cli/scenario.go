package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav"
)

// Query asks for a path.
type Query struct {
	From, To nav.Tile
	// Optimal is the published length.
	Optimal float64
}

// Tolerance is how far a published length may be from the true one: some have two decimals.
const Tolerance = 0.011

const maxScenarioSize = 64 << 20

// ReadScenario reads the queries of a Moving AI .scen file, which must be for a map of that size.
func ReadScenario(file string, width, height int) (queries []Query, _ error) {
	in, err := Open(file, "")
	if err != nil {
		return nil, err
	}
	text, err := textfile.Read(in, in.Name, maxScenarioSize)
	if err != nil {
		return nil, in.Place(err)
	}
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		words := strings.Fields(line)
		if len(words) == 0 || len(queries) == 0 && strings.EqualFold(words[0], "version") {
			continue
		}
		q, err := readQuery(words, width, height)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, number, err)
		}
		queries = append(queries, q)
	}
	if len(queries) == 0 {
		return nil, fmt.Errorf("%s: there are no queries", file)
	}
	return queries, nil
}

// readQuery counts from the end, since the name of a map may have spaces.
func readQuery(words []string, width, height int) (q Query, err error) {
	const columns = 9
	if len(words) < columns {
		return q, fmt.Errorf("this line has %d columns, not %d: bucket, map, width, height, start x and y, goal x and y, length", len(words), columns)
	}
	var size nav.Tile
	words = words[len(words)-7:]
	for i, into := range []*int{&size.X, &size.Y, &q.From.X, &q.From.Y, &q.To.X, &q.To.Y} {
		*into, err = strconv.Atoi(words[i])
		if err != nil {
			return q, fmt.Errorf("%.40q is not a whole number, as a size or a place must be", words[i])
		}
	}
	q.Optimal, err = strconv.ParseFloat(words[6], 64)
	if err != nil {
		return q, fmt.Errorf("the length %.40q is not a number", words[6])
	}
	if size != (nav.Tile{X: width, Y: height}) {
		return q, fmt.Errorf("this query is for a map of %d×%d tiles, but the map has %d×%d", size.X, size.Y, width, height)
	}
	return q, nil
}
