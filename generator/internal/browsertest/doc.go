// Package browsertest reads built sites in Chromium, as a reader would. It holds only tests.
//
// They need chromium on the PATH. Without it they skip, or fail when CI=true.
// A site is served on loopback under /course/, as GitHub Pages would serve it,
// and each reader has a browser profile of its own.
package browsertest
