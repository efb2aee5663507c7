package fakediscord

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/fakediscord/spec"
)

const (
	someText  = `{"content":"x"}`
	someName  = `{"name":"Table 1"}`
	toArchive = `{"archived":true}`
)

func messagePath(m Message) string {
	return messagesPath(m.Channel) + "/" + m.ID
}

func threadsPath(m Message) string {
	return messagePath(m) + "/threads"
}

func (p *probe) newest(c *Channel) Message {
	p.t.Helper()
	m, found, _ := p.Newest(c, func(Message) bool { return true })
	if !found {
		p.t.Fatalf("#%s has no message", c.Name)
	}
	return m
}

// send has the bot post a message, and returns the message.
func (p *probe) send(c *Channel) Message {
	p.t.Helper()
	p.want(accepted, "POST", messagesPath(c.ID), someText)
	return p.newest(c)
}

// makeThread has the bot make a thread from a new message in the probe's channel.
func (p *probe) makeThread() *Channel {
	p.t.Helper()
	starter := p.send(p.channel)
	p.want(accepted, "POST", threadsPath(starter), someName)
	thread := p.FindChannel(starter.ID)
	if thread == nil {
		p.t.Fatal("no thread has the id of its message")
	}
	return thread
}

// A threadEvent holds what the bot reads of a gateway event about a thread.
type threadEvent struct {
	Name string `json:"t"`
	Data struct {
		ID       string `json:"id"`
		Parent   string `json:"parent_id"`
		Metadata struct {
			Locked bool `json:"locked"`
		} `json:"thread_metadata"`
	} `json:"d"`
}

func (p *probe) lastEvent() threadEvent {
	p.t.Helper()
	var frame []byte
	p.Edit(func() {
		for _, session := range p.gateway.sessions {
			frame = session.backlog[len(session.backlog)-1]
		}
	})

	var event threadEvent
	if err := json.Unmarshal(frame, &event); err != nil {
		p.t.Fatal(err)
	}
	return event
}

func TestAMessageHasOneThreadWhichOutlivesIt(t *testing.T) {
	t.Parallel()
	validate, err := spec.Load()
	if err != nil {
		t.Fatal(err)
	}
	p := newProbe(t, validate)
	thread := p.makeThread()
	starter := p.newest(p.channel)
	if thread.Name != "Table 1" || thread.Parent != p.channel.ID || !thread.Thread {
		t.Errorf("the thread is %+v", thread)
	}

	p.want(codeThreadExists, "POST", threadsPath(starter), someName)
	p.want(accepted, "DELETE", messagePath(starter), "")
	p.want(codeUnknownMessage, "POST", threadsPath(starter), someName)
	p.want(accepted, "POST", messagesPath(thread.ID), someText)
	p.want(accepted, "PATCH", "/channels/"+thread.ID, toArchive)
}

func TestABadThreadIsRefused(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	path := threadsPath(p.send(p.channel))
	p.Filter("rude")

	p.want(codeInvalidBody, "POST", path, `{"name":""}`)
	p.want(codeInvalidBody, "POST", path, `{"name":"`+strings.Repeat("é", 101)+`"}`)
	p.want(codeInvalidBody, "POST", path, `{"name":"x","auto_archive_duration":61}`)
	p.want(codeTitleBlocked, "POST", path, `{"name":"A rude table"}`)
	p.want(accepted, "POST", path, `{"name":"`+strings.Repeat("é", 100)+`","auto_archive_duration":60}`)
}

func TestOnlyATextChannelWithThePermissionGetsThreads(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	voice := p.AddChannel(p.channel.Guild, "voice")
	p.Edit(func() {
		voice.Type = Voice
		voice.BotMay |= connectToVoice
	})
	for _, c := range []*Channel{p.makeThread(), voice, p.DM(p.ana)} {
		p.want(codeWrongChannelType, "POST", threadsPath(p.send(c)), someName)
	}

	p.Edit(func() { p.channel.BotMay &^= CreateThreads })
	p.want(codeMissingPermissions, "POST", threadsPath(p.send(p.channel)), someName)
}

func TestAThreadFollowsItsParentsPermissions(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	thread := p.makeThread()
	allow := func(may int64) { p.Edit(func() { p.channel.BotMay = may }) }

	allow(View | Send)
	p.want(codeMissingPermissions, "POST", messagesPath(thread.ID), someText)
	allow(SendInThreads)
	p.want(codeMissingAccess, "POST", messagesPath(thread.ID), someText)
	allow(View | SendInThreads)
	p.want(accepted, "POST", messagesPath(thread.ID), someText)

	in, err := p.Run(p.ana, thread, "/a b n:1")
	if err != nil {
		t.Fatal(err)
	}
	const viewAndSendInThreads = "274877907968"
	if !strings.Contains(string(in.event), `"app_permissions":"`+viewAndSendInThreads+`"`) {
		t.Errorf("the bot is told of other permissions, in %s", in.event)
	}
}

