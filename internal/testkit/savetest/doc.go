// Package savetest has the small games that wrote testdata/v1/saves, for tests that load those files.
//
// The files were written by the library as of commit b5167e1, and never change. For each [Scenario], one game was
// populated and run with [Game.RunTo]:
//
//   - At each of its Saves, a snapshot went to NAME-FRAME.save, and then [Game.Describe] to NAME-FRAME.txt.
//   - At its Final frame, [Game.Outcome] went to NAME.txt.
//
// For each of [Recordings], another game was run to From, and recorded from there until To.
//
// The files fit only these keys, trees, domains and maps, so those must not change either. The package uses the public
// API alone, so that it compiles with every later release.
package savetest
