//go:build !js

package main

// A window has no page to ask.

func pageWasHidden() bool { return false }

func hasTouchScreen() bool { return false }
