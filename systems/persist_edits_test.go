package systems_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestEditToAKeyedTimerIsSavedAfterThatFrame(t *testing.T) {
	ways := map[string]func(*donburi.Entry, timerData){
		"SetValue":   components.Timer.SetValue,
		"Set":        func(entry *donburi.Entry, d timerData) { components.Timer.Set(entry, &d) },
		"the handle": func(entry *donburi.Entry, d timerData) { *components.Timer.Get(entry) = d },
	}
	for want, edit := range map[string]func(*timerData){
		`"data":[2]`:        func(d *timerData) { d.Data = []int{2} },
		`"interval":"1m0s"`: func(d *timerData) { d.Interval = time.Minute },
		`"tag":"farm"`:      func(d *timerData) { d.Tag = "farm" },
	} {
		for name, writeBack := range ways {
			for _, spawned := range []bool{false, true} {
				t.Run(fmt.Sprint(want, name, spawned), func(t *testing.T) {
					g, s := persisted(t)
					idle := writerIdle(t)
					settings := timerData{Interval: time.Hour, Key: "k", Data: []int{1}}
					if spawned {
						systems.StartTimer(g.W, settings)
					} else {
						rig.Put(g, components.Timer, settings)
					}
					g.Frames(2, sec)
					idle()
					entry := components.Timer.MustFirst(g.W)
					value := components.Timer.GetValue(entry)
					edit(&value)
					writeBack(entry, value)
					g.Frame(sec)
					idle()
					if !bytes.Contains(s.saved(), []byte(want)) {
						t.Errorf("the store has %s", s.saved())
					}
					rig.Equal(t, "the progress", stored(t, s), "k:59m57s")
				})
			}
		}
	}
}

func TestEditsAmongManySpawnedTimersAreFoundInTurn(t *testing.T) {
	g, s := persisted(t)
	idle := writerIdle(t)
	for i := range 640 {
		systems.StartTimer(g.W, timerData{Delay: day, Key: fmt.Sprint(i)})
	}
	g.Frame(0)
	for i := range 640 {
		systems.FindTimer(g.W, fmt.Sprint(i)).Data = "edited"
	}
	g.Frames(10, 0)
	idle()
	rig.Equal(t, "the count of edits saved", bytes.Count(s.saved(), []byte("edited")), 640)
}

func TestWritingBackEqualDataIsNoChange(t *testing.T) {
	g, s := persisted(t)
	idle := writerIdle(t)
	timer := systems.StartTimer(g.W, timerData{Delay: time.Hour, Key: "k", Data: []int{1}})
	g.Frame(0)
	idle()
	timer.Data = []int{1}
	g.Frame(sec)
	idle()
	rig.Equal(t, "the store", stored(t, s), "k:1h0m0s")
}
