// Demo films a few seconds of the example's scripted minute, and writes them as docs/demo.gif. Run it
// from the top of the checkout. It needs a display, which can be xvfb-run's.
package main

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/gif"
	"log"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/bot"
	"github.com/toki/toki/example/view"
	"github.com/toki/toki/systems"
)

const (
	width, height = 400, 225 // in the game's pixels
	zoom          = 2
	tps           = 60
	ticksPerShot  = 3 // 20 pictures a second; a GIF counts in hundredths, so 30 would not be even
)

func main() {
	out := flag.String("out", "docs/demo.gif", "the file to write")
	from := flag.Duration("from", 5*time.Second, "when in the minute to start")
	length := flag.Duration("length", 4500*time.Millisecond, "how long to film")
	flag.Parse()
	if *from < 0 || *length < time.Second || *length > time.Minute-*from {
		log.Fatal("-from and -length must pick a second or more within the minute")
	}
	if err := film(*out, *from, *from+*length); err != nil {
		log.Fatal(err)
	}
}

func film(path string, from, to time.Duration) error {
	f := &filming{from: from, to: to}
	now := func() time.Time { return bot.Launch.Add(f.elapsed()) }
	f.arena = arena.New(arena.Options{Config: systems.Config{TPS: tps, Now: now}})
	if err := errors.Join(ebiten.RunGame(f), f.arena.Shutdown()); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animate(f.shots, 100*ticksPerShot/tps)); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

// filming is an ebiten.Game only because pictures can be drawn and read nowhere else. It plays and films
// everything in its first Update.
type filming struct {
	arena    *arena.Arena
	from, to time.Duration
	ticks    int
	shots    []*image.RGBA
}

func (f *filming) elapsed() time.Duration { return time.Duration(f.ticks) * time.Second / tps }

func (f *filming) Update() error {
	v := view.New()
	canvas := ebiten.NewImage(width, height)
	for f.elapsed() < f.from {
		f.tick()
	}
	// A copy of the game's camera stands still, so most of each picture is the same as the last.
	still := *f.arena.Camera
	f.arena.Camera = &still
	for f.elapsed() < f.to {
		v.Draw(canvas, view.Screen{Width: width, Height: height}, f.arena, "")
		f.shots = append(f.shots, enlarge(canvas))
		for range ticksPerShot {
			f.tick()
		}
	}
	return ebiten.Termination
}

func (f *filming) tick() {
	before := f.elapsed()
	f.ticks++
	f.arena.Update(bot.Play(f.arena, before, f.elapsed()))
}

func enlarge(canvas *ebiten.Image) *image.RGBA {
	large := ebiten.NewImage(zoom*width, zoom*height)
	defer large.Deallocate()
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(zoom, zoom)
	large.DrawImage(canvas, &op)
	shot := image.NewRGBA(large.Bounds())
	large.ReadPixels(shot.Pix)
	return shot
}

func (f *filming) Draw(*ebiten.Image) {}

func (f *filming) Layout(int, int) (int, int) { return width, height }
