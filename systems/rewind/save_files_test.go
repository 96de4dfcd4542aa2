package rewind_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

type knight struct {
	X    float64
	Anim components.StateEventsData
	Dash components.Cooldown
}

var knightType = donburi.NewComponentType[knight]()

// duel returns a game that is set up, and the function that begins its play.
func duel(t *testing.T) (g *rig.Game, begin func()) {
	g = rig.New(t)
	ring := rewind.Name(g.W, "ring", g.Marks("ring"))
	hear := rewind.Name(g.W, "hear", func(n int) { g.Log("heard %d", n) })
	events.Listen(g.W, events.StateEvent, func(e components.StateEvent) { g.Mark(e.Kind.String()) })
	events.Listen(g.W, events.TimerFired, func(f components.Firing) { g.Log("fired:%s", f.Key) })
	return g, func() {
		e, k := rig.Put(g, knightType, knight{Dash: components.Cooldown{Length: 2 * time.Second}})
		k.Anim.States = []components.State{{Name: "swing", Length: time.Second, Frames: []components.Frame{{Name: "hit", At: 0.25, Until: 0.75}}}}
		k.Anim.On("swing", 0.9, ring)
		k.Dash.Start(g.Clock())
		slow := systems.NewClock(g.W, components.Scaled).OwnedBy(e)
		slow.ScaleFor(0.5, time.Second).InSlot("frost")
		systems.StartTween(g.W, components.TweenData{Clock: slow.ID(), Step: tween.Seq(tween.To(&k.X, 8, time.Second).Ease(ease.InQuad), tween.Call(ring))})
		systems.StartTimer(g.W, components.TimerData{Key: "gift", Clock: components.Wall, Schedule: components.Daily(13, 0, time.UTC)})
		systems.OnDestroy(g.W, e, ring)
		events.On(g.W, "roar", hear).OwnedBy(e)
		g.Run(500 * time.Millisecond)
		events.Emit(g.W, "roar", 3)
	}
}

func TestASaveOfVersion1Opens(t *testing.T) {
	played, begin := duel(t)
	begin()
	played.Take()
	data, err := os.ReadFile("testdata/world-v1.json")
	rig.Must(t, err)
	loaded, _ := duel(t)
	loaded.Wall = played.Wall
	rig.Must(t, rewind.Load(loaded.W, data))
	for _, g := range []*rig.Game{played, loaded} {
		entry := knightType.MustFirst(g.W)
		g.Run(500 * time.Millisecond)
		g.Log("%v %v", knightType.Get(entry).X, knightType.Get(entry).Dash.Left())
		g.Wall = g.Wall.Add(time.Hour)
		g.Run(500 * time.Millisecond)
		entry.Remove()
		g.Want("heard 3 WindowClosed@750ms ring@900ms StateFinished@1s 2 1s fired:gift ring@1.5s ring@1.5s StateExited@1.5s")
	}
}

// playedTo returns a random game after some parts of frames.
func playedTo(seed uint64, parts int) *randomgame.Whole {
	g := randomgame.NewWhole(seed, 60, launch)
	for range parts {
		g.Step()
	}
	return g
}

// These have most of the fields that the format has, so one that is renamed fails here.
func TestSavesOfRandomGamesOfVersion1Open(t *testing.T) {
	for _, seed := range []uint64{3, 5} {
		name := fmt.Sprintf("testdata/random-v1-%d.json", seed)
		data, err := os.ReadFile(name)
		rig.Must(t, err)
		g := playedTo(0, 0)
		rig.Must(t, rewind.Load(g.World, data))
		rig.Equal(t, "entities", g.World.Len(), len(regexp.MustCompile(`\d+v\d+`).FindAllString(strings.Join(regexp.MustCompile(`"entities":\[.*?\]`).FindAllString(string(data), -1), ""), -1)))
	}
}

const partsBeforeSave = 81

// future plays on, and returns a digest of what happened and of where that led.
func future(t *testing.T, g *randomgame.Whole) string {
	g.Story = nil
	for range 80 {
		g.Step()
	}
	return fmt.Sprintf("future %s %x", g.Story.Digest(), wholeSum(t, g))
}

