package overlay

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const unnamed = "-"

// duration takes at most seven letters, up to the limit of a time.Duration.
func duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < 100*time.Second:
		return fmt.Sprintf("%.2fs", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%dm%02ds", d/time.Minute, d%time.Minute/time.Second)
	case d < 100*time.Hour:
		return fmt.Sprintf("%dh%02dm", d/time.Hour, d%time.Hour/time.Minute)
	}
	return fmt.Sprintf("%dd", d/day)
}

func factor(f float64) string { return fmt.Sprintf("×%.3g", f) }

func thousands(n int) string {
	var out strings.Builder
	digits := strconv.Itoa(n)
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%3 == 0 {
			out.WriteByte(',')
		}
		out.WriteRune(digit)
	}
	return out.String()
}
