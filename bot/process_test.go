package bot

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
	output logBuffer
}

// launch runs the program with only the given settings. Should it ever look
// past loopback, it finds a proxy: the local Discord, which refuses it.
func (h *harness) launch(settings string, args ...string) *process {
	h.t.Helper()
	if runtime.GOOS == "windows" {
		h.t.Skip("these tests stop the program with signals")
	}
	path, err := program()
	h.must(err)
	p := &process{Cmd: exec.CommandContext(h.t.Context(), path, args...)}
	proxy := strings.TrimSuffix(h.discord.APIURL(), "/api")
	p.Env = append([]string{
		"DISCORD_API_URL=" + h.discord.APIURL(), "DATA_DIR=" + h.cfg.DataDir, "LOG_LEVEL=debug", "HTTP_PROXY=" + proxy, "HTTPS_PROXY=" + proxy,
	}, strings.Fields(settings)...)
	p.Dir, p.Stdout, p.Stderr = h.t.TempDir(), &p.output, &p.output
	h.must(p.Start())
	h.t.Cleanup(func() { _ = p.Wait() })
	return p
}

// says waits for a pattern in the output, and returns its last group.
func (h *harness) says(p *process, pattern string) string {
	h.t.Helper()
	var found []string
	h.await(pattern, func() bool {
		found = regexp.MustCompile(pattern).FindStringSubmatch(p.output.String())
		return found != nil
	})
	return found[len(found)-1]
}

func (h *harness) wantExit(p *process, code int, parts ...string) {
	h.t.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != code {
		h.t.Errorf("got %v, want exit code %d:\n%s", err, code, p.output.String())
	}
	h.want(p.output.String(), append(parts, "!"+fakediscord.Token, "!interaction-secret")...)
}

func (h *harness) get(url string, header ...string) string {
	h.t.Helper()
	r, err := http.NewRequestWithContext(h.t.Context(), http.MethodGet, url, nil)
	h.must(err)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	r.Host = r.Header.Get("Host")
	resp, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Do(r)
	h.must(err)
	body, err := io.ReadAll(resp.Body)
	h.must(errors.Join(err, resp.Body.Close()))
	return resp.Status + "\n" + string(body)
}

const withToken = "DISCORD_TOKEN=" + fakediscord.Token

func TestTwoProcessesShareAFolderByShard(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	h.stop()
	ana, ben := h.user("Ana"), h.user("Ben")
	before := len(h.discord.Handshakes())
	var shards []*process
	for id := range 2 {
		shards = append(shards, h.launch(fmt.Sprintf("%s SHARD_COUNT=2 SHARD_IDS=%d", withToken, id)))
	}
	for _, p := range shards {
		h.says(p, "ready to play")
	}
	if identifies := h.discord.Handshakes()[before:]; identifies[1].At.Sub(identifies[0].At).Seconds() < 5 {
		t.Errorf("the two identified at %v", identifies)
	}
	h.wantExit(h.launch(withToken+" SHARD_COUNT=2 SHARD_IDS=1"), 1, "another liarsbot is already using")
	h.wantExit(h.launch(withToken), 1, "different SHARD_COUNT")

	// Servers made one after another fall in different shards.
	guilds := []string{h.discord.AddGuild(), h.discord.AddGuild()}
	var channels []*fakediscord.Channel
	for _, guild := range guilds {
		h.channel = h.discord.AddChannel(guild, "games")
		channels = append(channels, h.channel)
		h.run(ana, "/shuffle draw cards:1")
		h.run(ben, "/shuffle guess red")
		h.await("the ending", func() bool { return h.offers("Rematch") })
		h.run(ana, "/shuffle draw")
		h.says(shards[id(guild)>>22%2], "guild="+guild)
	}
	h.wantExit(h.launch("", "export"), 0, `"guild": "`+guilds[0], `"guild": "`+guilds[1], `"played": 1`)
	// Every DM is the first process's, whatever its id.
	h.discord.Edit(func() { ana.Installed = true })
	for range 2 {
		h.channel = h.discord.AddPrivateChannel(fakediscord.FriendsDM, "friends")
		h.run(ana, "/shuffle draw cards:1")
		h.press(ben, "Red")
		h.await("the ending", func() bool { return h.offers("Rematch") })
		h.wantExit(h.launch("", "export", "-all"), 0, `"channel": "`+h.channel.ID, `"guild": "`+guilds[0])
		h.run(ana, "/shuffle draw")
		h.says(shards[0], "channel="+h.channel.ID)
	}
	h.wantExit(h.launch("", "export"), 0, `!"channel"`)
	for i, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		h.must(shards[i].Process.Signal(signal))
		h.wantExit(shards[i], 0, "msg=stopped", "permissions=274877942784")
	}

	h.says(h.launch(withToken), "(?s)shard=0-of-1 games=4.*ready to play")
	for _, h.channel = range channels {
		h.want(h.run(ben, "/shuffle guess black"), "It was")
	}
}

