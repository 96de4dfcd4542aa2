package main

var (
	spark = grid(0, 0, `w`)
	glint = grid(-1, -1, `
		.y.
		ywy
		.y.`)
	flare = grid(-3, -3, `
		...y...
		...w...
		..ywy..
		ywwwwwy
		..ywy..
		...w...
		...y...`)
	mote = grid(0, -1, `
		lm
		md`)
	puff = grid(-2, -2, `
		.ll.
		lwll
		lllm
		.mm.`)
	cloud = grid(-3, -3, `
		..lll..
		.lwwll.
		lwwlllm
		llllllm
		.lllmm.
		..mmm..`)
)
