//go:build !js

package main

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func showTitle(left time.Duration) { ebiten.SetWindowTitle(title(left)) }

// A window has no page to ask.

func pageWasHidden() bool { return false }

func hasTouchScreen() bool { return false }
