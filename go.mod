module github.com/noumiso/noumiso

go 1.25
