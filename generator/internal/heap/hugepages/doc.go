// Package hugepages, on Linux, asks for huge pages for the start of the heap. A third of a
// rebuild otherwise goes to the system handing over fresh memory 4 kB at a time.
//
// It imports next to nothing, so that Go starts it before the packages that allocate.
package hugepages
