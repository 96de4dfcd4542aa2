package components_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi"
)

func TestWhatIsNeitherProgressNorSettingsIsRefused(t *testing.T) {
	timer := components.TimerData{Delay: sec}
	for _, data := range []string{`{}`, `{"remaining":"3s","period":"10s"}`, `{"fired":2,"schedule":null}`, `{"Dealy":5}`} {
		rig.WantError(t, json.Unmarshal([]byte(data), &timer), `no "version"`)
	}
	rig.Must(t, json.Unmarshal([]byte(`{"tag":"fuse"}`), &timer))
	rig.Equal(t, "the Tag from a file of settings", timer.Tag, "fuse")
	rig.Equal(t, "the time left", timer.Remaining(), sec)
}

func TestCopiesOfComponentsSaveTheirProgress(t *testing.T) {
	g := rig.New(t)
	entry := g.W.Entry(g.W.Create(components.Timer, components.StateEvents))
	components.Timer.SetValue(entry, components.TimerData{Delay: sec})
	components.StateEvents.SetValue(entry, components.StateEventsData{States: []components.State{{Name: "a", Length: sec}}})
	g.Frame(300 * ms)
	got, err := json.Marshal(donburi.GetComponents(entry))
	rig.Must(t, err)
	want, err := json.Marshal([]any{components.Timer.Get(entry), components.StateEvents.Get(entry)})
	rig.Must(t, err)
	rig.Equal(t, "the JSON", string(got), string(want))
}

func TestZeroFieldsAreSavedAndLoadedAsNothing(t *testing.T) {
	type enemy struct {
		Health int
		Shoot  components.TimerData
		Spare  [1]components.TimerData
		Anim   components.StateEventsData
		Flash  components.TweenData
		Brain  components.CoroutineData
		Move   components.ListenerData
	}
	inEachEncoding(t, func(t *testing.T, e encoding) {
		saved := enemy{Health: 3}
		for range 2 {
			if loaded := reloaded(t, e, &saved); !reflect.DeepEqual(*loaded, enemy{Health: 3}) {
				t.Errorf("loaded %+v, want only its Health", *loaded)
			}
			saved.Shoot.Stop() // as a game does that cannot tell whether they are in use
			saved.Brain.Stop()
			saved.Flash.Stop()
		}
		_, err := e.encode(enemy{Brain: components.CoroutineData{Run: func(*components.Co) {}}})
		rig.WantError(t, err, "a coroutine cannot be saved")
	})
	_, err := json.Marshal(enemy{Move: components.ListenerData{OnUpdate: func(donburi.World, components.Tick) {}}})
	rig.WantError(t, err, "a listener cannot be saved")
}
