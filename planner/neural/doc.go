// Package neural is a small multilayer network for choices that are easier to show than to write down.
// docs/neural.md is its guide.
//
//   - Make a [Network] with [New], and teach it with [Network.Train].
//   - Keep it in a model file with [Network.MarshalBinary] and [Load].
//   - Ask it with [Network.Infer] or [Network.Choose], or from a tree through [DefineSelector] and [DefineScorer].
//
// Training and inference give the same bits on every target.
package neural
