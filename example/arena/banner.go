package arena

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

// Banner is the latest news.
type Banner struct {
	Text           string
	Width, Opacity float64 // from 0 to 1
}

func (a *Arena) addBanners() {
	w, b := a.World, &a.Banner
	appear := tween.Seq(
		tween.All(
			tween.FromTo(&b.Width, 0, 1, 250*time.Millisecond).Ease(ease.OutBack),
			tween.FromTo(&b.Opacity, 0, 1, 250*time.Millisecond),
		),
		tween.Wait(950*time.Millisecond),
		tween.To(&b.Opacity, 0, 300*time.Millisecond),
	)
	show := func(text string) {
		b.Text = text
		// The slot ends the last banner's tween, which would fade this one out early.
		systems.StartTween(w, components.TweenData{Tag: "banner", Slot: "banner", Step: appear})
	}
	events.On(w, WaveBegan, func(n int) { show(fmt.Sprint("Wave ", n)) })
	events.On(w, WaveCleared, func(int) { show("Cleared!") })
	events.On(w, QuestDone, func(int) { show("Quest done: +1 heart") })
	events.On(w, ChestReady, func(Vec) { show("The chest is full") })
	events.On(w, GiftReady, func(Vec) { show("A new daily gift") })
}
