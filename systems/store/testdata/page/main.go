//go:build js

// Page is a game without pictures, with which internal/browser tests store.App. It gives the page a
// function game(verb, key), which returns a result or the text of an error.
package main

import (
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
	"github.com/yohamta/donburi"
)

func main() {
	w := donburi.NewWorld()
	now := time.Date(2030, time.March, 30, 12, 0, 0, 0, time.UTC)
	systems.Setup(w, systems.Config{Now: func() time.Time { return now }})
	js.Global().Set("game", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if err := obey(w, args[0].String(), args[1].String()); err != nil {
			return err.Error()
		}
		return list(w)
	}))
	select {}
}

// obey saves inside the JavaScript call, as a game's pagehide handler would.
func obey(w donburi.World, verb, key string) error {
	switch verb {
	case "load":
		s, err := store.App("時の城")
		if err != nil {
			return err
		}
		return systems.Persist(w, s)
	case "start":
		systems.StartTimer(w, components.TimerData{Key: key, Clock: components.Wall, Delay: time.Hour, Data: key})
	case "stop":
		systems.FindTimer(w, key).Stop()
	case "shut down":
		return systems.Shutdown(w)
	}
	return systems.Flush(w)
}

func list(w donburi.World) string {
	var timers []string
	for _, t := range systems.Inspect(w).Timers {
		if t.Running {
			timers = append(timers, t.Key+":"+t.Remaining.String())
		}
	}
	slices.Sort(timers)
	return strings.Join(timers, " ")
}
