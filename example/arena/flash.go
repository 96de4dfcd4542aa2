package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// flash lights up a figure that was struck. It is on Scaled, so it plays during the hit-stop, and it
// ends with the figure.
func flash(e *donburi.Entry) {
	systems.StartTween(e.World, components.TweenData{
		Tag: "flash", Owner: e.Entity(), Quiet: true,
		Step: tween.FromTo(&Body.Get(e).Flash, 1, 0, 350*time.Millisecond).Ease(ease.OutQuad),
	})
}

// blink fades b out and in again, five times a second.
func (b *BodyData) blink(length time.Duration) tween.Step {
	once := tween.To(&b.Faded, 0.7, 100*time.Millisecond).Yoyo()
	return once.Repeat(int(length / once.Length()))
}
