// Package neural is a small multilayer network for choices that are easier to demonstrate than to write down.
// docs/strategy.md is the guide.
//
//   - Make a [Network] with [New], and teach it with [Network.Train].
//   - Keep it in a model file with [Network.MarshalBinary] and [Load].
//   - Ask it with [Network.Infer] or [Network.Choose], or from a tree through [DefineSelector] and [DefineScorer].
//
// Training and inference give the same bits on every platform. Inference does not allocate and is safe for concurrent
// use, so it suits a query's scorer. "go run ./example/train tactic.model" trains a network on the decisions of a
// portfolio search, and takes --seed, --battles and --epochs.
//
// # Model files
//
// A model file is binary and little-endian. It has these parts, in order:
//
//   - 16 bytes: "noumiso model", 0x89, CR and LF.
//   - 2 bytes: the version, 1.
//   - The names of the inputs, then those of the outputs. Each list has a 2-byte count, and each name a 1-byte length.
//   - A 2-byte count of hidden layers, and a 2-byte width for each.
//   - 1 byte: 1 if the network has been trained, or else 0.
//   - Each input's mean, then each input's scale, as float32.
//   - By layer and unit: its bias, then a weight for each unit of the layer before, as float32.
//   - 4 bytes: the CRC-32 (IEEE) of all the above.
package neural
