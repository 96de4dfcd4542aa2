// Command bench measures toki beside what a game would otherwise write, and prints the tables of
// docs/performance.md. From the top of the repository:
//
//	go run -C internal/bench .
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
)

func main() {
	only := flag.String("only", "", "run only the rows that match this regular expression")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	flag.IntVar(&rounds, "rounds", rounds, "how often each side is timed")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	check(err)
	if *profile != "" {
		out, err := os.Create(*profile)
		check(err)
		check(pprof.StartCPUProfile(out))
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, t := range []table{speed(), scaling(), size(), tweenSize(), persisting(), rewinding()} {
		t.print(wanted)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// table is printed as Markdown, a row at a time.
type table struct {
	columns []string
	rows    []row
}

type row struct {
	name    string
	measure func() (cells []string)
}

func (t table) print(wanted *regexp.Regexp) {
	line := func(cells ...string) {
		for _, cell := range cells {
			fmt.Print("| ", cell, " ")
		}
		fmt.Println("|")
	}
	begun := false
	for _, r := range t.rows {
		if !wanted.MatchString(r.name) {
			continue
		}
		if !begun {
			begun = true
			fmt.Println()
			line(t.columns...)
			line(slices.Repeat([]string{"---"}, len(t.columns))...)
		}
		line(append([]string{r.name}, r.measure()...)...)
	}
}
