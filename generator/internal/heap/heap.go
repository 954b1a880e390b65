// Package heap suits Go's memory management to a build.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	_ "github.com/wander/wander/generator/internal/heap/hugepages"
)

// Pace lets about the same amount of garbage gather whatever the job. A small build is
// then seldom collected, and a long chain takes little more memory than its draws.
func Pace() {
	const garbage, leastLive, leastPercent = 40 << 20, 4 << 20, 15
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*garbage/max(live[0].Value.Uint64(), leastLive))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { Pace() }, struct{}{}) // after the next collection
}
