// Package before is timing as games write it by hand, at 60 TPS. Each Update is called once a frame.
package before

type Hero struct {
	Health     int
	hurtFrames int
}

func (h *Hero) Update() {
	if h.hurtFrames > 0 {
		h.hurtFrames--
	}
}

func (h *Hero) Hit() {
	if h.hurtFrames == 0 {
		h.Health--
		h.hurtFrames = 45
	}
}

type Timer struct{ Frames, Target int }

func (t *Timer) Update()       { t.Frames++ }
func (t *Timer) IsReady() bool { return t.Frames >= t.Target }
func (t *Timer) Reset()        { t.Frames = 0 }

type Turret struct{ Reload Timer }

func NewTurret() Turret { return Turret{Reload: Timer{Target: 20}} }

func (t *Turret) Update(seesHero bool, shoot func()) {
	t.Reload.Update()
	if seesHero && t.Reload.IsReady() {
		t.Reload.Reset()
		shoot()
	}
}

type Guard struct {
	Mood       string
	moodFrames int
}

func (g *Guard) SetMood(mood string) {
	g.Mood = mood
	g.moodFrames = 0
}

func (g *Guard) Update() {
	g.moodFrames++
	if g.Mood == "alert" && g.moodFrames == 10 {
		g.SetMood("chasing")
	}
}

type Fighter struct {
	State   string
	Moving  bool
	frames  int // in the state
	pressed int // frames for which a press of the button is kept
}

func (f *Fighter) Attack() { f.pressed = 9 }

func (f *Fighter) Update() {
	f.frames++
	next := f.State
	switch {
	case f.pressed > 0 && (f.State == "idle" || f.State == "run"):
		next = "punch"
		f.pressed = 0
	case f.pressed > 0 && f.State == "punch" && f.frames >= 12:
		next = "kick"
		f.pressed = 0
	case f.State == "punch" && f.frames == 24, f.State == "kick" && f.frames == 30:
		next = "idle"
	case f.State == "idle" && f.Moving:
		next = "run"
	case f.State == "run" && !f.Moving:
		next = "idle"
	}
	if next != f.State {
		f.State = next
		f.frames = 0
	}
	f.pressed = max(f.pressed-1, 0)
}

type Curtain struct {
	Alpha  float64
	frames int
	then   func()
}

func (c *Curtain) Close(then func()) {
	c.frames = 0
	c.then = then
}

func (c *Curtain) Update() {
	if c.then == nil {
		return
	}
	c.frames++
	t := float64(c.frames) / 30
	c.Alpha = t * t
	if c.frames == 30 {
		then := c.then
		c.then = nil
		then()
	}
}

type Game struct{ freezeFrames int }

func (g *Game) HitStop() { g.freezeFrames = max(g.freezeFrames, 4) }

func (g *Game) Update(play func()) {
	if g.freezeFrames > 0 {
		g.freezeFrames--
		return
	}
	play()
}
