package main

import "image"

var (
	helmet = grid(-4, -16, `
		..mllwl..
		.mlllwwl.
		mmllllwll
		mmlllllll
		dmlkkkkkk
		dmlkkckkc
		dmmllkkll
		.dmmmkkm.`)
	winceHelmet = helmet.recoloured("c", "r")
	darkHelmet  = helmet.recoloured("c", "k")

	plumeRest = grid(-8, -19, `
		...rppr..
		..rrrrpr.
		.rrRRRro.
		.rR......
		.R.......`)
	plumeLift = grid(-8, -19, `
		..rrppr..
		rrrrrrpr.
		.RRRRRro.`)
	plumeFly = grid(-11, -19, `
		..rrr.......
		rrrrrrpppr..
		..RRRRRRRro.`)

	tunic = grid(-3, -8, `
		TTTTTTT
		Ttttytt
		Ttttttt
		BbbboyB
		TTttttT`)
	capeRest = grid(-6, -8, `
		..Rr
		.Rrr
		.Rrr
		RRrR
		RRRR
		RR..`)
	capeLift = grid(-8, -8, `
		...Rrr
		.RRrrr
		RRrrRR
		.RRRRR
		...RR.`)
	capeFly = grid(-12, -9, `
		rr..........
		.Rrrr..rrrrr
		..RRrrrrrrRR
		.RRRRRRRRRRR
		.....RRR....`)
	shield = grid(-5, -8, `
		yyyo
		yrro
		yrRo
		.oO.`)

	legsStand = grid(-3, -3, `
		.dd.dd.
		.mm.dd.
		lll.mmm`)
	legsWide = grid(-5, -3, `
		..dmm.ddd..
		.mml...dmm.
		.llm....mll`)
	legsReach = grid(-5, -4, `
		...dd.dd...
		.mddd.mmm.l
		.mm....mlll
		..m.....ll.`)
	legsPlant = grid(-4, -3, `
		mddd.mm..
		m.d..mm..
		.....lll.`)
	legsPass = grid(-3, -4, `
		..mmdd.
		..mmddm
		.mm..mm
		.lll...`)
	legsLeap = grid(-8, -4, `
		....dddmmm.
		lmmddd..mml
		l......mll.`)

	// Both swords are held at the origin.
	swordLevel = grid(-2, -2, `
		...o........
		...ywwwwwww.
		Ommyllllllww
		...o........`)
	swordSlant = grid(-2, -8, `
		........ww
		.......wwl
		......wwl.
		.....wwl..
		..y.wwl...
		..oywl....
		...oy.....
		.lm.oo....
		.mm.......
		O.........`)
)

// pose places the knight's parts. The body and the head move apart to squash, stretch and lean.
type pose struct {
	legs, cape, plume, helmet picture
	body, head                image.Point // the head's is on top of the body's
	behind, ahead             picture     // the sword, on either side of the body
}

func (p pose) draw() picture {
	if p.helmet == nil {
		p.helmet = helmet
	}
	body := func(part picture) picture { return part.at(p.body.X, p.body.Y) }
	head := stack(p.plume, p.helmet).at(p.head.X, p.head.Y)
	figure := stack(body(p.cape), p.legs, body(tunic), body(head)).outlined()
	return stack(body(p.behind).outlined(), figure, body(shield).outlined(), body(p.ahead).outlined())
}

func hero() sprite {
	return sprite{name: "hero", canvas: image.Rect(-32, -32, 32, 16), clips: []clip{
		heroIdle(), heroWalk(), heroSwing(), heroDash(), heroHurt(), heroDie(), heroBackswing(),
	}}
}

func standing(p pose) picture { return stack(shadow(14), p.draw()) }

var swordReady = swordSlant.at(5, -5)

func heroIdle() clip {
	breathe := func(y int, cape, plume picture) picture {
		return standing(pose{legs: legsStand, cape: cape, plume: plume, body: image.Pt(0, y), behind: swordReady})
	}
	return clip{name: "idle", cels: []cel{
		{ms: 420, picture: breathe(0, capeRest, plumeRest)},
		{ms: 140, picture: breathe(1, capeRest.at(0, -1), plumeLift)},
		{ms: 320, picture: breathe(1, capeRest.at(0, -1), plumeRest)},
		{ms: 140, picture: breathe(0, capeLift, plumeRest)},
	}}
}

