// Package savetest has the small games that wrote the saves folders under testdata, for tests that load those files.
//
// For each [Scenario], one game was populated and run with [Game.RunTo]:
//
//   - At each of its Saves, a snapshot went to NAME-FRAME.save, and then [Game.Describe] to NAME-FRAME.txt.
//   - At its Final frame, [Game.Outcome] went to NAME.txt.
//
// For each of [Recordings], another game was run to From, and recorded from there until To.
//
// The library as of commit b5167e1 wrote version 1. TestWriteSaves in the root package writes the present version.
// Once a version is released its files never change. They fit only these keys, trees, domains and maps, so those must
// not change either. The package uses the public API alone, so that it compiles with every later release.
package savetest
