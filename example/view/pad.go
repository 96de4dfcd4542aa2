package view

import "github.com/toki/toki/example/arena"

// drawPad draws the touch controls. They show what the rules were last asked for.
func (v *View) drawPad(a *arena.Arena) {
	pad := v.screen.Pad()
	knob := Button{pad.Stick.Centre.Add(a.Input.Move.Normalized().MulScalar(22)), 18}
	v.button(pad.Stick, "", false)
	v.button(knob, "Move", !a.Input.Move.IsZero())
	v.button(pad.Sword, "Sword", a.Input.Swing)
	v.button(pad.Pause, "Pause", false)
	v.chargedButton(pad.Dash, "Dash", a.Hero.Dash.Progress(a.Action))
	v.chargedButton(pad.Slow, "Slow", a.BulletTime.Cooldown.Progress(a.Action))
}

func (v *View) button(b Button, label string, pressed bool) {
	c := steel
	if pressed {
		c = gold
	}
	if v.discs[b.Radius] == nil {
		v.discs[b.Radius] = radial(int(2*b.Radius), int(2*b.Radius), func(r float64) float64 {
			switch {
			case r == 1:
				return 0
			case r > 1-1.5/b.Radius: // the rim
				return 0.9
			}
			return 0.2
		})
	}
	v.stretch(v.discs[b.Radius], b.Centre.X-b.Radius, b.Centre.Y-b.Radius, 1, 1, c)
	v.text(label, b.Centre.X, b.Centre.Y-4, centre, 1, white)
}

func (v *View) chargedButton(b Button, label string, charge float64) {
	v.button(b, label, false)
	v.meter(b.Centre.X-11, b.Centre.Y+7, 22, charge, chargeColour(charge))
}
