package heap

import (
	"runtime"
	"syscall"
)

// useHugePages marks the stretch of heap that will be used next. A third of a rebuild's
// time otherwise goes to the system handing over fresh memory 4 kB at a time.
func useHugePages() {
	_ = syscall.Madvise(make([]byte, 32<<20), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
