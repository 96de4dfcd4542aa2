package components_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"
)

// model is a slow state table that follows the documented rules by moving the position in small
// steps, and looking at every frame after each.
type model struct {
	states []components.State
	state  components.State
	pos    int // in steps
	lap    int
	speed  float64
	now    time.Duration
	open   map[int]bool
	log    func(donburi.World, components.StateEvent)

	backwards, paused, finished bool
}

const step = ms / 4

func (m *model) steps(at float64) int { return int(math.Round(at * float64(m.state.Length/step))) }

func (m *model) emit(kind components.StateEventKind, frame string) {
	m.log(nil, components.StateEvent{Kind: kind, State: m.state.Name, Frame: frame, Lap: m.lap, At: m.now})
}

func (m *model) rising() bool {
	return m.backwards == (m.state.Mode == components.PlayPingPong && m.lap%2 == 1)
}

func (m *model) atEnd() bool { return m.rising() && m.pos == m.steps(1) || !m.rising() && m.pos == 0 }

func (m *model) lastLap() bool { return m.state.Mode == components.PlayOnce || m.lap+1 == m.state.Laps }

func (m *model) inside(f components.Frame) bool {
	from, to := m.steps(f.At), m.steps(f.Until)
	return from < m.pos && m.pos < to || from < to && (m.rising() && m.pos == from || !m.rising() && m.pos == to)
}

func (m *model) setWindow(i int, open bool) {
	if m.open[i] != open {
		m.open[i] = open
		m.emit(map[bool]components.StateEventKind{true: components.WindowOpened, false: components.WindowClosed}[open], m.state.Frames[i].Name)
	}
}

func (m *model) matchWindows() {
	for _, open := range []bool{false, true} {
		for i, f := range m.state.Frames {
			if m.inside(f) == open {
				m.setWindow(i, open)
			}
		}
	}
}

func (m *model) arrive() {
	turning := m.state.Mode == components.PlayPingPong && m.atEnd() && !m.lastLap()
	for i, f := range m.state.Frames {
		switch {
		case f.Until > f.At && !turning:
			m.setWindow(i, m.inside(f))
		case f.Until <= f.At && m.steps(f.At) == m.pos:
			m.emit(components.FrameReached, f.Name)
		}
	}
}

func (m *model) play(name string) {
	if m.state.Name != "" {
		for i := range m.state.Frames {
			m.setWindow(i, false)
		}
		m.emit(components.StateExited, "")
	}
	m.state = m.states[slices.IndexFunc(m.states, func(s components.State) bool { return s.Name == name })]
	m.pos, m.lap, m.finished, m.backwards = 0, 0, false, m.speed < 0
	if m.backwards {
		m.pos = m.steps(1)
	}
	m.emit(components.StateEntered, "")
	m.arrive()
}

func (m *model) endLap() {
	if m.lastLap() {
		m.finished = true
		m.lap++
		m.emit(components.StateFinished, "")
		if m.lap--; m.state.Next != "" {
			m.play(m.state.Next)
		}
		return
	}
	m.lap++
	m.emit(components.StateLooped, "")
	if m.state.Mode == components.PlayLoop {
		m.pos = m.steps(1) - m.pos
		m.arrive()
	} else {
		m.matchWindows()
	}
}

func (m *model) run(d time.Duration) {
	end := m.now + d
	for !m.paused && !m.finished && m.speed != 0 {
		if m.atEnd() {
			m.endLap()
			continue
		}
		if m.now == end {
			break
		}
		m.now += time.Duration(float64(step) / math.Abs(m.speed))
		m.pos += map[bool]int{true: 1, false: -1}[m.rising()]
		m.arrive()
	}
	m.now = end
}

func drawStates(t *rapid.T) []components.State {
	states := []components.State{{Name: "a"}, {Name: "b"}}
	position := func() float64 { return float64(rapid.IntRange(0, 10).Draw(t, "tenths")) / 10 }
	for i := range states {
		s := &states[i]
		s.Length = rig.OneOf(t, "length", 10*ms, 30*ms, 70*ms)
		s.Mode = rig.OneOf(t, "mode", components.PlayOnce, components.PlayLoop, components.PlayPingPong)
		s.Laps, s.Next = rapid.IntRange(0, 3).Draw(t, "laps"), rig.OneOf(t, "next", "", "", "a", "b")
		for n := range rapid.IntRange(0, 5).Draw(t, "frames") {
			s.Frames = append(s.Frames, components.Frame{Name: fmt.Sprint("f", n), At: position(), Until: position()})
		}
	}
	return states
}

func TestStatesAgreeWithASlowModel(t *testing.T) {
	rig.Property(t, "1000", func(t *rapid.T) {
		g, slow := rig.New(t), rig.New(t)
		m := &model{states: drawStates(t), speed: 1, open: map[int]bool{}, log: logEvents(slow)}
		_, s := play(g, m.states...)
		m.play("a")
		for range rapid.IntRange(1, 12).Draw(t, "commands") {
			d := time.Duration(rapid.IntRange(1, 80).Draw(t, "ms")) * ms
			g.Frame(d)
			m.run(d)
			g.Want(slow.Take())
			rig.Equal(t, "State, Finished and the step", fmt.Sprint(s.State(), s.Finished(), m.steps(s.Position())), fmt.Sprint(m.state.Name, m.finished, m.pos))

			switch command := rig.OneOf(t, "command", "speed", "speed", "seek", "pause", "restart", "a", "b"); {
			case command == "speed":
				m.speed = rig.OneOf(t, "speed", 1, -1, 0.5, -0.5, 2, -2, 0)
				if s.SetSpeed(m.speed); m.speed != 0 && m.backwards != (m.speed < 0) {
					m.backwards, m.finished = m.speed < 0, false
					m.matchWindows()
				}
			case command == "seek":
				at := float64(rapid.IntRange(0, 10).Draw(t, "tenths")) / 10
				if s.Seek(at); !m.finished || m.pos != m.steps(at) {
					m.pos, m.finished = m.steps(at), false
					m.matchWindows()
				}
			case command == "pause":
				m.paused = !m.paused
				map[bool]func(){true: s.Pause, false: s.Resume}[m.paused]()
			case m.paused: // the model does not hold back the frames at the start
			case command == "restart":
				s.Restart()
				m.play(m.state.Name)
			case command != m.state.Name:
				s.Play(command)
				m.play(command)
			}
		}
	})
}

func TestSyncFiresWhatPlayingWould(t *testing.T) {
	times := regexp.MustCompile(`@\S+`)
	rig.Property(t, "300", func(t *rapid.T) {
		state := drawStates(t)[0]
		state.Next = ""
		played, synced := rig.New(t), rig.New(t)
		_, want := play(played, state)
		_, got := play(synced, state)
		for range rapid.IntRange(1, 8).Draw(t, "frames") {
			played.Frame(time.Duration(rapid.IntRange(0, 80).Draw(t, "ms")) * ms)
			got.Sync("a", float64(played.Clock().Now())/float64(state.Length))
			synced.Frame(ms)
			rig.Equal(t, "the log", times.ReplaceAllString(synced.Take(), ""), times.ReplaceAllString(played.Take(), ""))
			rig.Equal(t, "Position and Finished", fmt.Sprintf("%.6f %v", got.Position(), got.Finished()), fmt.Sprintf("%.6f %v", want.Position(), want.Finished()))
		}
	})
}
