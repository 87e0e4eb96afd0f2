// Command guides runs the program of one guide, and draws it. guides_test.go adds the programs from their pages.
//
//	guides NAME PICTURE.png
package main

import (
	"bytes"
	"image/png"
	"log"
	"os"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav/mapfile"
)

var (
	programs = map[string]func(){}
	painter  func(*sheet)
	page     sheet
)

// look is called after each step of the program.
func look(ai *noumiso.AI, level *mapfile.Map) {
	page.ai, page.level = ai, level
	painter(&page)
}

func main() {
	name, file := os.Args[1], os.Args[2]
	painter = painters[name]
	programs[name]()
	if page.Picture == nil {
		log.Fatal("the moment for the picture never came")
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, page.Image()); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(file, encoded.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
