package main

import "image"

// The bat's parts are drawn about its middle, and flown up from there.
var (
	batBody = grid(-4, -6, `
		u......u
		uv....uv
		vuvuuvuv
		vkkvvkkv
		vkyVVykv
		VvvvvvvV
		VvkkkkvV
		.VwVVwV.
		..V..V..`)
	batWince = batBody.recoloured("y", "V")

	wingUp = grid(4, -9, `
		....uuuu
		...uvVV.
		..uvVVV.
		.uvVvV..
		.uVVVv..
		uvVV.V..
		vVV.....
		VV......`)
	wingOut = grid(4, -4, `
		..uuuu...
		.uvvVvuu.
		uvVvVVvVu
		vVVvVVvVv
		VV.v..v.v`)
	wingDown = grid(4, -2, `
		uuu...
		vvvuu.
		VVvVvu
		.VvVVv
		..v.Vv
		....Vv
		.....v`)
	wingShut = grid(3, -3, `
		.u.
		uvv
		vVv
		vVv
		VV.
		V..`)
)

func batFigure(body, wing picture) picture { return stack(wing.paired(), body).outlined() }

func bat() sprite {
	fly := func(body, wing picture, height int) picture {
		return stack(shadow(10), batFigure(body, wing).at(0, -height))
	}
	smoke := func(p picture) picture { return p.recoloured("wlmd", "uvVV") }
	flash := stack(shadow(10), batFigure(batWince, wingOut).filled(white).at(0, -11))
	return sprite{name: "bat", canvas: image.Rect(-16, -28, 16, 4), body: image.Rect(-10, -19, 10, -3), clips: []clip{
		{name: "spawn", once: true, cels: []cel{
			{ms: 110, picture: smoke(mote.scatter(-10, -16, 8, -18, -8, -4, 9, -6))},
			{ms: 110, picture: stack(shadow(6), smoke(puff.scatter(-5, -14, 5, -15, -4, -8, 5, -9)))},
			{ms: 130, picture: stack(shadow(8), smoke(cloud.scatter(-3, -13, 2, -14, -2, -9, 2, -10)), grid(-2, -12, `y..y`))},
			{ms: 150, picture: stack(fly(batBody, wingShut, 10), smoke(mote.scatter(-10, -16, 8, -18, -9, -5, 9, -6)))},
			{ms: 100, picture: fly(batBody, wingOut, 11)},
		}},
		{name: "walk", direction: "pingpong", cels: []cel{
			{ms: 110, picture: fly(batBody, wingUp, 10)},
			{ms: 60, picture: fly(batBody, wingOut, 11)},
			{ms: 90, picture: fly(batBody, wingDown, 13)},
		}},
		{name: "hurt", once: true, cels: []cel{
			{ms: 60, picture: flash},
			{ms: 80, picture: fly(batWince, wingShut, 13).at(-2, 0)},
			{ms: 80, picture: fly(batWince, wingUp, 10).at(-1, 0)},
		}},
		{name: "die", once: true, cels: []cel{
			{ms: 60, picture: flash},
			{ms: 90, picture: fly(batWince, wingDown, 14)},
			{ms: 70, picture: fly(batWince, wingUp, 8)},
			{ms: 100, picture: fly(batWince, wingOut, 2)},
			{ms: 70, picture: smoke(cloud.scatter(-6, -3, 5, -3, 0, -7, -1, -2))},
			{ms: 70, picture: smoke(puff.scatter(-9, -6, 9, -5, -2, -11, 3, -6))},
			{ms: 70, picture: smoke(mote.scatter(-11, -9, 10, -8, -3, -15, 3, -10))},
		}},
	}}
}
