package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
)

// windowsAddrInUse is WSAEADDRINUSE, which syscall.EADDRINUSE does not match.
const windowsAddrInUse = syscall.Errno(10048)

func listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddrInUse) {
		host, port, _ := net.SplitHostPort(addr)
		return nil, fmt.Errorf("port %s is already in use, perhaps by another wander serve: stop that program, or take any free port with --addr %s",
			port, net.JoinHostPort(host, "0"))
	} else if err != nil {
		return nil, fmt.Errorf("cannot serve at %s: %w", addr, err)
	}
	return listener, nil
}

func announce(log io.Writer, addr net.Addr) {
	own, _ := net.InterfaceAddrs() // without them, only the phone's line is missing
	_, _ = io.WriteString(log, addresses(addr.(*net.TCPAddr), own))
}

// addresses says where to open the preview, given this computer's own addresses.
func addresses(bound *net.TCPAddr, own []net.Addr) string {
	url := func(ip net.IP) string { return fmt.Sprintf("http://%v/", &net.TCPAddr{IP: ip, Port: bound.Port}) }
	here, shared := bound.IP, []net.IP{bound.IP}
	if bound.IP.IsUnspecified() {
		here, shared = net.IPv4(127, 0, 0, 1), nil
		for _, addr := range own {
			if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil {
				shared = append(shared, network.IP)
			}
		}
	}
	text := "Preview at " + url(here) + " (Ctrl-C stops it)\n"
	for _, ip := range shared {
		if ip.IsGlobalUnicast() {
			text += "On a phone on the same network, open " + url(ip) + "\n"
		}
	}
	return text
}

// ownHost reports whether a request's Host can only mean this computer. Any other
// name may be a web page's own, pointed here to read the drafts (DNS rebinding).
func ownHost(host, addr string) bool {
	bare := func(hostPort string) string {
		if name, _, err := net.SplitHostPort(hostPort); err == nil {
			hostPort = name
		}
		return strings.ToLower(strings.Trim(hostPort, "[]."))
	}
	name := bare(host)
	if net.ParseIP(name) != nil || name == "localhost" || strings.HasSuffix(name, ".localhost") || name == bare(addr) {
		return true
	}
	computer, err := os.Hostname()
	return err == nil && (name == bare(computer) || name == bare(computer)+".local")
}
