//go:build unix

package main

import (
	"fmt"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A cost is the wall time and the peak memory of a job.
type cost struct {
	time      time.Duration
	megabytes int64
}

func (c cost) String() string {
	if c.time >= time.Second {
		return fmt.Sprintf("%.2f s", c.time.Seconds())
	}
	return fmt.Sprintf("%d ms", c.time.Round(time.Millisecond).Milliseconds())
}

func (c cost) then(next cost) cost { return cost{c.time + next.time, max(c.megabytes, next.megabytes)} }

func (c cost) over(other cost) string {
	return fmt.Sprintf("%.2fx", c.time.Seconds()/other.time.Seconds())
}

// run runs a program in a folder, and stops the benchmark if it fails.
func run(dir, program string, args ...string) cost {
	c, _ := output(dir, program, args...)
	return c
}

func output(dir, program string, args ...string) (cost, string) {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	began := time.Now()
	printed, err := cmd.CombinedOutput()
	elapsed := time.Since(began)
	if err != nil {
		log.Fatalf("in %s, %s: %v\n%s", dir, cmd, err, printed)
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) >> 10 //nolint:unconvert // narrower on some systems
	if runtime.GOOS == "darwin" {                                             // which counts bytes, not kilobytes
		peak >>= 10
	}
	return cost{elapsed, peak}, string(printed)
}

// inTurns runs the jobs in rotation, so that a busy moment slows them all alike.
// It returns each job's median time and greatest memory.
func inTurns(rounds int, jobs ...func() cost) []cost {
	times, costs := make([][]time.Duration, len(jobs)), make([]cost, len(jobs))
	for range rounds {
		for i, job := range jobs {
			c := job()
			times[i], costs[i].megabytes = append(times[i], c.time), max(costs[i].megabytes, c.megabytes)
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		costs[i].time = times[i][rounds/2]
	}
	return costs
}
