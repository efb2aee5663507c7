package delivery_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestRetriedPostsAndDMsArriveOnce(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	var posts atomic.Int32
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if bottest.IsChannelPost(c) && posts.Add(1) <= 2 {
			bottest.DropAnswer(r, discord)
		}
		discord.ServeHTTP(w, r)
	})

	// The timer outlasts the players' interactions, so the bot posts its warning by itself.
	got := h.Table("timer:1h", ana, ben)
	posts.Store(0)
	got += h.Pass(48 * time.Minute)

	dms := strings.Count(got, "DM to")
	warnings := strings.Count(got, "⏳")
	if dms != 2 || warnings != 1 || posts.Load() != 3 {
		t.Errorf("after %d posts:\n%s", posts.Load(), got)
	}
}
