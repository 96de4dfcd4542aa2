package aseprite_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/toki/toki/components/aseprite"
)

const sizeLimit = 8 << 20

// endless counts the bytes read from it.
type endless int

func (e *endless) Read(p []byte) (int, error) {
	*e += endless(len(p))
	return len(p), nil
}

func TestSizeLimit(t *testing.T) {
	json := file{ms: uneven}.String()
	json += strings.Repeat(" ", sizeLimit-len(json))
	decode(t, json)
	wantError(t, json+" ", "8 MiB")

	var read endless
	if _, err := aseprite.Decode(&read); err == nil || read > sizeLimit+1 {
		t.Errorf("read %d bytes of an endless stream, with error %v", read, err)
	}
}

func TestEntryLimit(t *testing.T) {
	frames := slices.Repeat([]int{1}, 5)
	// 62,499 repeats of 4 steps and the first picture leave room for 3 more.
	long := tag("long", 0, 4, "pingpong", 62_499)
	sheet := decode(t, file{ms: frames, tags: list(long, forward("last", 0, 2))}.String())
	if n := len(sheet.States[0].Cels) + len(sheet.States[1].Cels); n != 250_000 {
		t.Errorf("got %d pictures", n)
	}
	wantError(t, file{ms: frames, tags: list(long, forward("last", 0, 3))}.String(), `tag "last"`, "250000", "Repeat")
}

func TestSmallFilesCannotClaimMuchMemory(t *testing.T) {
	many := func(item func(name string) string) string {
		items := make([]string, 1000)
		for i := range items {
			items[i] = item(fmt.Sprint("n", i))
		}
		return list(items...)
	}
	frames := slices.Repeat([]int{1}, 1000)
	blanks := strings.Repeat("{},", 250_000) + "{}"
	for name, c := range map[string]struct{ json, want string }{
		"repeats":           {file{ms: frames, tags: tag("a", 0, 999, "pingpong", 65535)}.String(), "limit"},
		"overlaps":          {file{ms: frames, tags: many(func(n string) string { return forward(n, 0, 999) })}.String(), "limit"},
		"events":            {file{ms: uneven, tags: tag("a", 0, 1, "pingpong", 65535), layers: many(func(n string) string { return layer("l", n) })}.String(), "limit"},
		"nested repeats":    {file{ms: frames[:400], tags: onion(200, "forward", 65535)}.String(), "limit"},
		"nested ping-pongs": {file{ms: frames[:400], tags: onion(200, "pingpong", 0)}.String(), "limit"},
		"a vast tag":        {file{ms: uneven, tags: forward("a", 0, 1<<24)}.String(), "limit"},
		"blank frames":      {`{"frames": [` + blanks + `]}`, "limit"},
		"blank tags":        {file{ms: uneven, tags: blanks}.String(), "limit"},
		"nesting":           {`{"meta": ` + strings.Repeat("[", 100_000), "depth"},
		"slices":            {file{ms: frames, slices: many(func(n string) string { return slice(n, "0: 0 0 1 1") })}.String(), "limit"},
		"a long name":       {file{ms: uneven, tags: forward(strings.Repeat("x", 100_000), 0, 9)}.String(), "ends at frame 3"},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wantError(t, c.json, c.want)
			runtime.ReadMemStats(&after)
			// The race detector, which runs with -short, keeps regexp from reusing its buffers.
			if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 && !testing.Short() {
				t.Errorf("%d bytes of JSON allocated %d", len(c.json), used)
			}
		})
	}
}

// BenchmarkGrowth decodes awkward files at two sizes, to show that ten times the input takes about
// ten times as long.
func BenchmarkGrowth(b *testing.B) {
	each := func(n int, item func(i int) string) []string {
		items := make([]string, n)
		for i := range items {
			items[i] = item(i)
		}
		return items
	}
	for name, build := range map[string]func(n int) file{
		"tags on one frame": func(n int) file {
			return file{ms: uneven, tags: list(each(n, func(i int) string { return tag(fmt.Sprint("t", i), 1, 2, "reverse", 2) })...)}
		},
		"tags in one tag": func(n int) file {
			inner := each(n, func(i int) string { return tag(fmt.Sprint("t", i), i, i, "forward", 2) })
			return file{names: each(n, func(i int) string { return fmt.Sprint(i, "_t", i) }), tags: list(append(inner, forward("all", 0, n-1))...)}
		},
		"raw lines": func(n int) file {
			return file{ms: uneven, layers: rawText(layer("l", strings.Join(each(n, func(i int) string { return fmt.Sprint("e", i) }), "\n")))}
		},
	} {
		for _, n := range []int{2000, 20_000} {
			json := build(n).String()
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if _, err := aseprite.Decode(strings.NewReader(json)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
