// Gen draws the example's sprites and writes each as a PNG with JSON in Aseprite's export format.
//
// It uses whole numbers only, so that every platform draws the same pixels.
package main

import (
	"flag"
	"log"
)

func main() {
	dir := flag.String("out", "sheets", "the folder to write to")
	flag.Parse()
	if err := generate(*dir); err != nil {
		log.Fatal(err)
	}
}

func generate(dir string) error {
	for _, s := range []sprite{hero(), slime(), bat(), chest(), coin(), torch(), tiles()} {
		if err := s.write(dir); err != nil {
			return err
		}
	}
	return nil
}
