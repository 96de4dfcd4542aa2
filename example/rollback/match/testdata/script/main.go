// Script is the headless run without Ebitengine, which is quick to build for other platforms.
package main

import (
	"log"
	"os"

	"github.com/toki/toki/example/rollback/match"
)

func main() {
	if err := match.PlayScript(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
