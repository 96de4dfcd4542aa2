package savefile_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/savefile"
)

func version2(t *testing.T) []byte {
	data, err := os.ReadFile("../../systems/testdata/v2.json")
	rig.Must(t, err)
	return data
}

func TestClocksAndPhasesHaveThePublicNumbers(t *testing.T) {
	rig.Equal(t, "the clocks", [3]savefile.Clock{savefile.Scaled, savefile.Unscaled, savefile.Wall},
		[3]savefile.Clock{savefile.Clock(components.Scaled), savefile.Clock(components.Unscaled), savefile.Clock(components.Wall)})
	rig.Equal(t, "the phases", [3]savefile.Phase{savefile.Update, savefile.FixedUpdate, savefile.LateUpdate},
		[3]savefile.Phase{savefile.Phase(components.Update), savefile.Phase(components.FixedUpdate), savefile.Phase(components.LateUpdate)})
}

func TestVersion2IsWrittenAsItIsRead(t *testing.T) {
	f, err := savefile.Decode(version2(t))
	rig.Must(t, err)
	next := time.Date(2030, time.March, 31, 4, 0, 0, 0, time.UTC)
	rig.Equal(t, "the schedule", f.Timers[2].Schedule, savefile.Schedule{Set: true, Next: next, Last: next.AddDate(0, 0, -1)})
	data, err := savefile.Encode(f)
	rig.Must(t, err)
	rig.Equal(t, "the save", string(data), string(version2(t)))
}

func TestScheduleOfAnyDateCanBeReadBack(t *testing.T) {
	timer := savefile.Timer{Settings: savefile.Settings{Key: "k", Clock: savefile.Wall}}
	timer.Schedule = savefile.Schedule{Set: true, Next: time.Unix(1<<50, 0)}
	data, err := savefile.Encode(savefile.File{SavedAt: rig.Epoch, Timers: []savefile.Timer{timer}})
	rig.Must(t, err)
	f, err := savefile.Decode(data)
	rig.Must(t, err)
	rig.Equal(t, "the year of Next", f.Timers[0].Schedule.Next.Year(), 9999)
	rig.Equal(t, "Last is zero", f.Timers[0].Schedule.Last.IsZero(), true)
}

func TestBadScheduleIsRefused(t *testing.T) {
	for want, edit := range map[string][2]string{
		`"next" is "tomorrow"`:   {"2030-03-31T04:00:00Z", "tomorrow"},
		`unknown field "lest"`:   {"last", "lest"},
		`needs the "wall" clock`: {`"daily","clock":"wall"`, `"daily","clock":"scaled"`},
	} {
		_, err := savefile.Decode(bytes.Replace(version2(t), []byte(edit[0]), []byte(edit[1]), 1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %s", err, want)
		}
	}
}
