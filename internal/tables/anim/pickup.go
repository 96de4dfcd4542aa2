package anim

import (
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
)

// A playhead is Waiting from Begin until its value is picked up. Methods step it as any other, but nobody
// hears of the states that it leaves meanwhile.

// unseen reports whether the game has yet to hear of any state of this playhead.
func (p *Playhead) unseen() bool { return p.Waiting && !p.loaded }

// Inherit says that the playhead is a new draft of a running one, whose hooks must not follow it to another entity.
func (p *Playhead) Inherit() {
	for i := range p.hooks.hooks {
		p.hooks.hooks[i].inherited = true
	}
}

// Follow fits a Waiting playhead to settings that the game may have changed since it began.
func (p *Playhead) Follow(table *Table, initial string) {
	p.Table = table
	if p.chosen && (p.Clip.unlisted || table.Has(p.Clip.Name)) {
		return
	}
	if c := table.initial(initial); c.Name != p.Clip.Name || p.Clip == noClip {
		p.leave(p.at, true)
		p.enter(c, p.at)
	}
}

// Adopt has a Waiting playhead go on from where a draft is, when the draft's own clock shows then.
// The error says what the draft has that the table has not.
func (p *Playhead) Adopt(draft *Playhead, then time.Duration, initial string, t clock.Moment) error {

	own := draft.Clone()
	if !own.Waiting {
		own = own.enteredAnew(then)
	}
	own.Follow(p.Table, initial)
	fitted, err := p.Table.Fit(own.Save(then, then))
	if err == nil {
		p.hooks = own.hooks
		p.Load(fitted, t)
		p.effect = Effect{}
	}
	return err
}

// enteredAnew returns a Waiting playhead that shows what the copy of a running one does. Its state and its
// open windows are announced, since they are about to belong to another table.
func (p *Playhead) enteredAnew(now time.Duration) Playhead {
	anew := Playhead{Table: p.Table, Waiting: true, chosen: true}
	anew.hooks.hooks = slices.DeleteFunc(p.hooks.hooks, func(h placedHook) bool { return h.inherited })
	anew.speed, anew.paused = p.speed, p.paused
	anew.enter(p.Clip, now)
	if lap, position := p.place(now); lap >= 0 && !p.Clip.unlisted {
		anew.lap = lap
		anew.toStart()
		anew.jumpTo(position, now)
	}
	anew.ran = p.TimeInState(now)
	p.Requests(now, func(name string, left time.Duration) { anew.Request(name, left, clock.Moment{Now: now}) })
	return anew
}

// TakeBack has the playhead go on from a draft of itself. It reports false if events have been delivered
// since that was made, which the game would hear a second time.
func (p *Playhead) TakeBack(draft *Playhead) bool {
	if draft.Waiting || draft.delivered != p.delivered {
		return false
	}
	table, chain := p.Table, p.Chain
	*p = draft.Clone()
	p.Table, p.Chain = table, chain
	return true
}
