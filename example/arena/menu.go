package arena

import (
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi/ecs"
)

// Choice is a line of a menu.
type Choice string

// The choices. All but Resume end the Arena, so they are left for its owner to carry out.
const (
	Resume  Choice = "Resume"
	Restart Choice = "New game"
	Afresh  Choice = "Start afresh" // a new game, and a new save
	Quit    Choice = "Quit"
)

// Menu is the pause menu or the game-over screen. All that moves in it is on the Unscaled clock,
// which runs on while the game is paused.
type Menu struct {
	Title   string
	Choices []Choice // none while it is closed
	Cursor  int
	Chosen  Choice
	Over    bool                        // the hero is dead
	Shown   float64                     // how far it has slid in, from 0 to 1
	Ripple  [len("Game over")]float64   // the height of each letter of the title, from 0 to 1
	Coin    *components.StateEventsData // spins at the cursor

	exits  []Choice
	flurry components.Cooldown // active until the sword has been left alone for a while after the death
}

// Open reports whether a menu is showing.
func (m *Menu) Open() bool { return len(m.Choices) > 0 }

// Offer adds a choice to the menus that open from now on, below Restart.
func (m *Menu) Offer(c Choice) { m.exits = slices.Insert(m.exits, 1, c) }

func (a *Arena) addMenus(canQuit bool) {
	w, m := a.World, &a.Menu
	m.exits = []Choice{Restart}
	if canQuit {
		m.exits = append(m.exits, Quit)
	}
	m.Coin = components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
	spin := components.Clip("cursor", 0, len(art.Coin.Sheet.Cels), frames.Ticks(6), components.PlayLoop)
	*m.Coin = components.StateEventsData{States: []components.State{spin}, Clock: components.Unscaled, Quiet: true}

	events.On(w, GameOver, func(Vec) {
		m.Over = true
		m.flurry = components.Cooldown{Length: time.Second}
		m.flurry.Start(systems.Clock(w, components.Unscaled))
		a.openMenu("Game over", m.exits, 600*time.Millisecond)
	})
}

func (a *Arena) openMenu(title string, choices []Choice, slide time.Duration) {
	m := &a.Menu
	m.Title = title
	m.Choices = choices
	m.Cursor = 0
	clear(m.Ripple[:])
	var letters []tween.Step
	for i := range m.Ripple {
		bob := tween.FromTo(&m.Ripple[i], 0, 1, 800*time.Millisecond).Ease(ease.InOutSine)
		letters = append(letters, bob.Yoyo().Repeat(components.Forever))
	}
	systems.StartTween(a.World, components.TweenData{
		Tag: "menu", Clock: components.Unscaled,
		Step: tween.All(
			tween.FromTo(&m.Shown, 0, 1, slide).Ease(ease.OutCubic),
			tween.Stagger(170*time.Millisecond, letters...),
		),
	})
}

// steerMenu is a plain system, so it runs during the pause that it has to end.
func (a *Arena) steerMenu(*ecs.ECS) {
	m := &a.Menu
	in := a.Input
	game := systems.Clock(a.World, components.Scaled)
	if i := slices.Index(m.Choices, in.Point); i >= 0 {
		m.Cursor = i
	}
	switch {
	case !m.Open():
		if a.Stage.Fighting && (in.Pause || in.Away && !a.Waiting) {
			game.Pause()
			a.openMenu("Paused", append([]Choice{Resume}, m.exits...), 200*time.Millisecond)
			events.Trigger(a.World, Paused, a.Status())
		}
	case in.Swing && m.flurry.Active(): // the sword's keys choose too, but the last blows of the fight must not
		m.flurry.Start(systems.Clock(a.World, components.Unscaled))
	case m.Over && m.Shown < 1:
	case in.Up:
		m.Cursor = (m.Cursor + len(m.Choices) - 1) % len(m.Choices)
	case in.Down:
		m.Cursor = (m.Cursor + 1) % len(m.Choices)
	case in.Pause && !m.Over, in.Confirm && m.Choices[m.Cursor] == Resume:
		game.Resume()
		m.Choices = nil
		systems.StopTweens(a.World, "menu")
		events.Trigger(a.World, Resumed, a.Status())
	case in.Confirm:
		m.Chosen = m.Choices[m.Cursor]
	}
}
