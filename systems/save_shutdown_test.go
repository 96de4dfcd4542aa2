package systems_test

import (
	"encoding/gob"
	"encoding/json"
	"io"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestTimerIsSavedAfterShutdownAsItWasBefore(t *testing.T) {
	for name, steer := range map[string]func(*timerData){
		"running": (*timerData).Start,
		"paused":  (*timerData).Pause,
		"idle":    (*timerData).Reset,
		"stopped": (*timerData).Stop,
	} {
		for _, settings := range []timerData{
			{Delay: time.Minute},
			{Delay: time.Minute, Clock: components.Wall},
			{Schedule: components.Daily(4, 0, time.UTC), Clock: components.Wall},
		} {
			g := rig.New(t)
			timer := systems.StartTimer(g.W, settings)
			g.Run(sec)
			steer(timer)
			before, err := json.Marshal(timer)
			rig.Must(t, err)
			rig.Must(t, systems.Shutdown(g.W))
			after, err := json.Marshal(timer)
			rig.Must(t, err)
			rig.Equal(t, "the save of a timer that was "+name, string(after), string(before))
			rig.Equal(t, "Done", timer.Done(), true)
		}
	}
}

func TestGobSaysThatCoroutinesCannotBeSaved(t *testing.T) {
	coroutine := systems.Go(rig.New(t).W, func(co *components.Co) { co.Wait(sec) })
	rig.WantError(t, gob.NewEncoder(io.Discard).Encode(struct{ C *components.CoroutineData }{coroutine}), "cannot be saved")
}