func TestASaveGoesOnInAnotherProcess(t *testing.T) {
	if path := os.Getenv("TOKI_TEST_SAVE"); path != "" { // this is the other process
		data, err := os.ReadFile(path)
		rig.Must(t, err)
		g := randomgame.NewWhole(0, 60, launch.Add(partsBeforeSave/randomgame.PartsOfFrame*(time.Second/60)))
		rig.Must(t, rewind.Load(g.World, data))
		fmt.Println(future(t, g))
		return
	}
	g, path := playedTo(7, partsBeforeSave), filepath.Join(t.TempDir(), "save.json")
	*g.Outside = 0 // as in a new process
	rig.Must(t, os.WriteFile(path, saved(t, g.World), 0o666))
	want, only := future(t, g), "-test.run=^"+t.Name()+"$"
	goesOn := func(t *testing.T, cmd *exec.Cmd, env ...string) {
		cmd.Env = append(append(os.Environ(), env...), "TOKI_TEST_SAVE="+path)
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("want %q, and the other process said (%v):\n%s", want, err, out)
		}
	}
	goesOn(t, exec.Command(os.Args[0], only))
	t.Run("WebAssembly", func(t *testing.T) {
		rig.SoakOnly(t, "it builds for another platform")
		root, err := exec.Command("go", "env", "GOROOT").Output()
		rig.Must(t, err)
		runner := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "go_js_wasm_exec")
		goesOn(t, exec.Command("go", "test", "-count=1", "-v", "-exec", runner, only), "GOOS=js", "GOARCH=wasm")
	})
}

// loadsOrLeaves checks that a save is refused with the world unchanged, or else gives one that toki can run.
func loadsOrLeaves(t *testing.T, data []byte) (loaded bool) {
	g := playedTo(1, 8)
	g.Passive = true
	before := saved(t, g.World)
	if rewind.Load(g.World, data) != nil {
		rig.Equal(t, "the world after an error", string(saved(t, g.World)), string(before))
		return false
	}
	systems.Clock(g.World, components.Scaled).SetScale(1)
	for range 8 {
		systems.AdvanceBy(g.World, 70*time.Millisecond)
	}
	systems.Inspect(g.World)
	if cp, err := rewind.Take(g.World); err == nil {
		cp.Sum()
		rig.Must(t, cp.Restore())
	}
	_, _ = rewind.Save(g.World)
	rig.Must(t, systems.Shutdown(g.World))
	return true
}

var (
	token  = regexp.MustCompile(`"[^"]*"|[-\d.e]+|true|null`)
	member = regexp.MustCompile(`"[\w ]+":("[^"]*"|[-\d.e]+|true|null|\{[^{}]*\}),`)
)

// damage changes one value of a save for another of its kind, or drops a member, or adds one from elsewhere.
func damage(dice *rand.Rand, data string) string {
	pick := func(pattern *regexp.Regexp, fits func(at []int) bool) []int {
		for {
			start := dice.IntN(len(data))
			start += max(strings.IndexAny(data[start:], ",:["), 0)
			if at := pattern.FindStringIndex(data[start:]); at != nil && fits([]int{start + at[0], start + at[1]}) {
				return []int{start + at[0], start + at[1]}
			}
		}
	}
	anywhere := func([]int) bool { return true }
	if at, from := pick(member, anywhere), pick(member, anywhere); dice.IntN(3) == 0 {
		return data[:at[0]] + []string{"", data[from[0]:from[1]] + data[at[0]:at[1]]}[dice.IntN(2)] + data[at[1]:]
	}
	kind := func(at []int) string {
		text := data[at[0]:at[1]]
		return fmt.Sprint(text[0] == '"', strings.HasSuffix(text, `s"`), strings.ContainsAny(text, "0123456789"), data[at[1]] == ':')
	}
	at := pick(token, func(at []int) bool { return data[at[1]] != ':' })
	from := pick(token, func(other []int) bool { return kind(other) == kind(at) })
	value := data[from[0]:from[1]]
	if dice.IntN(3) == 0 {
		value = []string{"null", "-1", "0", "255", "2147483647", "1e300", `"-2562047h"`, `"2562047h"`, `"0s"`, `""`, `"9999v0"`, "{}", "[]"}[dice.IntN(13)]
	}
	return data[:at[0]] + value + data[at[1]:]
}

func FuzzLoadOfADamagedSave(f *testing.F) {
	var saves []string
	for seed := range uint64(6) {
		data, err := rewind.Save(playedTo(seed, 60+int(seed)*9).World)
		rig.Must(f, err)
		saves = append(saves, string(data))
	}
	for seed := range uint64(50) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		dice := rand.New(rand.NewPCG(seed, 3))
		data := saves[dice.IntN(len(saves))]
		for range 4 { // damage that is let through is built on
			if next := damage(dice, data); loadsOrLeaves(t, []byte(next)) {
				data = next
			}
		}
	})
}

func FuzzLoad(f *testing.F) {
	data, err := rewind.Save(playedTo(2, 12).World)
	rig.Must(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) { loadsOrLeaves(t, data) })
}
