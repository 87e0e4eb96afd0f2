module github.com/noumiso/noumiso

go 1.25.0

require (
	github.com/alecthomas/kong v1.17.0
	github.com/cespare/xxhash/v2 v2.3.0
	github.com/expr-lang/expr v1.18.2
	github.com/google/go-cmp v0.7.0
	github.com/klauspost/compress v1.21.0
	go.yaml.in/yaml/v4 v4.0.0
	golang.org/x/image v0.45.0
	golang.org/x/text v0.41.0
	pgregory.net/rapid v1.3.0
)

require golang.org/x/sys v0.47.0
