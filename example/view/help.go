package view

type helpLine struct{ control, action string }

var keyHelp = []helpLine{
	{"WASD, arrows", "Move"},
	{"J, Space", "Swing; twice: combo"},
	{"K", "Dash, unharmed"},
	{"L", "Slow the monsters"},
	{"Esc", "Pause"},
}

var touchHelp = []helpLine{
	{"Move", "Push the stick"},
	{"Sword", "Tap twice: combo"},
	{"Dash", "Pass through danger"},
	{"Slow", "Slow the monsters"},
}

// drawHelp shows the controls above the hero's head, while the first wave waits for the player.
func (v *View) drawHelp() {
	const top, step = 42, 11
	lines, prompt := keyHelp, "Move or swing to begin"
	if v.screen.Touch {
		lines, prompt = touchHelp, "Touch to begin"
	}
	middle := v.screen.Width / 2
	v.panel(middle-88, top, 176, float64(46+step*len(lines)))
	v.text("How to play", middle, top+5, centre, 2, gold)
	y := float64(top + 27)
	for _, line := range lines {
		v.text(line.control, middle-21, y, right, 1, gold)
		v.text(line.action, middle-14, y, left, 1, white)
		y += step
	}
	v.text(prompt, middle, y+5, centre, 1, ice)
}
