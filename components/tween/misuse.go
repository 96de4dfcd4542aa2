package tween

import (
	"fmt"
	"time"
)

func checkMove[T any](name string, p *T, d time.Duration) {
	if p == nil {
		panic(fmt.Errorf("toki: tween.%s has a nil %T; pass the address of the variable to move", name, p))
	}
	checkTime(name, d)
}

func checkTime(name string, d time.Duration) {
	if d < 0 {
		panic(fmt.Errorf("toki: tween.%s has a time of %v; use 0 or more", name, d))
	}
}

func checkFunc(name string, isNil bool) {
	if isNil {
		panic(fmt.Errorf("toki: tween.%s has a nil function; pass one, or leave the step out", name))
	}
}
