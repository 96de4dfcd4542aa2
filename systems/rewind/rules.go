package rewind

import (
	"reflect"
	"slices"
	"strings"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/toki/toki/internal/tweens/motion"
)

// addTokiRules says how those of toki's types are saved and summed that have no tags to say it.
func addTokiRules(r *memory.Rules) {
	memory.Keep[components.State](r)
	memory.Keep[components.Transition](r)

	memory.SumWith(r, func(h *memory.Hash, clip **anim.Clip) {
		if *clip != nil {
			h.Text((*clip).Name)
		}
	})
	memory.SumWith(r, func(h *memory.Hash, c **components.Clock) {
		if *c == nil {
			h.Word(0)
			return
		}
		h.Word(uint64((*c).ID()) + 1)
	})
	memory.SumWith(r, func(h *memory.Hash, step *tween.Step) { sumStep(h, motion.Step(*step)) })
	memory.SumWith(r, sumOffWall[clock.Cooldown])
	memory.SumWith(r, sumOffWall[clock.Stopwatch])
}

// sumOffWall sums a value that counts on a clock: which clock that is, and its times unless they are on Wall.
func sumOffWall[T clock.Cooldown | clock.Stopwatch](h *memory.Hash, saved *T) {
	if c := storage.First[clock.Mark](saved).Clock(); c != nil {
		h.Word(c.ID + 1)
		if c.ID == clock.Wall {
			return
		}
	}
	memory.SumFields(h, saved)
}

// sumStep sums all that a step is made of, but for where its variables are.
func sumStep(h *memory.Hash, step motion.Step) {
	for todo := []motion.Step{step}; len(todo) > 0; {
		part := todo[len(todo)-1].Describe()
		todo = append(todo[:len(todo)-1], part.Steps...)
		memory.Sum(h, &part)
		for i := range part.Values {
			memory.Sum(h, &part.Values[i])
		}
		for _, offset := range part.Offsets {
			h.Word(uint64(offset))
		}
	}
}

const (
	toki   = "github.com/toki/toki/"
	ebiten = "github.com/hajimehoshi/ebiten"
)

// foreignTrees are packages, with those below them, whose types stand for something outside the game, or never change.
// Those of toki's own say for themselves which of them are state.
var foreignTrees = []string{
	ebiten, "github.com/ebitengine",
	"golang.org/x/image/font", "github.com/golang/freetype", "github.com/hajimehoshi/bitmapfont", "github.com/go-text/typesetting",
	"github.com/yohamta/donburi/internal", "github.com/yohamta/donburi/ecs", "github.com/yohamta/donburi/filter",
	"github.com/yohamta/donburi/features/events",
	"archive", "bufio", "context", "crypto", "database", "embed", "errors", "flag", "fmt", "html", "internal/abi", "internal/poll", "io",
	"log", "net", "os", "reflect", "regexp", "runtime", "syscall", "testing", "text/template", "unicode", "weak",
	toki + "systems/overlay", toki + "systems/rewind", toki + "systems/store",
	toki + "internal/calendar", toki + "internal/center", toki + "internal/clock", toki + "internal/coroutines", toki + "internal/dispatch",
	toki + "internal/lifecycle", toki + "internal/listeners", toki + "internal/savefile", toki + "internal/schedule", toki + "internal/storage",
	toki + "internal/tables", toki + "internal/timers", toki + "internal/tweens",
}

// isForeign reports whether what a pointer to t points to is shared without being asked.
func isForeign(t reflect.Type) bool {
	switch path := t.PkgPath(); path {
	case "github.com/yohamta/donburi", toki + "systems":
		return true
	case "time":
		return t.Name() == "Location" || t.Name() == "Timer" || t.Name() == "Ticker"
	default:
		return !isEbitenData(t) && slices.ContainsFunc(foreignTrees, func(tree string) bool { return path == tree || strings.HasPrefix(path, tree+"/") })
	}
}

// isEbitenData reports whether t is one of Ebitengine's types that are plain values, which a game changes as its own.
func isEbitenData(t reflect.Type) bool {
	return strings.HasPrefix(t.PkgPath(), ebiten+"/") && !strings.Contains(t.PkgPath(), "/internal/") &&
		(strings.HasSuffix(t.Name(), "Options") || slices.Contains([]string{"GeoM", "ColorScale", "ColorM", "Blend", "Vertex", "Path"}, t.Name()))
}
