package components_test

import (
	"encoding/json"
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
