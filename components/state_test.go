package components_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
)

func TestClipShowsEachPictureForItsTime(t *testing.T) {
	for count := 1; count <= 13; count++ {
		g := rig.New(t)
		_, s := play(g, components.Clip("walk", 4, count, 3*(sec/60), components.PlayOnce))
		for frame := range 3*count + 3 {
			rig.Equal(t, fmt.Sprintf("the cel of %d in frame %d", count, frame), s.Cel(), 4+min(frame/3, count-1))
			g.Frame(sec / 60)
		}
	}
	still := components.Clip("still", 9, 1, 0, components.PlayLoop)
	rig.Equal(t, "a still", fmt.Sprint(still), "{still 0s PlayLoop 0  [] [{9 0}]}")
}

func TestClipThatCannotBe(t *testing.T) {
	rig.WantMisuse(t, func() { components.Clip("walk", 0, 0, ms, components.PlayLoop) }, `"walk"`, "count of 0")
	rig.WantMisuse(t, func() { components.Clip("walk", 0, 2, -ms, components.PlayLoop) }, `"walk"`, "-1ms")
	rig.WantMisuse(t, func() { components.Clip("walk", 0, 2, math.MaxInt64, components.PlayLoop) }, `"walk"`, "too long")
}

func TestLapCountsAsEventsDo(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, components.State{Name: "a", Length: sec, Mode: components.PlayPingPong, Laps: 2}, idle)
	for range 5 {
		g.Log("%d", s.Lap())
		g.Frame(600 * ms)
	}
	g.Want("0 +a@0s 0 lap1@1s 1 1 finished2@2s 2")
	s.Play("idle")
	rig.Equal(t, "Lap in a new state", s.Lap(), 0)
}

func TestStateEnumsPrintTheirNames(t *testing.T) {
	rig.Equal(t, "the modes", fmt.Sprint(components.PlayOnce, components.PlayLoop, components.PlayPingPong, components.PlayMode(3)),
		"PlayOnce PlayLoop PlayPingPong PlayMode(3)")
	for kind := range components.StateEventKind(8) {
		rig.Equal(t, "a kind", kind.String(), []string{
			"StateEntered", "FrameReached", "WindowOpened", "WindowClosed", "StateLooped", "StateFinished", "StateExited", "StateEventKind(7)",
		}[kind])
	}
}

func TestGettersOfANilTable(t *testing.T) {
	var s *components.StateEventsData
	got := fmt.Sprintf("%q %v %v %v %v %v %v %v %v", s.State(), s.Position(), s.Lap(), s.TimeInState(), s.Speed(), s.Cel(), s.Finished(), s.InWindow("w"), s.Has("a"))
	rig.Equal(t, "the getters", got, `"" 0 0 0s 1 -1 false false false`)
}

func TestStateEditedInPlaceIsReadWhenNextEntered(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, components.State{Name: "a", Length: sec})
	g.Run(500 * ms)
	s.States[0].Length = 200 * ms
	g.Run(500 * ms)
	s.Restart()
	g.Run(500 * ms)
	g.Want("+a@0s finished1@1s -a@1s +a@1s finished1@1.2s")
	s.States[0].Length = -sec
	s.Restart()
	g.Run(500 * ms)
	g.WantReport(`"a"`, "-1s")
	g.Want("-a@1.5s +a@1.5s finished1@1.7s")
}
