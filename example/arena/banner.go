package arena

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

// Banner is the latest news. It shows while its Timer runs.
type Banner struct {
	Text  string
	Timer *components.TimerData
}

func (a *Arena) addBanners() {
	w := a.World
	a.Banner.Timer = systems.StartTimer(w, components.TimerData{Tag: "banner", Delay: 1500 * time.Millisecond, Manual: true})
	show := func(text string) {
		a.Banner.Text = text
		a.Banner.Timer.Restart()
	}
	events.On(w, WaveBegan, func(n int) { show(fmt.Sprint("Wave ", n)) })
	events.On(w, WaveCleared, func(int) { show("Cleared!") })
	events.On(w, QuestDone, func(int) { show("Quest done: +1 heart") })
	events.On(w, ChestReady, func(Vec) { show("The chest is full") })
}