func heroWalk() clip {
	stride := func(legs picture, y, sway int, cape, plume picture) picture {
		return standing(pose{legs: legs, cape: cape, plume: plume, body: image.Pt(0, y), head: image.Pt(1, 0), behind: swordReady.at(sway, 0)})
	}
	// The far leg is the darker one, so swapping the shades swaps the legs.
	other := func(legs picture) picture { return legs.recoloured("lmd", "mdm") }
	return clip{name: "walk", cels: []cel{
		{ms: 90, data: "step", picture: stack(mote.at(-8, -1), stride(legsPlant, 0, 1, capeLift, plumeLift))},
		{ms: 70, picture: stride(legsPass, -1, 0, capeRest, plumeRest)},
		{ms: 80, picture: stride(other(legsReach).at(0, -1), -2, 0, capeLift, plumeRest)},
		{ms: 90, data: "step", picture: stack(mote.at(-8, -1), stride(other(legsPlant), 0, 0, capeLift, plumeLift))},
		{ms: 70, picture: stride(other(legsPass), -1, 1, capeRest, plumeRest)},
		{ms: 80, picture: stride(legsReach.at(0, -1), -2, 1, capeLift, plumeRest)},
	}}
}

// slash is a crescent whose edge lies 24 pixels ahead of the feet.
func slash(thickness int) picture {
	disc := func(back int, c byte) picture { return oval(-10-back, -23, 34, 30, c) }
	arc := stack(disc(0, white), disc(thickness/2, 'c'), disc(thickness-1, 't'))
	return arc.without(disc(thickness, white)).where(func(x, _ int) bool { return x > 1 })
}

// blow is a cel that strikes wherever its arc is.
func blow(ms int, arc picture, p pose) cel {
	return cel{ms: ms, hit: arc.bounds(), picture: stack(arc, standing(p))}
}

func heroSwing() clip {
	// The arc is bitten off in a curve, so that it has a point where it leads and where it trails.
	leading := slash(8).where(func(_, y int) bool { return y < 0 }).without(oval(2, -9, 21, 20, white))
	trailing := slash(5).where(func(_, y int) bool { return y > -14 }).without(oval(-6, -30, 31, 28, white))
	windUp := pose{legs: legsWide, cape: capeRest, plume: plumeRest, body: image.Pt(-1, 1), head: image.Pt(-1, 0),
		behind: swordLevel.turned(1).at(6, -9)}
	cocked := pose{legs: legsWide, cape: capeRest, plume: plumeLift, body: image.Pt(-2, 1), head: image.Pt(-1, 0),
		behind: swordSlant.turned(1).at(-6, -11)}
	lunge := pose{legs: legsWide.at(1, 0), cape: capeFly, plume: plumeFly, body: image.Pt(2, 0), head: image.Pt(1, 0),
		ahead: swordLevel.at(6, -6)}
	through := pose{legs: legsWide.at(1, 0), cape: capeLift, plume: plumeLift, body: image.Pt(2, 1), head: image.Pt(1, 1),
		behind: swordSlant.turned(3).at(6, -5)}
	settle := through
	settle.cape, settle.plume, settle.body, settle.head = capeRest, plumeRest, image.Pt(1, 0), image.Pt(1, 0)
	return clip{name: "swing", once: true, cels: []cel{
		{ms: 30, picture: standing(windUp)},
		{ms: 50, picture: standing(cocked)},
		blow(40, leading, lunge),
		blow(50, slash(9), through),
		blow(40, trailing, through),
		{ms: 90, data: "[combo]", picture: stack(trailing.without(trailing.at(-1, -1)).filled('t'), standing(settle))},
	}}
}

