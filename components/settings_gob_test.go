package components_test

import (
	"bytes"
	"encoding/gob"
	"os"
	"reflect"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
)

// The file was written by the first release, in which gob stored a component's exported fields. This is the
// way to read it that docs/formats.md gives.
func TestSettingsInGobAreReadThroughATypeWithoutMethods(t *testing.T) {
	type timerFields components.TimerData
	type tableFields components.StateEventsData
	var level struct {
		Name string
		Fuse *timerFields
		Walk tableFields
	}
	data, err := os.ReadFile("testdata/settings-first-release.gob")
	rig.Must(t, err)
	rig.Must(t, gob.NewDecoder(bytes.NewReader(data)).Decode(&level))

	fuse := components.TimerData{
		Delay: 2 * sec, Interval: sec, Times: 3, Clock: components.Unscaled,
		Key: "fuse", Tag: "traps", Data: "boom", Phase: components.LateUpdate, Keep: true,
	}
	if got := components.TimerData(*level.Fuse); !reflect.DeepEqual(got, fuse) {
		t.Errorf("the timer is %+v, want %+v", got, fuse)
	}
	walk := components.StateEventsData{Initial: "walk", Quiet: true, States: []components.State{
		{Name: "walk", Length: sec, Mode: components.PlayLoop, Frames: []components.Frame{{Name: "step", At: 0.25}}},
	}}
	if got := components.StateEventsData(level.Walk); !reflect.DeepEqual(got, walk) {
		t.Errorf("the table is %+v, want %+v", got, walk)
	}
}
