package ease_test

import (
	"fmt"
	"time"

	"github.com/toki/toki/components/ease"
)

func Example() {
	for _, t := range []float64{0, 0.25, 0.5, 0.75, 1} {
		fmt.Printf("%.2f %.2f %.2f\n", ease.InQuad(t), ease.OutQuad(t), ease.OutBack(t))
	}
	// Output:
	// 0.00 0.00 0.00
	// 0.06 0.44 0.82
	// 0.25 0.75 1.09
	// 0.56 0.94 1.06
	// 1.00 1.00 1.00
}

func ExampleBezier() {
	cssEase := ease.Bezier(0.25, 0.1, 0.25, 1)
	fmt.Printf("%.4f\n", cssEase(0.5))
	// Output: 0.8024
}

func ExampleSteps() {
	clockHand := ease.Steps(4)
	fmt.Println(clockHand(0.2), clockHand(0.25), clockHand(0.99), clockHand(1))
	// Output: 0 0.25 0.75 1
}

func ExampleDamp() {
	camera, hero := 0.0, 160.0
	for range 50 {
		camera = ease.Damp(camera, hero, 250*time.Millisecond, 20*time.Millisecond)
	}
	fmt.Printf("%.1f\n", camera)
	// Output: 150.0
}
