package browser

import (
	"flag"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// The game is outside this module, so go test would reuse a pass after the game has changed. It
// keeps no result of a run that wrote no log of its inputs.
func TestMain(m *testing.M) {
	flag.Parse()
	if err := flag.Set("test.testlogfile", ""); err != nil {
		panic(err)
	}
	defer stopSharedServer()
	m.Run()
}

// Colours that show that the game is drawn.
const (
	heartRed   = 0xde4450
	menuPanel  = 0x2b2644
	barTrack   = 0x333a50
	troubleRed = 0x922648
)

func TestTheChestCountsOnAcrossAReload(t *testing.T) {
	chromium := findChromium(t)
	url := serve(t)
	b := newTab(t, chromium)
	left := func(payload string) time.Duration {
		t.Helper()
		d, err := time.ParseDuration(payload[strings.LastIndexByte(payload, ' ')+1:])
		if err != nil {
			t.Fatal(err)
		}
		return d
	}

	b.do(chromedp.Navigate(url + "?events"))
	b.await("FightBegan")
	start := time.Now()
	opened := left(b.hold("KeyW", "ChestCounting")) // the chest is straight above the hero
	b.hold("KeyK", "Dashed")
	b.hold("KeyJ", "MonsterDead")
	before := left(b.hold("Escape", "Paused"))
	b.see("pause menu", menuPanel)
	b.tap("F1")
	b.see("inspector", barTrack)

	b.do(chromedp.Reload())
	loaded := left(b.await("ChestCounting"))
	away := time.Since(start)
	b.hold("Enter", "FightBegan")
	b.see("hearts", heartRed)
	after := left(b.hold("Escape", "Paused"))

	if opened <= before || before <= loaded || loaded <= after || after <= 0 {
		t.Errorf("the chest read %v when opened, %v before the reload, and %v and %v after it", opened, before, loaded, after)
	}
	if lost := opened - loaded; lost > away+time.Second {
		t.Errorf("the chest counted %v in %v", lost, away)
	}
}
