package main

import (
	"log"
	"strconv"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// tagGrowth is the rows of the growth table for operations by tag.
var tagGrowth = []growth{
	{"`PauseTimers` on each of n tags", byTag(taggedTimer, systems.PauseTimers)},
	{"`ResumeTimers` on each of n tags", byTag(func(w donburi.World, tag string) {
		systems.StartTimer(w, components.TimerData{Delay: time.Hour, Tag: tag}).Pause()
	}, systems.ResumeTimers)},
	{"`StopTimers` on each of n tags", byTag(taggedTimer, systems.StopTimers)},
	{"`StopListeners` on each of n tags", byTag(func(w donburi.World, tag string) {
		systems.AddListener(w, components.ListenerData{Tag: tag, OnUpdate: func(donburi.World, components.Tick) {}})
	}, systems.StopListeners)},
	{"`StopTweens` on each of n tags", byTag(func(w donburi.World, tag string) {
		systems.Tween(w, tween.Wait(time.Hour)).Tag = tag
	}, systems.StopTweens)},
	{"`StopCoroutines` on each of n/5 names", func(n int) side {
		return byTag(func(w donburi.World, name string) { systems.Go(w, sleep).Name = name }, systems.StopCoroutines)(n / 5)
	}},
	{"`ContinueTimers` on each of n tags", continuingByTag},
}

func taggedTimer(w donburi.World, tag string) {
	spawn(w, components.TimerData{Delay: time.Hour, Tag: tag, Key: tag})
}

// byTag starts something with each of n tags in a new world, and times an operation on each tag.
func byTag(start func(donburi.World, string), operation func(donburi.World, string) int) func(n int) side {
	return func(n int) side {
		var w donburi.World
		return side{
			before: func() { w = withTags(n, start) },
			step:   func() { onEachTag(w, n, operation) },
		}
	}
}

func withTags(n int, start func(donburi.World, string)) donburi.World {
	w := newWorld()
	for i := range n {
		start(w, strconv.Itoa(i))
	}
	return w
}

func onEachTag(w donburi.World, n int, operation func(donburi.World, string) int) {
	for i := range n {
		if found := operation(w, strconv.Itoa(i)); found != 1 {
			log.Fatalf("%d have the tag %d", found, i)
		}
	}
}

func continuingByTag(n int) side {
	data, err := systems.SaveTimers(withTags(n, taggedTimer))
	check(err)
	var w donburi.World
	return side{
		before: func() {
			w = newWorld()
			check(systems.LoadTimers(w, data))
		},
		step: func() { onEachTag(w, n, systems.ContinueTimers) },
	}
}
