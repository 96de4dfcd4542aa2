package browser

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const chestIsSaved = `Object.values(localStorage).some(value => value.includes("chest"))`

func TestFullStorageIsToldUntilThereIsRoom(t *testing.T) {
	b := openGame(t)
	evaluateIn[bool](b, `{
		let filler = "";
		for (let size = 1 << 23; size >= 1; size >>= 1) {
			try {
				localStorage.setItem("filler", filler + "x".repeat(size));
				filler += "x".repeat(size);
			} catch {}
		}
		true
	}`)
	b.hold("KeyW", "ChestCounting")
	b.hold("Escape", "Paused")
	b.see("full storage", troubleRed)
	if evaluateIn[bool](b, chestIsSaved) {
		t.Fatal("the storage was not full")
	}

	evaluateIn[bool](b, `localStorage.removeItem("filler"), true`)
	b.seeGone("full storage", troubleRed)
	if !evaluateIn[bool](b, chestIsSaved) {
		t.Error("the message went, but the chest is not saved")
	}
}

func TestADamagedSaveCanBeReplaced(t *testing.T) {
	b := openGame(t)
	b.hold("KeyW", "ChestCounting")
	b.waitUntilTrue(chestIsSaved)
	evaluateIn[bool](b, `Object.keys(localStorage).forEach(key => localStorage[key] = '{"version": 1, "tim'), true`)
	b.do(chromedp.Reload())
	b.skipOpening()
	b.see("damaged save", troubleRed)

	b.hold("Escape", "Paused")
	b.clickLine("damaged save menu", thirdLine)
	b.await("FightBegan")
	b.hold("KeyW", "ChestCounting")
	b.seeGone("damaged save", troubleRed)
	b.waitUntilTrue(chestIsSaved)
}

// A browser has no zone files, so this fails unless the game carries its own.
func TestTheDailyGiftIsTakenOnce(t *testing.T) {
	b := openGame(t)
	b.key(input.DispatchKeyEventTypeKeyDown, "KeyW")
	b.await("ChestCounting")
	b.hold("KeyD", "GiftCounting")
	b.key(input.DispatchKeyEventTypeKeyUp, "KeyW")
	b.waitUntilTrue(`Object.values(localStorage).some(value => value.includes("gift"))`)
	b.see("both chests open", heartRed)

	b.do(chromedp.Reload())
	left, err := time.ParseDuration(b.await("GiftCounting"))
	if err != nil || left > 25*time.Hour {
		t.Errorf("the next gift is in %v, %v", left, err)
	}
}
