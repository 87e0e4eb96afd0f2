// Package browsertest drives the inspector and the wasm page in headless Chromium. It is a module of its own, so that
// the library neither needs a browser for its tests nor depends on a driver.
//
// With -shots DIR, the tests also save screenshots there.
package browsertest
