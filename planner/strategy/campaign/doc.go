// Package campaign launches waves from the triggers in a YAML or JSON file. [Load] the file, and give the script to a
// commander or call [Runner.Update] in each frame. docs/strategy.md has the format.
//
// A wave with "every" repeats at that interval, "times" times or else without end. With "times" alone, each launch
// follows the end of the previous one. A wave with no "to" has its goal chosen by the director.
package campaign
