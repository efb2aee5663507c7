package demo

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
)

// Listen opens the demo's port. The address must be a loopback address, because the demo has no passwords and anyone
// who can reach the page can play as any seat.
func Listen(addr string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("-addr must be HOST:PORT, such as 127.0.0.1:8080: %w", err)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() {
		return nil, errors.New("the demo serves only loopback addresses, such as 127.0.0.1:8080")
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

// guard stops other websites that are open in the visitor's browser from using the demo.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isFromOtherSite(r) || !isAddressedToLoopback(r) {
			http.Error(w, "The demo answers only its own page.", http.StatusForbidden)
			return
		}

		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// isFromOtherSite reports whether the browser says that some other site's page made the request.
func isFromOtherSite(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin != "" && origin != "http://"+r.Host {
		return true
	}

	// Another site may link to the demo's front page.
	if r.URL.Path == "/" {
		return false
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site == "cross-site" || site == "same-site"
}

// isAddressedToLoopback reports whether the request's Host header names this machine. The check stops a site that
// points its own domain name at 127.0.0.1, whose requests the browser would not mark as coming from another site.
func isAddressedToLoopback(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
