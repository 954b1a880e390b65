package hugepages

import (
	"runtime"
	"syscall"
)

// The advice holds for a stretch of addresses, which the collection frees to be used next.
func init() {
	_ = syscall.Madvise(make([]byte, 32<<20), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
