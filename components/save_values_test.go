package components_test

import (
	"encoding/json"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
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
