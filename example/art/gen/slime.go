package main

import "image"

var (
	slimeEyes = grid(-1, 0, `
		wk..wk
		kk..kk
		..kk..`)
	slimeWince = grid(-1, 0, `
		k....k
		.k..k.
		k....k`)
	drop = grid(0, -1, `
		hg
		gG`).outlined()
)

// blob is the slime's body without an outline: an ellipse cut flat where it sits, lit from the top left.
func blob(w, h int) picture {
	body := oval(-w/2, -h, w, h+h/3, 'g').where(func(_, y int) bool { return y < 0 })
	dark := body.without(body.at(-1, -2)).filled('G')
	light := body.without(body.at(0, 1)).where(func(x, y int) bool { return x < w/4 && y < -h/2 }).filled('h')
	if h < 6 {
		return stack(body, body.without(body.at(0, -1)).filled('G'), light)
	}
	gloss := grid(-w/4-1, -h+2, `
		.wh
		hh.`)
	return stack(body, dark, light, gloss)
}

func slimeBody(w, h int, eyes picture) picture {
	return stack(blob(w, h), eyes.at(min(0, w/2-7), -h/2-1)).outlined()
}

func slime() sprite {
	hop := func(w, h, lift int) picture {
		return stack(shadow(w+4-lift/2*2), slimeBody(w, h, slimeEyes).at(0, -lift))
	}
	wince := func(w, h int) picture { return stack(shadow(w+4), slimeBody(w, h, slimeWince)) }
	puddle := func(w, h int) picture { return blob(w, h).outlined() }
	flash := stack(shadow(18), slimeBody(16, 8, slimeWince).filled(white))
	return sprite{name: "slime", canvas: image.Rect(-16, -24, 16, 8), body: image.Rect(-10, -13, 10, 2), clips: []clip{
		{name: "spawn", once: true, cels: []cel{
			{ms: 110, picture: puddle(6, 2)},
			{ms: 110, picture: stack(puddle(12, 2), drop.at(1, -5))},
			{ms: 110, picture: stack(puddle(16, 3), drop.scatter(-5, -6, 3, -9))},
			{ms: 90, picture: wince(14, 6)},
			{ms: 90, picture: hop(10, 15, 0)},
			{ms: 90, picture: hop(16, 8, 0)},
		}},
		{name: "walk", cels: []cel{
			{ms: 140, picture: hop(14, 10, 0)},
			{ms: 130, picture: hop(16, 8, 0)},
			{ms: 70, picture: hop(12, 13, 1)},
			{ms: 110, picture: hop(12, 11, 5)},
			{ms: 70, picture: hop(12, 12, 2)},
			{ms: 80, picture: hop(18, 7, 0)},
		}},
		{name: "hurt", once: true, cels: []cel{
			{ms: 60, picture: flash},
			{ms: 80, picture: wince(10, 13).at(-2, 0)},
			{ms: 80, picture: wince(16, 9).at(-1, 0)},
		}},
		{name: "die", once: true, cels: []cel{
			{ms: 60, picture: flash},
			{ms: 80, picture: wince(18, 14)},
			{ms: 70, picture: stack(puddle(18, 5), drop.scatter(-9, -10, -3, -14, 3, -12, 8, -8))},
			{ms: 80, picture: stack(puddle(20, 3), drop.scatter(-12, -11, -5, -17, 5, -15, 11, -9))},
			{ms: 80, picture: stack(puddle(16, 2), drop.scatter(-14, -4, -7, -10, 7, -8, 13, -2))},
			{ms: 110, picture: stack(blob(14, 2), blob(4, 1).scatter(-11, 1, 11, 2)).filled('G').dithered()},
		}},
	}}
}
