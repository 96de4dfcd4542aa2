package main

import (
	"fmt"
	"slices"
	"strings"
)

// row is a line of the table.
type row struct {
	name          string // for -rows
	work, against string
	floor, aim    string

	// size is how many things each side is given. A test uses fewer.
	size  int
	pairs []pair // each gives one figure in a cell
	unit  unit
}

// pair makes the two sides of a comparison, each with n things.
type pair struct{ baseline, toki func(n int) side }

// unit is what the ratio of a row says.
type unit int

const (
	timesAsFast unit = iota
	timesTheTime
	timesTheMemory
)

var rows = []row{
	{
		name: "game", work: "1,000 entities, each with an animation, a timer and two cooldowns; 100 tweens",
		against: "The same by hand, with gween", floor: "1×", aim: "3×",
		size: 1000, pairs: []pair{{gameByHand, game}},
	},
	{
		name: "timers", work: "10,000 timers", against: "A query that counts down", floor: "6×", aim: "20×",
		size: 10_000, pairs: []pair{{publishingCountdowns, spawnedTimers}},
	},
	{
		name: "quiet", work: "The same, `Quiet`", against: "That query, without events", floor: "15×", aim: "110×",
		size: 10_000, pairs: []pair{{quietCountdowns, quietTimers}},
	},
	{
		name: "own", work: "10,000 timers on the game's entities", against: "A query that counts down", floor: "2×", aim: "5×",
		size: 10_000, pairs: []pair{{publishingCountdowns, timersOnOwnEntities}},
	},
	{
		name: "few", work: "10 timers", against: "A query that counts down", aim: "1×",
		size: 10, pairs: []pair{{publishingCountdowns, spawnedTimers}},
	},
	{
		name: "idle", work: "1,000,000 timers, none due", against: "An empty world", floor: "0.5×", aim: "1×",
		size: 1_000_000, pairs: []pair{{emptyWorld, timersNotDue}},
	},
	{
		name: "tables", work: "10,000 state tables", against: "A query loop", floor: "1.2×", aim: "3×",
		size: 10_000, pairs: []pair{{animationLoop, stateTables}},
	},
	{
		name: "when", work: "The same with a `When`", against: "The tables, and a query that asks it", floor: "0.5×", aim: "1×",
		size: 10_000, pairs: []pair{{tablesAskedByQuery, tablesWithWhen}},
	},
	{
		name: "tweens", work: "10,000 tweens of `float64` / `float32`", against: "gween in a query", floor: "2.5×", aim: "8×",
		size: 10_000, pairs: []pair{{gweenLoop[float64], tweens[float64]}, {gweenLoop[float32], tweens[float32]}},
	},
	{
		name: "coroutines", work: "10,000 coroutines", against: "Channels", floor: "1.2×", aim: "2×",
		size: 10_000, pairs: []pair{{channels, coroutines}},
	},
	{
		name: "checkpoint", work: "`Retake` / `Restore` of 10,000 plain entities", against: "A query that copies them", floor: "2×", aim: "8×",
		size: 10_000, pairs: []pair{{copyingOut, retaking}, {copyingBack, restoring}},
	},
	{
		name: "pointers", work: "The same, each with a pointer to a struct", against: "A query that copies those too", floor: "0.5×", aim: "2×",
		size: 10_000, pairs: []pair{{copyingBoxes(false), retakingBoxes}, {copyingBoxes(true), restoringBoxes}},
	},
	{
		name: "static", work: "`Record` with 10,000 of those `Static`, and 100 others", against: "The same without `Static`", floor: "0.2×", aim: "0.02×", unit: timesTheTime,
		size: 10_000, pairs: []pair{{recording(false, false), recording(true, false)}},
	},
	{
		name: "history", work: "A `History` of 60 such records", against: "The same without `Static`", floor: "0.2×", aim: "0.02×", unit: timesTheMemory,
		size: 10_000, pairs: []pair{{recording(false, true), recording(true, true)}},
	},
	{
		name: "save", work: "`Save` / `Load` of 10,000 plain entities", against: "`encoding/json` on a slice of their values", floor: "0.33×", aim: "1×",
		size: 10_000, pairs: []pair{{marshalling, saving}, {unmarshalling, loading}},
	},
	{
		name: "saves", work: "The same with 100,000", against: "10,000", floor: "40×", aim: "10×", unit: timesTheTime,
		size: 10_000, pairs: []pair{{saving, tenfold(saving)}, {loading, tenfold(loading)}},
	},
	{
		name: "tenfold", work: "`Retake` / `Restore` of 100,000 plain entities", against: "10,000", floor: "40×", aim: "10×", unit: timesTheTime,
		size: 10_000, pairs: []pair{{retaking, tenfold(retaking)}, {restoring, tenfold(restoring)}},
	},
	{
		name: "memory", work: "A `Checkpoint` of 100,000", against: "10,000", floor: "12×", aim: "10×", unit: timesTheMemory,
		size: 10_000, pairs: []pair{{taking, tenfold(taking)}},
	},
}

func tenfold(build func(n int) side) func(n int) side {
	return func(n int) side { return build(10 * n) }
}

func rowNames() string {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	return strings.Join(names, ", ")
}

// pick returns the rows in a list of names with commas between them, or all if the list is empty.
func pick(names string) ([]row, error) {
	if names == "" {
		return rows, nil
	}
	var picked []row
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(rows, func(r row) bool { return r.name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("there is no row %q; the rows are %s", name, rowNames())
		}
		picked = append(picked, rows[i])
	}
	return picked, nil
}
