package main

import (
	"encoding/json"

	"github.com/toki/toki/systems/rewind"
)

// plainValues is the components of a plain entity.
type plainValues struct {
	Position positionData
	Velocity velocityData
	Health   healthData
}

func valuesOfPlainWorld(n int) []plainValues {
	values := make([]plainValues, n)
	for i := range values {
		values[i].Velocity = velocityData{float64(i), 1}
	}
	return values
}

func must(data []byte, err error) []byte {
	check(err)
	return data
}

func marshalling(n int) side {
	values := valuesOfPlainWorld(n)
	return side{step: func() { must(json.Marshal(values)) }}
}

func unmarshalling(n int) side {
	data := must(json.Marshal(valuesOfPlainWorld(n)))
	return side{step: func() { check(json.Unmarshal(data, new([]plainValues))) }}
}

func saving(n int) side {
	w := plainWorld(n)
	return side{step: func() { must(rewind.Save(w)) }}
}

func loading(n int) side {
	w := plainWorld(n)
	data := must(rewind.Save(w))
	return side{step: func() { check(rewind.Load(w, data)) }}
}
