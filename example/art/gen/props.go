package main

import "image"

var (
	chestBox = grid(-8, -7, `
		yoooooooooooooOO
		oobbbbbbbbbbbbOO
		oOOObOOOOOObObOO
		oOBBBBBBBBBBBBOO
		oObbbbbbbbbbbbOO
		ooBBBBBBBBBBBBoO
		OOOOOOOOOOOOOOOO`)
	chestLid = grid(-8, -14, `
		.yyOOOOOOOOOOyo.
		yyoOOOOOOOObbyoO
		yoObbbbbbbbbboOO
		yoOOOObOOOObboOO
		ooObbbbbbbbbboOO
		ooOBBBBBBBBBBoOO
		kkkkkkkkkkkkkkkk`)
	chestLock = grid(-2, -9, `
		wllm
		lkkm
		llkm
		.md.`)
	chestLidUp = grid(-8, -19, `
		.yooooowlmooooO.
		yoBBBBBBBBBBBBoO
		yoBbbbbbbbbbbBoO
		ooBBBBBBBBBBBBoO
		ooBbbbbbbbbbbBOO
		ooBBBBBBBBBBBBOO
		.OOOOOOOOOOOOOO.
		.kkkkkkkkkkkkkk.
		oBBBBBBBBBBBBBBO
		oB111111111111BO
		oB111111111111BO
		oB111111111111BO`)
	chestGold = grid(-6, -12, `
		....ywy.....
		..yyoyyoyy..
		.ywyyooywyo.
		yoyoywyoyoyo
		oOoyoOooOoOo`)
)

func chest() sprite {
	// A raised lid shows a line of gold.
	shut := func(lift int) picture {
		gap := grid(-7, -8, `oyywwyyyywwyyo`)
		figure := stack(chestBox, gap.scatter(0, 0, 0, -1).where(func(_, y int) bool { return y >= -7-lift }),
			stack(chestLid, chestLock).at(0, -lift))
		return figure.outlined()
	}
	open := func(lift int, inside picture) picture {
		lid := chestLidUp.where(func(_, y int) bool { return y < -14 }).at(0, -lift)
		return stack(chestLidUp, lid, inside, chestBox).outlined()
	}
	on := func(layers ...picture) picture { return stack(shadow(22), stack(layers...)) }
	return sprite{name: "chest", canvas: image.Rect(-16, -30, 16, 2), clips: []clip{
		// Dull iron until it is ready, so that the two read apart at a glance.
		{name: "closed", cels: []cel{{ms: 1000, picture: on(shut(0).recoloured("yoO", "lmd"))}}},
		{name: "ready", cels: []cel{
			{ms: 360, picture: on(shut(0))},
			{ms: 80, picture: on(shut(0), glint.at(-7, -13))},
			{ms: 110, picture: on(shut(0), flare.at(-7, -13))},
			{ms: 80, picture: on(shut(0), glint.at(-7, -13), spark.at(8, -17))},
			{ms: 90, picture: on(shut(1), glint.at(8, -17))},
			{ms: 130, picture: on(shut(2), flare.at(8, -18))},
			{ms: 90, picture: on(shut(1), glint.at(8, -19))},
		}},
		{name: "open", once: true, cels: []cel{
			{ms: 90, picture: on(stack(chestBox, stack(chestLid, chestLock).at(0, 2)).outlined())},
			{ms: 60, picture: on(shut(2).at(0, -2))},
			{ms: 90, picture: on(open(2, chestGold), flare.scatter(-10, -16, 9, -19))},
			{ms: 110, picture: on(open(0, chestGold), glint.scatter(-12, -21, 11, -23), flare.at(0, -24))},
			{ms: 110, picture: on(open(0, chestGold), spark.scatter(-13, -24, 12, -26), glint.at(0, -27))},
			{ms: 200, picture: on(open(0, chestGold))},
		}},
	}}
}

func coin() sprite {
	face := grid(-3, -9, `
		.yyyo.
		ywoooO
		yoyOoO
		yoyOoO
		yoyOoO
		yooooO
		.oOOO.`)
	turning := grid(-2, -9, `
		.yo.
		ywoO
		yyoO
		yyoO
		yyoO
		yooO
		.oO.`)
	edge := grid(-1, -9, `
		yo
		wy
		wy
		yo
		yo
		yo
		oO`)
	spin := func(p picture) picture { return stack(oval(-3, -1, 6, 2, shade), p.outlined()) }
	return sprite{name: "coin", canvas: image.Rect(-8, -14, 8, 2), clips: []clip{
		{name: "spin", cels: []cel{
			{ms: 180, picture: spin(face)},
			{ms: 90, picture: spin(turning)},
			{ms: 70, picture: spin(edge)},
			{ms: 90, picture: spin(turning.mirrored())},
		}},
	}}
}

func torch() sprite {
	sconce := grid(-3, -7, `
		lmmmmd
		.mddd.
		..bB..
		..bB..
		.mmdd.
		..bB..
		..B...`).outlined()
	flames := []picture{
		grid(-3, -16, `
			..r...
			..rr..
			.ror..
			.roor.
			rooyor
			royyor
			roywor
			oywwyo
			.oyyo.`),
		grid(-3, -18, `
			..o...
			......
			......
			....r.
			...rr.
			.rror.
			rooyor
			royyor
			oyywyo
			oywwyo
			.oyyo.`),
		grid(-3, -19, `
			.r....
			......
			...r..
			...r..
			..ror.
			..oor.
			.royor
			royyor
			rowyor
			roywyo
			oywwyo
			.oyyo.`),
		grid(-3, -18, `
			....o.
			......
			......
			.r....
			.rr...
			.rorr.
			royoor
			royyor
			oywyor
			oywwyo
			.oyyo.`),
	}
	burn := clip{name: "burn"}
	for i, flame := range flames {
		burn.cels = append(burn.cels, cel{ms: 90 + i%2*30, picture: stack(sconce, flame)})
	}
	return sprite{name: "torch", canvas: image.Rect(-8, -22, 8, 2), clips: []clip{burn}}
}
