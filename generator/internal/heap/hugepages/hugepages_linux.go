package hugepages

import (
	"runtime"
	"syscall"
)

// The advice holds for a stretch of addresses, which the collection frees to be used next.
// The ballast is never touched, so it takes no memory. It outlives this collection only,
// and so puts off the next until the other packages have started.
func init() {
	stretch, ballast := make([]byte, 48<<20), make([]byte, 8<<20)
	_ = syscall.Madvise(stretch, syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
	runtime.KeepAlive(ballast)
}