func TestHealthAndMetrics(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	h.stop()
	p := h.launch(withToken + " METRICS_ADDR=127.0.0.1:0 DISCORD_GUILD_ID=" + h.guild)
	site := "http://" + h.says(p, `(?s)addr=(\S+).*ready to play`)
	h.run(h.user("Ana"), "/shuffle draw")
	h.want(h.get(site+"/healthz"), "200 OK")
	h.want(h.get(site+"/metrics"), "liarsbot_games 1", `liarsbot_interactions_total{result="done",route="shuffle draw"} 1`, "liarsbot_connected 1")
	if here, elsewhere := len(h.discord.Commands(h.guild)), len(h.discord.Commands("1")); here-elsewhere != 4 {
		t.Errorf("%d commands were registered in the one server", here-elsewhere)
	}

	h.discord.Spoil(fakediscord.Mishap{Close: 4004})
	h.discord.Disconnect(0)
	h.await("ill health", func() bool { return strings.HasPrefix(h.get(site+"/healthz"), "503") })
	h.wantExit(p, 1, "DISCORD_TOKEN")
}

func TestNoTokenMeansNoBotAndNoDemo(t *testing.T) {
	h := newHarness(t)
	h.wantExit(h.launch(""), 1, ".env", "liarsbot demo", "!http://")
}

func TestAsManyShardsAsDiscordAdvises(t *testing.T) {
	h := newHarness(t, func(_ *harness, opts *fakediscord.Options) { opts.Shards = 3 })
	ana := h.user("Ana")
	for _, guild := range []string{h.discord.AddGuild(), h.discord.AddGuild(), h.discord.AddGuild()} {
		h.channel = h.discord.AddChannel(guild, "games")
		h.run(ana, "/shuffle draw")
	}
	for _, s := range h.bot.Shards() {
		if n := s.Tables.Count(); n != 1 || len(h.bot.Shards()) != 3 {
			t.Errorf("shard %v has %d games", s.Shard, n)
		}
	}
}

// With -program, this is the check of a release.
func TestTheProgramPlaysIsKilledAndIsRestored(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	h.stop()
	ana, ben := h.user("Ana"), h.user("Ben")
	shows := func(label string) { h.await(label, func() bool { return h.offers(label) }) }
	p := h.launch(withToken)
	h.says(p, "ready to play")
	h.run(ana, "/liarscard start stake:2")
	h.press(ben, "Join")
	h.press(ana, "Deal")
	shows("1 Low")
	h.run(ben, "/liarscard bid 10 low")
	shows("Liar!")
	archive := filepath.Join(t.TempDir(), "backup.tar.gz")
	h.wantExit(h.launch("", "backup", archive), 0)
	h.must(p.Process.Kill())

	h.cfg.DataDir = t.TempDir()
	h.must(exec.CommandContext(t.Context(), "tar", "-xzf", archive, "-C", h.cfg.DataDir).Run())
	h.says(h.launch(withToken), "(?s)games=1.*ready to play")
	h.press(ana, "Liar!")
	shows("Rematch")
	h.want(h.live().Content, "Ben owes Ana 2")
	h.want(fmt.Sprint(h.live().Files), ".png")
	h.wantExit(h.launch("", "export"), 0, `"wins": 1`)
	h.wantExit(h.launch("", "verify", proofPattern.FindStringSubmatch(h.live().Content)[1]), 0, cardPattern.FindAllString(h.live().Content, -1)...)
}
