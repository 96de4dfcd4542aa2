// Command curves draws every curve of package ease into docs/curves.png. Run it from the root of
// the repository:
//
//	go run ./docs/curves
package main

import (
	"bytes"
	"image/png"
	"log"
	"os"

	"github.com/toki/toki/components/ease"
)

type curve struct {
	name string
	at   ease.Func
}

var curves = []curve{
	{"InQuad", ease.InQuad}, {"OutQuad", ease.OutQuad}, {"InOutQuad", ease.InOutQuad},
	{"InCubic", ease.InCubic}, {"OutCubic", ease.OutCubic}, {"InOutCubic", ease.InOutCubic},
	{"InQuart", ease.InQuart}, {"OutQuart", ease.OutQuart}, {"InOutQuart", ease.InOutQuart},
	{"InQuint", ease.InQuint}, {"OutQuint", ease.OutQuint}, {"InOutQuint", ease.InOutQuint},
	{"InSine", ease.InSine}, {"OutSine", ease.OutSine}, {"InOutSine", ease.InOutSine},
	{"InExpo", ease.InExpo}, {"OutExpo", ease.OutExpo}, {"InOutExpo", ease.InOutExpo},
	{"InCirc", ease.InCirc}, {"OutCirc", ease.OutCirc}, {"InOutCirc", ease.InOutCirc},
	{"InBack", ease.InBack}, {"OutBack", ease.OutBack}, {"InOutBack", ease.InOutBack},
	{"InElastic", ease.InElastic}, {"OutElastic", ease.OutElastic}, {"InOutElastic", ease.InOutElastic},
	{"InBounce", ease.InBounce}, {"OutBounce", ease.OutBounce}, {"InOutBounce", ease.InOutBounce},
	{"Linear", ease.Linear}, {"Steps(5)", ease.Steps(5)}, {"Bezier(.25, .1, .25, 1)", ease.Bezier(.25, .1, .25, 1)},
}

func main() {
	if err := save("docs/curves.png"); err != nil {
		log.Fatal(err)
	}
}

func save(path string) error {
	picture, err := drawAll()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
