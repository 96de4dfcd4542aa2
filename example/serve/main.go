// Serve builds the example games for WebAssembly, and serves them to this computer only. Run it from
// inside the checkout.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

func main() {
	port := flag.Int("port", 8080, "the port to listen on; 0 picks a free one")
	flag.Parse()
	if err := serve(*port); err != nil {
		fmt.Fprintln(os.Stderr, "serve:", err)
		os.Exit(1)
	}
}

func serve(port int) error {
	listener, err := listen(port) // before the build, so that a taken port is told at once
	if err != nil {
		return err
	}
	fmt.Println("Building...")
	programs, loader, err := build()
	if err != nil {
		return err
	}
	handler, err := site(programs, loader)
	if err != nil {
		return err
	}
	for _, g := range games {
		fmt.Printf("Play %s at http://%s%s\n", g.Title, listener.Addr(), g.Path)
	}
	fmt.Println("Ctrl+C stops the server.")
	server := http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}

func listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port with -port", err)
	}
	return listener, nil
}
