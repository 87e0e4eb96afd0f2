module github.com/noumiso/noumiso/donburiai/example

go 1.25.0

require (
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/kelindar/tile v1.7.0
	github.com/quasilyte/gmath v0.0.0-20250817142619-e0a8c6ee09b3
	github.com/noumiso/noumiso v0.0.0-20261231130406-52800b1adc7a
	github.com/noumiso/noumiso/donburiai v0.0.0-00010101000000-000000000000
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/expr-lang/expr v1.18.2 // indirect
	github.com/kelindar/intmap v1.5.0 // indirect
	github.com/kelindar/iostream v1.4.0 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/image v0.45.0 // indirect
	golang.org/x/sync v0.22.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace (
	github.com/noumiso/noumiso => ../../
	github.com/noumiso/noumiso/donburiai => ../
)
