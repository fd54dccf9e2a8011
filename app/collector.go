package app

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// On a heap as small as ours usually is, Go's default would collect during
// start-up and take a fifth of a call's time. On a large one, memory counts for more.
const (
	smallHeapBytes                     = 48 << 20
	smallHeapPercent, largeHeapPercent = 200, 100
)

// paceCollector chooses GOGC anew after every collection, for the life of the process.
func paceCollector() {
	debug.SetGCPercent(smallHeapPercent)
	afterNextCollection(smallHeapPercent)
}

func afterNextCollection(percent int) {
	garbage := new(*byte)
	runtime.AddCleanup(garbage, repace, percent)
}

func repace(current int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := smallHeapPercent
	if live[0].Value.Uint64() > smallHeapBytes {
		percent = largeHeapPercent
	}
	if percent != current { // Setting it stops the world.
		debug.SetGCPercent(percent)
	}
	afterNextCollection(percent)
}
