package main

import "image/color"

const (
	ink   = 'k'
	white = 'w'
	shade = '~'
)

// palette gives each letter of a grid its colour. Shadows lean to violet and lights to yellow, and
// the stone is darker and duller than anything that moves over it.
var palette = map[byte]color.NRGBA{
	ink:   rgb(0x17121f),
	white: rgb(0xfbf7ea),
	shade: {R: 0x17, G: 0x12, B: 0x1f, A: 0x68},

	'l': rgb(0xc6d2e0), 'm': rgb(0x8c98b8), 'd': rgb(0x596088), // steel
	'c': rgb(0x9be4f2), 't': rgb(0x4583d8), 'T': rgb(0x2d4c9c), // blue
	'p': rgb(0xff9478), 'r': rgb(0xde4450), 'R': rgb(0x922648), // red
	'y': rgb(0xffe580), 'o': rgb(0xeda43a), 'O': rgb(0xb0642c), // gold
	'b': rgb(0x82492f), 'B': rgb(0x512c2b), // wood
	'h': rgb(0xbcee7c), 'g': rgb(0x68c456), 'G': rgb(0x338a52), // green
	'u': rgb(0xd2a0ea), 'v': rgb(0x9c62c8), 'V': rgb(0x643a94), // violet

	'1': rgb(0x221d30), '2': rgb(0x2e2940), '3': rgb(0x37324b), // stone, dark to light
	'4': rgb(0x413c58), '5': rgb(0x555070), '6': rgb(0x6f6a8c),
	'H': rgb(0x33514e), // moss
}

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 0xff}
}