func TestIDsInAThreadRiseAndAreNotItsParents(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	channels := []*Channel{p.makeThread(), p.makeThread(), p.channel}

	used := map[string]bool{}
	for _, c := range channels {
		previous := c.ID
		for range 3 {
			id := p.send(c).ID
			if used[id] || id <= previous {
				t.Errorf("%s follows %s, and these are taken: %v", id, previous, used)
			}
			used[id] = true
			previous = id
		}
	}
}

func TestTheBotDeletesOnlyItsOwnMessages(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	own := p.send(p.channel)
	if err := p.Say(p.ana, p.channel, "hello"); err != nil {
		t.Fatal(err)
	}

	p.want(codeMissingPermissions, "DELETE", messagePath(p.newest(p.channel)), "")
	p.want(accepted, "DELETE", messagePath(own), "")
	p.want(codeUnknownMessage, "DELETE", messagePath(own), "")
}

func TestTheBotArchivesOnlyItsOwnThreads(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	others := p.AddChannel(p.channel.Guild, "chat")
	p.Edit(func() { others.Thread = true })

	p.want(codeMissingPermissions, "PATCH", "/channels/"+others.ID, toArchive)
	p.want(codeMissingPermissions, "PATCH", "/channels/"+p.channel.ID, toArchive)
	p.want(codeInvalidBody, "PATCH", "/channels/"+p.makeThread().ID, `{}`)
}

func TestAnArchivedThreadTakesNothingButASend(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	thread := p.makeThread()
	m := p.send(thread)
	p.want(accepted, "PATCH", "/channels/"+thread.ID, toArchive)

	p.want(codeThreadArchived, "PATCH", messagePath(m), someText)
	p.want(codeThreadArchived, "PATCH", "/channels/"+thread.ID, toArchive)
	if _, err := p.Run(p.ana, thread, "/a b n:1"); err == nil {
		t.Error("a command was sent from an archived thread")
	}

	p.send(thread)
	p.want(accepted, "PATCH", messagePath(m), someText)
}

func TestALockedThreadTakesNothing(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	thread := p.makeThread()
	m := p.send(thread)
	p.channel = thread
	callback, _ := p.ask()
	p.LockThread(thread, false)

	p.want(codeThreadLocked, "POST", messagesPath(thread.ID), someText)
	p.want(codeThreadLocked, "POST", callback, `{"type":4,"data":`+someText+`}`)
	p.want(codeThreadLocked, "PATCH", messagePath(m), someText)
	p.want(codeThreadLocked, "PATCH", "/channels/"+thread.ID, toArchive)
	if _, err := p.Run(p.ana, thread, "/a b n:1"); err == nil {
		t.Error("a command was sent from a locked thread")
	}
	if err := p.Say(p.ana, thread, "hello"); err == nil {
		t.Error("someone spoke in a locked thread")
	}
}

func TestTheBotHearsOfALockOrADeletionOnlyIfItIsTold(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	quiet := p.makeThread()
	loud := p.makeThread()

	p.LockThread(quiet, false)
	p.DeleteChannel(quiet, false)
	if got := p.lastEvent(); got.Name != "THREAD_CREATE" {
		t.Errorf("the bot heard %+v", got)
	}

	p.LockThread(loud, true)
	if got := p.lastEvent(); got.Name != "THREAD_UPDATE" || got.Data.ID != loud.ID || !got.Data.Metadata.Locked {
		t.Errorf("of the lock, the bot heard %+v", got)
	}
	p.DeleteChannel(loud, true)
	if got := p.lastEvent(); got.Name != "THREAD_DELETE" || got.Data.ID != loud.ID || got.Data.Parent != p.channel.ID {
		t.Errorf("of the deletion, the bot heard %+v", got)
	}
}

func TestThreadsGoOneByOneOrWithTheirParent(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	first := p.makeThread()
	second := p.makeThread()
	third := p.makeThread()

	p.DeleteChannel(second, false)
	if got := p.Threads(p.channel); !slices.Equal(got, []*Channel{first, third}) {
		t.Errorf("the threads are %v", got)
	}

	p.DeleteChannel(p.channel, false)
	p.want(codeUnknownChannel, "POST", messagesPath(first.ID), someText)
	if got := p.Threads(p.channel); len(got) != 0 {
		t.Errorf("a deleted channel has the threads %v", got)
	}
}
