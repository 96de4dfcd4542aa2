package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/bot"
	"github.com/toki/toki/systems"
)

func playHeadless(out io.Writer, why string) error {
	buffer := bufio.NewWriter(out)
	say := func(line any) { _, _ = fmt.Fprintln(buffer, line) } // Flush returns the error
	say(why + ", so a script plays one minute. Times are on the hero's clock.")
	err := playMinute(60, func(a *arena.Arena) {
		say("-- a new world --")
		record(a, func(e entry) {
			if e.Name != arena.Footstep && e.Name != arena.CoinTaken { // they would drown the rest
				say(e)
			}
		})
	})
	return errors.Join(err, buffer.Flush())
}

// playMinute plays the script as fast as it can, with a wall clock and a save of its own.
func playMinute(tps int, prepare func(*arena.Arena)) error {
	var elapsed time.Duration
	save := new(memory)
	s := &session{
		options:   arena.Options{Config: systems.Config{TPS: tps, Now: func() time.Time { return bot.Launch.Add(elapsed) }}},
		openStore: func() (systems.Store, error) { return save, nil },
		prepare:   prepare,
	}
	s.begin()
	for frame := range 60 * tps {
		from := elapsed
		elapsed = time.Duration(frame+1) * time.Second / time.Duration(tps)
		s.update(bot.Play(s.arena, from, elapsed))
		if notice := s.notice(); notice != "" {
			return errors.Join(errors.New(notice), s.arena.Shutdown())
		}
	}
	return s.arena.Shutdown()
}

// memory is a systems.Store that lasts as long as the program.
type memory struct{ data []byte }

func (m *memory) Load() ([]byte, error) { return m.data, nil }

func (m *memory) Save(data []byte) error {
	m.data = data
	return nil
}
