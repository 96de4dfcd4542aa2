package browser

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const storedBestWave = `Math.max(0, ...Object.values(localStorage).map(value => JSON.parse(value).BestWave ?? 0))`

func (b *tab) wantBestWave(when string, least int) {
	b.t.Helper()
	if got := evaluateIn[int](b, storedBestWave); got < least {
		b.t.Errorf("%s the best wave is %d; want at least %d", when, got, least)
	}
}

// fightToWave2 leaves the game in mid-fight.
func (b *tab) fightToWave2() {
	b.t.Helper()
	b.key(input.DispatchKeyEventTypeKeyDown, "KeyJ")
	for b.await("WaveBegan") != "2" {
	}
	b.key(input.DispatchKeyEventTypeKeyUp, "KeyJ")
}

func TestAReloadInMidFightKeepsTheBestWave(t *testing.T) {
	b := openGame(t)
	b.fightToWave2()
	b.do(chromedp.Reload())
	b.skipOpening()
	b.hold("KeyD", "WaveBegan")
	b.hold("Escape", "Paused")
	b.wantBestWave("after a reload", 2)
}

func TestAnOlderTabPaysNothingAgainAndKeepsTheRecord(t *testing.T) {
	older := openGame(t)
	newer := older.another()
	newer.do(chromedp.Navigate(serve(t) + "?events"))
	newer.skipOpening()
	newer.key(input.DispatchKeyEventTypeKeyDown, "KeyW")
	newer.await("ChestCounting")
	newer.hold("KeyD", "GiftCounting")
	newer.key(input.DispatchKeyEventTypeKeyUp, "KeyW")
	newer.fightToWave2()
	older.waitUntilTrue(storedBestWave + " >= 2") // the browser tells other tabs a little later

	older.bringToFront()
	older.await("ChestCounting") // though its hero has not moved
	older.await("GiftCounting")
	older.hold("KeyD", "WaveBegan")
	older.hold("Escape", "Paused")
	older.wantBestWave("after the older tab has saved", 2)
}

func TestAHiddenTabsTitleTellsWhenTheChestIsFull(t *testing.T) {
	const full = `document.title == "The chest is full - Cellar Watch"`
	b := openGame(t)
	b.waitUntilTrue(full)
	// The page's long timers are made to run out as soon as it is hidden.
	evaluateIn[bool](b, `{
		const real = setTimeout;
		window.setTimeout = (call, delay, ...more) => {
			if (delay > 170e3 && delay <= 180e3) {
				document.addEventListener("visibilitychange", () => real(call, 0, ...more), { once: true });
			}
			return real(call, delay, ...more);
		};
		true
	}`)
	b.hold("KeyW", "ChestCounting")
	b.waitUntilTrue(`document.title == "Cellar Watch"`)
	b.another()
	b.waitUntilTrue(full)
}
