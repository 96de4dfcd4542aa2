package main

import (
	"strings"
	"testing"
)

// The times mean nothing unless both sides do the same.
func TestBothSidesDoTheSameWork(t *testing.T) {
	for _, r := range rows {
		for _, p := range r.pairs {
			n := min(r.size, 200)
			baseline, toki := p.baseline(n), p.toki(n)
			if baseline.done == nil { // there is nothing to count, but a step must not fail
				baseline.step()
				toki.step()
			} else if err := sameWork(baseline, toki); err != nil {
				t.Errorf("%s: %v", r.name, err)
			}
			baseline.end()
			toki.end()
		}
	}
}

func TestUnequalWorkIsNoticed(t *testing.T) {
	if sameWork(publishingCountdowns(200), spawnedTimers(199)) == nil {
		t.Error("a missing timer was not noticed")
	}
	if sameWork(publishingCountdowns(200), quietTimers(200)) == nil {
		t.Error("missing events were not noticed")
	}
}

func TestRowsArePickedByName(t *testing.T) {
	picked, err := pick("quiet,game")
	if err != nil || len(picked) != 2 || picked[0].name != "quiet" || picked[1].name != "game" {
		t.Errorf("picked %v, with the error %v", picked, err)
	}
	if _, err := pick("game,quite"); err == nil || !strings.Contains(err.Error(), `"quite"`) {
		t.Errorf("the error for a misspelt row is %v", err)
	}
}

func TestNumbersHaveThreeDigitsAndNoExponent(t *testing.T) {
	for x, want := range map[float64]string{0.24749: "0.247", 10.04: "10", 999.9: "1000", 1612.3: "1610", 2.5e7: "25000000"} {
		if got := digits(x); got != want {
			t.Errorf("%v is written as %s, want %s", x, got, want)
		}
	}
}
