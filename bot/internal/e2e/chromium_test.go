package e2e_test

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"liarsbot/bot/internal/bottest"
)

// chromium is the one browser that all running tests share, because starting a browser takes seconds.
// The last test to finish with the browser closes it.
var chromium struct {
	mu    sync.Mutex
	users int
	ctx   context.Context
	close func()
}

// useChromium returns the shared browser, and starts it if no other test is using it.
func useChromium(h *bottest.Harness) context.Context {
	h.T.Helper()
	path := findChromium(h.T)

	chromium.mu.Lock()
	defer chromium.mu.Unlock()
	chromium.users++
	h.T.Cleanup(releaseChromium)
	if chromium.users > 1 {
		return chromium.ctx
	}

	allocator, closeAllocator := chromedp.NewExecAllocator(context.Background(), chromiumOptions(path)...)
	ctx, closeBrowser := chromedp.NewContext(allocator)
	chromium.ctx = ctx
	chromium.close = func() {
		closeBrowser()
		closeAllocator()
	}
	h.Must(chromedp.Do(ctx))
	return ctx
}

func releaseChromium() {
	chromium.mu.Lock()
	defer chromium.mu.Unlock()
	chromium.users--
	if chromium.users == 0 {
		chromium.close()
	}
}

// findChromium returns the browser's path. Without a browser it skips the test, or fails the test if
// REQUIRE_BROWSER is set.
func findChromium(t testing.TB) string {
	t.Helper()
	// The headless shell comes first, because it spends no time on drawing a browser's own windows.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("REQUIRE_BROWSER") != "" {
		t.Fatal("REQUIRE_BROWSER is set, and there is no Chromium on PATH")
	}
	t.Skip("no Chromium on PATH, so the demo page is not tested")
	return ""
}

func chromiumOptions(path string) []chromedp.ExecAllocatorOption {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		// These four flags keep the browser from reaching any host but loopback.
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	if os.Geteuid() == 0 {
		// Chromium refuses to start as root with its sandbox on.
		options = append(options, chromedp.NoSandbox)
	}
	return options
}
