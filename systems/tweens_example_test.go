package systems_test

import (
	"fmt"
	"image/color"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
)

func ExampleTween() {
	w := donburi.NewWorld()
	e := w.Create(donburi.NewTag())
	panel := struct{ X, Y, Alpha float64 }{X: -200, Alpha: 1}
	hide := func() { fmt.Println("hidden") }

	systems.Tween(w,
		tween.To(&panel.X, 0, 300*time.Millisecond).Ease(ease.OutBack),
		tween.Wait(2*time.Second),
		tween.All(tween.To(&panel.Alpha, 0, time.Second), tween.By(&panel.Y, -20, time.Second)),
		tween.Call(hide),
	).InSlot(e, "show")

	for range 2 {
		systems.AdvanceBy(w, 2800*time.Millisecond)
		fmt.Printf("%+v\n", panel)
	}
	// Output:
	// {X:0 Y:-10 Alpha:0.5}
	// hidden
	// {X:0 Y:-20 Alpha:0}
}

func ExampleTween_hit() {
	w := donburi.NewWorld()
	enemy := w.Create(donburi.NewTag())
	var tint color.RGBA
	var camera struct{ Offset math.Vec2 }
	white, red := color.RGBA{255, 255, 255, 255}, color.RGBA{255, 0, 0, 255}

	systems.Tween(w, tween.Color(&tint, red, 0), tween.Color(&tint, white, 200*time.Millisecond)).InSlot(enemy, "flash")
	systems.Tween(w, tween.Shake(&camera.Offset, 6, 300*time.Millisecond))

	for range 2 {
		systems.AdvanceBy(w, 150*time.Millisecond)
		fmt.Println(tint, "shaking:", camera.Offset != math.Vec2{})
	}
	// Output:
	// {255 191 191 255} shaking: true
	// {255 255 255 255} shaking: false
}

func ExampleTween_bob() {
	w := donburi.NewWorld()
	coin, y := w.Create(donburi.NewTag()), 100.0

	bob := tween.By(&y, -8, time.Second).Ease(ease.InOutSine).Yoyo()
	systems.Tween(w, bob.Repeat(components.Forever)).OwnedBy(coin)

	for range 4 {
		systems.AdvanceBy(w, 500*time.Millisecond)
		fmt.Printf("%.0f\n", y)
	}
	// Output:
	// 96
	// 92
	// 96
	// 100
}

func ExampleStartTween() {
	w := donburi.NewWorld()
	var menu struct{ Scale float64 }

	open := systems.StartTween(w, components.TweenData{
		Step:  tween.FromTo(&menu.Scale, 0, 1, 200*time.Millisecond).Ease(ease.OutQuad),
		Clock: components.Unscaled,
	})
	closeMenu := open.Reverse

	systems.Clock(w, components.Scaled).Pause()
	systems.AdvanceBy(w, 100*time.Millisecond)
	fmt.Println(menu.Scale)
	closeMenu()
	systems.AdvanceBy(w, 100*time.Millisecond)
	fmt.Println(menu.Scale, open.Done())
	// Output:
	// 0.75
	// 0 true
}

func ExampleTween_text() {
	w := donburi.NewWorld()

	letters, shown := []rune("こんにちは"), 0
	reveal := systems.Tween(w, tween.To(&shown, len(letters), time.Duration(len(letters))*30*time.Millisecond))
	text := func() string { return string(letters[:shown]) }
	skip := reveal.Complete

	systems.AdvanceBy(w, 60*time.Millisecond)
	fmt.Println(text())
	skip()
	fmt.Println(text())
	// Output:
	// こん
	// こんにちは
}

func ExampleTween_component() {
	w := donburi.NewWorld()
	opacity := donburi.NewComponentType[float64](1.0)

	puff := w.Entry(w.Create(opacity, components.Tween))
	components.Tween.SetValue(puff, components.TweenData{
		Step: tween.To(opacity.Get(puff), 0, time.Second), Tag: "smoke", Despawn: true,
	})
	events.TweenEnded.Subscribe(w, func(_ donburi.World, e components.TweenEnd) { fmt.Println(e.Tag, e.Completed, e.At) })

	systems.AdvanceBy(w, 2*time.Second)
	fmt.Println("still there:", puff.Valid())
	// Output:
	// smoke true 1s
	// still there: false
}

func ExampleTween_coroutine() {
	w := donburi.NewWorld()
	var fade float64

	systems.Go(w, func(co *components.Co) {
		co.Tween(tween.To(&fade, 1, time.Second))
		fmt.Println("load the next room")
		co.Tween(tween.To(&fade, 0, time.Second))
	})

	systems.AdvanceBy(w, 1250*time.Millisecond)
	fmt.Println(fade)
	systems.AdvanceBy(w, time.Second)
	// Output:
	// load the next room
	// 0.75
}

func ExampleStopTweens() {
	w := donburi.NewWorld()
	var x float64
	systems.StartTween(w, components.TweenData{Step: tween.To(&x, 100, time.Second), Tag: "ui"})
	systems.AdvanceBy(w, 250*time.Millisecond)

	fmt.Println(systems.StopTweens(w, "ui"), "stopped")
	systems.AdvanceBy(w, time.Second)
	fmt.Println(x)
	// Output:
	// 1 stopped
	// 25
}
