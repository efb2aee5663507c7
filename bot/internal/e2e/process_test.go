package e2e_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

var (
	built     = flag.String("program", "", "test this build of liarsbot, such as a release's")
	binaryDir string
)

var program = sync.OnceValues(func() (path string, err error) {
	if *built != "" {
		return *built, nil
	}
	if binaryDir, err = os.MkdirTemp("", "liarsbot-test-"); err != nil {
		return "", err
	}
	path = filepath.Join(binaryDir, "liarsbot")
	if out, err := exec.Command("go", "build", "-o", path, "liarsbot").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

// A process is the real program.
type process struct {
	*exec.Cmd
	output bottest.LogBuffer
}

// launch runs the program with only the given settings. Should it ever look
// past loopback, it finds a proxy: the local Discord, which refuses it.
func launch(h *bottest.Harness, settings string, args ...string) *process {
	h.T.Helper()
	if runtime.GOOS == "windows" {
		h.T.Skip("these tests stop the program with signals")
	}
	path, err := program()
	h.Must(err)
	p := &process{Cmd: exec.CommandContext(h.T.Context(), path, args...)}
	proxy := strings.TrimSuffix(h.Discord.APIURL(), "/api")
	p.Env = append([]string{
		"DISCORD_API_URL=" + h.Discord.APIURL(), "DATA_DIR=" + h.Config.DataDir, "LOG_LEVEL=debug", "HTTP_PROXY=" + proxy, "HTTPS_PROXY=" + proxy,
	}, strings.Fields(settings)...)
	p.Dir, p.Stdout, p.Stderr = h.T.TempDir(), &p.output, &p.output
	h.Must(p.Start())
	h.T.Cleanup(func() { _ = p.Wait() })
	return p
}

// says waits for a pattern in the output, and returns its last group.
func says(h *bottest.Harness, p *process, pattern string) string {
	h.T.Helper()
	var found []string
	h.Await(pattern, func() bool {
		found = regexp.MustCompile(pattern).FindStringSubmatch(p.output.String())
		return found != nil
	})
	return found[len(found)-1]
}

func wantExit(h *bottest.Harness, p *process, code int, parts ...string) {
	h.T.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != code {
		h.T.Errorf("got %v, want exit code %d:\n%s", err, code, p.output.String())
	}
	h.Want(p.output.String(), append(parts, "!"+fakediscord.Token, "!interaction-secret")...)
}

func get(h *bottest.Harness, url string, header ...string) string {
	h.T.Helper()
	r, err := http.NewRequestWithContext(h.T.Context(), http.MethodGet, url, nil)
	h.Must(err)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	r.Host = r.Header.Get("Host")
	resp, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Do(r)
	h.Must(err)
	body, err := io.ReadAll(resp.Body)
	h.Must(errors.Join(err, resp.Body.Close()))
	return resp.Status + "\n" + string(body)
}

const withToken = "DISCORD_TOKEN=" + fakediscord.Token

func TestTwoProcessesShareAFolderByShard(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Stop()
	ana, ben := h.User("Ana"), h.User("Ben")
	before := len(h.Discord.Handshakes())
	var shards []*process
	for id := range 2 {
		shards = append(shards, launch(h, fmt.Sprintf("%s SHARD_COUNT=2 SHARD_IDS=%d", withToken, id)))
	}
	for _, p := range shards {
		says(h, p, "ready to play")
	}
	if identifies := h.Discord.Handshakes()[before:]; identifies[1].At.Sub(identifies[0].At).Seconds() < 5 {
		t.Errorf("the two identified at %v", identifies)
	}
	wantExit(h, launch(h, withToken+" SHARD_COUNT=2 SHARD_IDS=1"), 1, "another liarsbot is already using")
	wantExit(h, launch(h, withToken), 1, "different SHARD_COUNT")

	// Servers made one after another fall in different shards.
	guilds := []string{h.Discord.AddGuild(), h.Discord.AddGuild()}
	var channels []*fakediscord.Channel
	for _, guild := range guilds {
		h.Channel = h.Discord.AddChannel(guild, "games")
		channels = append(channels, h.Channel)
		h.Run(ana, "/shuffle draw cards:1")
		h.Run(ben, "/shuffle guess red")
		h.Await("the ending", func() bool { return h.Offers("Rematch") })
		h.Run(ana, "/shuffle draw")
		says(h, shards[bottest.ID(guild)>>22%2], "guild="+guild)
	}
	wantExit(h, launch(h, "", "export"), 0, `"guild": "`+guilds[0], `"guild": "`+guilds[1], `"played": 1`)
	// Every DM is the first process's, whatever its id.
	h.Discord.Edit(func() { ana.Installed = true })
	for range 2 {
		h.Channel = h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends")
		h.Run(ana, "/shuffle draw cards:1")
		h.Press(ben, "Red")
		h.Await("the ending", func() bool { return h.Offers("Rematch") })
		wantExit(h, launch(h, "", "export", "-all"), 0, `"channel": "`+h.Channel.ID, `"guild": "`+guilds[0])
		h.Run(ana, "/shuffle draw")
		says(h, shards[0], "channel="+h.Channel.ID)
	}
	wantExit(h, launch(h, "", "export"), 0, `!"channel"`)
	for i, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		h.Must(shards[i].Process.Signal(signal))
		wantExit(h, shards[i], 0, "msg=stopped", "permissions=274877942784")
	}

	says(h, launch(h, withToken), "(?s)shard=0-of-1 games=4.*ready to play")
	for _, h.Channel = range channels {
		h.Want(h.Run(ben, "/shuffle guess black"), "It was")
	}
}

func TestHealthAndMetrics(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Stop()
	p := launch(h, withToken+" METRICS_ADDR=127.0.0.1:0 DISCORD_GUILD_ID="+h.Guild)
	site := "http://" + says(h, p, `(?s)addr=(\S+).*ready to play`)
	h.Run(h.User("Ana"), "/shuffle draw")
	h.Want(get(h, site+"/healthz"), "200 OK")
	h.Want(get(h, site+"/metrics"), "liarsbot_games 1", `liarsbot_interactions_total{result="done",route="shuffle draw"} 1`, "liarsbot_connected 1")
	if here, elsewhere := len(h.Discord.Commands(h.Guild)), len(h.Discord.Commands("1")); here-elsewhere != 4 {
		t.Errorf("%d commands were registered in the one server", here-elsewhere)
	}

	h.Discord.Spoil(fakediscord.Mishap{Close: 4004})
	h.Discord.Disconnect(0)
	h.Await("ill health", func() bool { return strings.HasPrefix(get(h, site+"/healthz"), "503") })
	wantExit(h, p, 1, "DISCORD_TOKEN")
}

func TestNoTokenMeansNoBotAndNoDemo(t *testing.T) {
	h := bottest.New(t)
	wantExit(h, launch(h, ""), 1, ".env", "liarsbot demo", "!http://")
}

// With -program, this is the check of a release.
func TestTheProgramPlaysIsKilledAndIsRestored(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Stop()
	ana, ben := h.User("Ana"), h.User("Ben")
	shows := func(label string) { h.Await(label, func() bool { return h.Offers(label) }) }
	p := launch(h, withToken)
	says(h, p, "ready to play")
	h.Run(ana, "/liarscard start stake:2")
	h.Press(ben, "Join")
	h.Press(ana, "Deal")
	shows("1 Low")
	h.Run(ben, "/liarscard bid 10 low")
	shows("Liar!")
	archive := filepath.Join(t.TempDir(), "backup.tar.gz")
	wantExit(h, launch(h, "", "backup", archive), 0)
	h.Must(p.Process.Kill())

	h.Config.DataDir = t.TempDir()
	h.Must(exec.CommandContext(t.Context(), "tar", "-xzf", archive, "-C", h.Config.DataDir).Run())
	says(h, launch(h, withToken), "(?s)games=1.*ready to play")
	h.Press(ana, "Liar!")
	shows("Rematch")
	h.Want(h.Live().Content, "Ben owes Ana 2")
	h.Want(fmt.Sprint(h.Live().Files), ".png")
	wantExit(h, launch(h, "", "export"), 0, `"wins": 1`)
	wantExit(h, launch(h, "", "verify", bottest.ProofPattern.FindStringSubmatch(h.Live().Content)[1]), 0, bottest.CardPattern.FindAllString(h.Live().Content, -1)...)
}
