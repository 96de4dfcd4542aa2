package tween_test

import (
	"fmt"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
)

func ExampleStep_Length() {
	var x, alpha float64
	slide := tween.To(&x, 100, 300*time.Millisecond).Ease(ease.OutBack)
	blink := tween.FromTo(&alpha, 1, 0, 100*time.Millisecond).Yoyo().Repeat(3)
	fmt.Println(tween.Seq(slide, blink).Length())
	fmt.Println(tween.All(slide, blink).Length())
	fmt.Println(tween.Stagger(50*time.Millisecond, slide, blink).Length())
	// Output:
	// 900ms
	// 600ms
	// 650ms
}
