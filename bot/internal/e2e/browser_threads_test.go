package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"liarsbot/bot/internal/fakediscord"
)

// callAsBot makes a request of the local Discord with the bot's token, and returns the id of what it made or changed.
func (s *stage) callAsBot(method, path, body string) string {
	s.h.T.Helper()
	url := s.h.Discord.APIURL() + "/v9" + path
	r, err := http.NewRequestWithContext(s.h.T.Context(), method, url, strings.NewReader(body))
	s.h.Must(err)
	r.Header.Set("Authorization", "Bot "+fakediscord.Token)
	r.Header.Set("User-Agent", "DiscordBot (test, 1)")
	r.Header.Set("Content-Type", "application/json")

	client := http.Client{Transport: &http.Transport{DialContext: s.h.Discord.Dial, DisableKeepAlives: true}}
	response, err := client.Do(r)
	s.h.Must(err)
	defer response.Body.Close()

	var made struct{ ID string }
	s.h.Must(json.NewDecoder(response.Body).Decode(&made))
	return made.ID
}

func (s *stage) postAsBot(c *fakediscord.Channel, text string) string {
	s.h.T.Helper()
	return s.callAsBot(http.MethodPost, "/channels/"+c.ID+"/messages", fmt.Sprintf(`{"content":%q}`, text))
}

// addThread makes a thread in the page's first channel, and posts a mention of the thread there.
func (s *stage) addThread(name string) *fakediscord.Channel {
	s.h.T.Helper()
	parent := s.site.Channel
	starter := s.postAsBot(parent, "A thread starts here.")
	id := s.callAsBot(http.MethodPost, "/channels/"+parent.ID+"/messages/"+starter+"/threads",
		fmt.Sprintf(`{"name":%q}`, name))
	s.postAsBot(parent, "Go to <#"+id+">.")
	return s.h.Discord.FindChannel(id)
}

// tapOn taps the last element that matches the selector, in whichever channel or thread the phone is showing.
func (p phone) tapOn(selector string) {
	p.T.Helper()
	p.think()
	p.tap(p.aimAt(selector, -1))
}

func TestAPhoneOpensAThreadByItsMentionAndFindsTheWayBack(t *testing.T) {
	t.Parallel()
	p := newPhone(t, "en-GB")
	// Two threads may share a name, and a name is never markup.
	const name = "<b>Corner</b>"
	p.postAsBot(p.addThread(name), "This is the first.")
	second := p.addThread(name)
	p.postAsBot(second, "This is the second, <@"+p.ana.ID+">.")
	p.Want(p.Transcribe("(two threads)"), "Go to #"+name, "#"+name+", pings")

	p.waitFor("#channels", name)
	p.awaitInPage(fmt.Sprintf(`document.querySelector("[data-pings='1']")?.dataset.leadsTo == %q`, second.ID))
	p.tapOn("#channel button.mention")
	p.waitFor("#channel", "This is the second")
	p.Want(p.text("#table"), "‹ #games\n"+name, "!This is the first", "!Pick one", "!Archived")
	p.Want(p.eval(`document.querySelector("[data-pings]")`), "null")

	p.callAsBot(http.MethodPatch, "/channels/"+second.ID, `{"archived":true}`)
	p.waitFor("#thread", "Archived")
	p.tapOn(`[data-send="/liarscard start"]`)
	p.waitFor("#complaint", "archived")
	p.checkScreen("phone-archived")

	p.tapOn("#thread-back")
	p.waitFor("#channel", "Go to")
	if listed := strings.Count(p.text("#channels"), name); listed != 1 {
		t.Errorf("%d threads are listed, though one of the two is archived", listed)
	}
}

func TestAPhonePinsAHandOnlyInItsThread(t *testing.T) {
	t.Parallel()
	p := newPhone(t, "en-GB")
	p.Channel = p.addThread("Corner")
	p.tapOn("#channel button.mention")
	p.waitFor("#thread", "Corner")

	p.tapOn(`[data-send="/liarscard start"]`)
	p.press(p.ben, "liarscard/join")
	p.waitFor("#channel", "Ana, Ben")
	p.tapOn(`[data-control*="/deal/"]`)
	p.Await("the hand", func() bool { return strings.Contains(p.screen().Pinned, "Your hand") })

	p.tapOn("#thread-back")
	p.waitFor("#channel", "Go to")
	p.Want(p.screen().Pinned, "!Your hand")

	// A phone hides the DM's link to its game. A wide screen shows the link, which must open the thread.
	p.script(`document.querySelector("#dms a").click()`)
	p.waitFor("#channel", "Ana, Ben")

	p.Discord.DeleteChannel(p.Channel, false)
	p.waitFor("#channel", "Go to #unknown")
}
