// Command bench measures toki beside what a game would otherwise write, and prints the table of
// docs/performance.md. From the top of the repository:
//
//	go run -C internal/bench .
//	go run -C internal/bench . -rows game,quiet
//	go run -C internal/bench . -rows game -cpuprofile cpu.prof
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"strings"
)

func main() {
	names := flag.String("rows", "", "run only these rows, with commas between them: "+rowNames())
	profile := flag.String("cpuprofile", "", "print no table, and write a CPU profile of toki's side of the rows to this file")
	rounds := flag.Int("rounds", 9, "how often each side is timed")
	flag.Parse()
	picked, err := pick(*names)
	check(err)
	if *rounds < 1 {
		log.Fatalf("-rounds is %d; use 1 or more", *rounds)
	}
	if *profile != "" {
		check(writeProfile(*profile, picked, *rounds))
		return
	}
	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	printLine("Row", "Work", "Against", "Baseline", "toki", "Ratio", "Floor", "Aim")
	printLine("---", "---", "---", "---", "---", "---", "---", "---")
	for _, r := range picked {
		baseline, toki, ratio := r.measure(*rounds)
		printLine("`"+r.name+"`", r.work, r.against, baseline, toki, ratio, r.floor, r.aim)
	}
}

func printLine(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