// heroBackswing brings the blade back up from where heroSwing left it, with a wider arc in gold.
func heroBackswing() clip {
	arc := func(thickness int) picture { return slash(thickness).recoloured("ct", "yo") }
	leading := arc(9).where(func(_, y int) bool { return y > -14 }).without(oval(-6, -30, 31, 28, white))
	trailing := arc(6).where(func(_, y int) bool { return y < 0 }).without(oval(2, -9, 21, 20, white))
	crouch := pose{legs: legsWide, cape: capeRest, plume: plumeRest, body: image.Pt(-1, 2), head: image.Pt(0, 1),
		behind: swordSlant.turned(3).at(5, -6)}
	lunge := pose{legs: legsLeap, cape: capeFly, plume: plumeFly, body: image.Pt(2, 0), head: image.Pt(2, 0),
		ahead: swordLevel.at(6, -6)}
	through := pose{legs: legsReach, cape: capeFly, plume: plumeFly, body: image.Pt(2, -2), behind: swordSlant.at(6, -9)}
	settle := pose{legs: legsWide, cape: capeLift, plume: plumeLift, behind: swordLevel.turned(1).at(6, -9)}
	return clip{name: "backswing", once: true, cels: []cel{
		{ms: 60, picture: standing(crouch)},
		blow(40, leading, lunge),
		blow(60, arc(12), through),
		blow(40, trailing, through),
		{ms: 120, picture: stack(trailing.without(trailing.at(-1, 1)).filled('o'), standing(settle))},
	}}
}

func heroDash() clip {
	streak := grid(0, 0, `t.ttccww`)
	fly := func(cape, plume picture) picture {
		return standing(pose{legs: legsLeap, cape: cape, plume: plume, body: image.Pt(2, 0), head: image.Pt(2, 1),
			ahead: swordLevel.at(6, -5)})
	}
	return clip{name: "dash", cels: []cel{
		{ms: 50, picture: stack(streak.scatter(-17, -13, -21, -7, -18, -2), fly(capeFly, plumeFly))},
		{ms: 50, picture: stack(streak.scatter(-21, -14, -19, -9, -22, -3), fly(capeFly.at(1, 1), plumeLift))},
	}}
}

var heroRecoil = pose{legs: legsReach.at(-1, -1), cape: capeRest, plume: plumeLift, helmet: winceHelmet,
	body: image.Pt(-2, -1), head: image.Pt(-1, 0), behind: swordLevel.turned(1).at(7, -7)}

func heroHurt() clip {
	brace := pose{legs: legsWide.at(-1, 0), cape: capeRest, plume: plumeRest, helmet: winceHelmet,
		body: image.Pt(-1, 1), head: image.Pt(0, 1), behind: swordReady}
	return clip{name: "hurt", once: true, cels: []cel{
		{ms: 60, picture: stack(shadow(14), heroRecoil.draw().filled(white))},
		{ms: 100, picture: standing(heroRecoil)},
		{ms: 90, picture: standing(brace)},
	}}
}

func heroDie() clip {
	reel := heroRecoil
	reel.behind = nil
	kneel := pose{legs: legsWide, cape: capeRest.at(0, -2), plume: plumeRest, helmet: winceHelmet, body: image.Pt(0, 2), head: image.Pt(1, 1)}
	slump := kneel
	slump.helmet, slump.head = darkHelmet, image.Pt(2, 2)
	heap := grid(-10, -5, `
		.....rrrr....
		...rrrrrrrT..
		..RrrRrrrRtT.
		lmRRRRrRRRtT.
		lmdRRRRRRTTT.`).outlined()
	fallen := func(x, y int) picture {
		return stack(shadow(24), heap, stack(plumeRest, darkHelmet).outlined().at(x, 8+y))
	}
	stuck := swordLevel.turned(3).at(14, -8).where(func(_, y int) bool { return y < 0 }).outlined()
	return clip{name: "die", once: true, cels: []cel{
		{ms: 80, picture: stack(shadow(14), heroRecoil.draw().filled(white))},
		{ms: 110, picture: stack(standing(reel), swordSlant.at(6, -17).outlined())},
		{ms: 110, picture: stack(standing(kneel), swordLevel.at(9, -23).outlined())},
		{ms: 90, picture: stack(standing(kneel), swordSlant.turned(3).at(10, -19).outlined())},
		{ms: 300, picture: stack(standing(slump), stuck)},
		{ms: 90, picture: stack(stuck, fallen(4, 0), puff.scatter(-12, -2, 10, 0))},
		{ms: 90, picture: stack(stuck, fallen(5, -1), mote.scatter(-15, -4, 12, 0))},
		{ms: 400, picture: stack(stuck, fallen(5, 1))},
	}}
}
