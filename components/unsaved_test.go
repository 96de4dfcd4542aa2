package components_test

import (
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
)

func TestHandlesSayWhatToSaveInstead(t *testing.T) {
	type handles struct {
		Gold int
		Slow *components.Scaling
		Undo *rewind.Checkpoint
	}
	inEachEncoding(t, func(t *testing.T, e encoding) {
		g := rig.New(t)
		_, err := e.encode(handles{Slow: g.Clock().ScaleFor(0.5, sec)})
		rig.WantError(t, err, "Scaling", "save its Clock")
		checkpoint, err := rewind.Take(g.W)
		rig.Must(t, err)
		_, err = e.encode(handles{Undo: checkpoint})
		rig.WantError(t, err, "Checkpoint", "save the world")
		rig.Equal(t, "a save with nil handles", reloaded(t, e, handles{Gold: 3}), handles{Gold: 3})
	})
}
