package delivery_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
)

func TestAPlayerWithClosedDMsIsToldOnceAndNotTriedAgain(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeCannotDM}
	bob, gabriel, alice := h.Trio()
	dan := h.User("Dan")
	h.Discord.Edit(func() { gabriel.ClosedDMs = true })
	h.Want(h.Table("format:match", bob, gabriel, alice, dan),
		"DM to Bob", "DM to Alice", "DM to Dan", "!DM to Gabriel", "@Gabriel, I can't DM you. Press **My hand**")
	h.Want(h.Press(gabriel, "My hand"), "only Gabriel", "Your hand")
	h.Press(gabriel, "1 Low")
	h.Want(h.Press(alice, "Liar!"), "DM to Bob", "!can't DM")
	if n := len(h.Discord.Refusals()); n != 1 {
		t.Errorf("Gabriel's DMs were tried %d times", n)
	}
}

func TestASlowDMDelaysNothing(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Join")

	release := make(chan struct{})
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if c.Route == "/users/@me/channels" {
			<-release
		}
		discord.ServeHTTP(w, r)
	})

	clickAndAwait := func(u bottest.User, label, nextLabel string) {
		button, _ := bottest.Labelled(h.Live(), label)
		_, err := h.Discord.Click(u, h.Live(), button.ID)
		h.Must(err)
		h.Await("the next move", func() bool { return h.Offers(nextLabel) })
	}
	clickAndAwait(ana, "Deal", "1 Low")
	clickAndAwait(ben, "1 Low", "Liar!")
	h.Want(h.Transcribe("with the DMs stuck"), "Ben bids", "!DM to")

	close(release)
	if got := h.WakeDue("once they are free"); strings.Count(got, "DM to") != 2 {
		t.Errorf("got:\n%s", got)
	}
}

func TestAHandThatIsReplacedWhileItWaitsIsDropped(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.LimitWindow = 2 * time.Second })
	ana, ben := h.User("Ana"), h.User("Ben")

	// Five DMs use up the rate limit of Ana's DM channel, so that her next hands must wait.
	for range 5 {
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}

	clickAndAwait := func(u bottest.User, label string) {
		clicked := h.Live()
		button, _ := bottest.Labelled(clicked, label)
		_, err := h.Discord.Click(u, clicked, button.ID)
		h.Must(err)
		h.Await("the move", func() bool { return h.Live().ID > clicked.ID })
	}
	for range 2 {
		clickAndAwait(ana, "Draw")
		clickAndAwait(ben, "Red")
	}
	clickAndAwait(ana, "Draw")

	got := h.WakeDue("once the channel is free")
	if n := strings.Count(got, "DM to Ana"); n != 1 {
		t.Fatalf("Ana got %d DMs, want 1:\n%s", n, got)
	}
	_, dm, _ := strings.Cut(got, "DM to Ana")
	newestCard := bottest.CardPattern.FindString(h.Press(ana, "My card"))
	h.Want(dm, "You drew "+newestCard)
}

// failToOpenDMs makes Discord refuse the next few calls that open a DM channel.
func failToOpenDMs(h *bottest.Harness, times int, refusal fakediscord.Refusal) {
	h.ExpectedRefusals = []int{refusal.Code}
	h.Discord.Fail(fakediscord.Fault{Route: "/users/", Times: times, Refusal: refusal})
}

func TestSendingThatIsOffForNowIsTriedAgain(t *testing.T) {
	t.Parallel()
	restBriefly := func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Rest = time.Millisecond }
	for _, code := range []int{codeOpeningDMsTooFast, codeSendingSwitchedOff, codeFeatureSwitchedOff} {
		h := bottest.New(t, restBriefly)
		failToOpenDMs(h, 4, fakediscord.Refusal{Status: http.StatusForbidden, Code: code})
		h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "!DM")
		h.Want(h.Pass(10*time.Second), "DM to Ana")
	}
}

func TestADMThatFailsForANewReasonIsLogged(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	failToOpenDMs(h, 1, fakediscord.Refusal{Status: http.StatusBadRequest, Code: 59999, Why: "Something new"})
	h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "can't DM you")
	h.Want(h.Log.String(), "59999: Something new")
}

func TestAMatchOfSixWhoReadTheirHandsInTheChannelTakesSixGlobalCalls(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	var users []bottest.User
	for _, name := range []string{"Ana", "Ben", "Cleo", "Dev", "Eve", "Finn"} {
		users = append(users, h.User(name))
	}
	// In this first game the bot learns everyone's DM channel.
	h.Table("", users...)
	h.PlayRound(users...)

	h.Discord.TakeCalls()
	h.Table("format:match", users...)
	for _, u := range users {
		h.Press(u, "My hand")
	}
	h.Want(h.Pass(4*time.Minute), "⏳")
	rounds := 0
	for !h.Offers("Rematch") {
		h.PlayRound(users...)
		h.Pass(game.ReadingTime)
		rounds++
	}

	if calls := h.GlobalCalls(); calls != len(users) || rounds < 25 {
		t.Errorf("%d rounds took %d global calls", rounds, calls)
	}
}

func TestATimeOutTakesNoGlobalCall(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Table("", h.User("Ana"), h.User("Ben"))

	h.Discord.TakeCalls()
	h.Want(h.Pass(4*time.Minute)+h.Pass(time.Minute), "Ana wins")
	if calls := h.GlobalCalls(); calls != 0 {
		t.Errorf("the warning and the time-out took %d global calls", calls)
	}
}

func TestTheFirstHandOfEachGameComesByDM(t *testing.T) {
	t.Parallel()
	for _, options := range []string{"", "format:match", "rounds:3"} {
		h := bottest.New(t)
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("", ana, ben)
		h.Press(ana, "My hand")
		h.PlayRound(ana, ben)

		h.Want(h.Table(options, ana, ben), "only Ana", "DM to Ana", "!only Ben", "DM to Ben")
	}
}

func TestASeriesSendsDMsToNewcomersAndToThoseWhoHaveNotAskedForAHand(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Table("", ana, cleo)
	h.Press(cleo, "My hand")
	h.PlayRound(ana, cleo)

	h.Table("rounds:3", ana, ben)
	h.Press(ana, "My hand")
	h.PlayRound(ana, ben)
	h.Press(cleo, "Join")
	h.Want(h.Pass(10*time.Second), "only Ana", "!DM to Ana", "!only Ben", "DM to Ben", "only Cleo", "DM to Cleo")

	h.PlayRound(ana, ben, cleo)
	h.Want(h.Pass(10*time.Second), "!DM to Ana", "DM to Ben", "only Cleo", "!DM to Cleo")
}

func TestEveryShuffleCardComesByDMAndInTheChannel(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Want(h.Run(ana, "/shuffle draw"), "only Ana", "DM to Ana")
	h.Press(ana, "My card")
	h.Press(ben, "Red")
	h.Want(h.Press(ana, "Draw"), "only Ana", "DM to Ana")
}

func TestAHandThatTheChannelCannotShowComesByDM(t *testing.T) {
	t.Parallel()
	spoilers := map[string]func(*bottest.Harness){
		"the follow-up fails": func(h *bottest.Harness) { h.Outage(bottest.IsFollowUp) },
		"the token is old":    func(h *bottest.Harness) { h.Advance(15 * time.Minute) },
		"the bot restarts":    func(h *bottest.Harness) { h.Restart(0) },
	}
	for name, spoil := range spoilers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			bob, gabriel, alice := h.Trio()
			h.Table("format:match timer:off", bob, gabriel, alice)
			h.Press(bob, "My hand")
			spoil(h)
			h.Want(h.PlayRound(bob, gabriel, alice), "!only Bob", "DM to Bob")
		})
	}
}

func TestTheHandLeftAfterADiscardComesByDMOnlyIfItCouldNotBeShown(t *testing.T) {
	t.Parallel()
	const menu = "Choose 2 to discard"
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("pick:true", bob, gabriel, alice)
	h.Press(bob, "My hand")
	h.Press(gabriel, "My hand")
	got := h.Press(bob, menu, "0", "1")
	if strings.Count(got, "Your hand:") != 1 || strings.Contains(got, "DM to") {
		t.Errorf("got:\n%s", got)
	}

	h.Outage(func(c fakediscord.Call) bool { return !c.Global })
	h.Want(h.Press(gabriel, menu, "0", "1"), "DM to Gabriel")
}

// seesHand reports whether a channel has a message with a hand that only the user can see.
func seesHand(h *bottest.Harness, u bottest.User, channel *fakediscord.Channel) bool {
	_, found, _ := h.Discord.Newest(channel, func(m bottest.Message) bool { return m.Only == u.ID && len(m.Files) > 0 })
	return found
}

// dealWithoutWaiting deals a round, and returns without waiting for its hands to be sent.
func dealWithoutWaiting(h *bottest.Harness, host, guest bottest.User) {
	run := func(u bottest.User, command string) {
		in, err := h.Discord.Run(u, h.Channel, command)
		h.Must(err)
		<-in.Answered
	}
	run(host, "/liarscard start")
	run(guest, "/liarscard join")
	run(host, "/liarscard deal")
}

func TestAHandWhoseDMIsSlowIsShownInTheChannelAndTheDMFollows(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Patience = time.Millisecond })
	ana, ben := h.User("Ana"), h.User("Ben")
	held, release := context.WithCancel(t.Context())
	defer release()
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if c.Global {
			<-held.Done()
		}
		discord.ServeHTTP(w, r)
	})

	dealWithoutWaiting(h, ana, ben)
	h.Await("both hands", func() bool { return seesHand(h, ana, h.Channel) && seesHand(h, ben, h.Channel) })
	h.Want(h.Transcribe("with the DMs stuck"), "!DM to")

	release()
	h.Want(h.WakeDue("once they are free"), "DM to Ana", "DM to Ben", "!only")
}

func TestAHandThatIsReplacedWhileItsDMIsStuckIsNotShownInTheChannel(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start format:match")
	h.Press(ben, "Join")
	held, release := context.WithCancel(t.Context())
	defer release()
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if c.Route == "/users/@me/channels" {
			<-held.Done()
		}
		discord.ServeHTTP(w, r)
	})

	runAndAwait := func(u bottest.User, command, prompt string) {
		_, err := h.Discord.Run(u, h.Channel, command)
		h.Must(err)
		h.Await(prompt, func() bool { return strings.Contains(h.Live().Content, prompt) })
	}
	runAndAwait(ana, "/liarscard deal", "opens: 10 cards")
	runAndAwait(ben, "/liarscard bid 1 low", "your move")
	runAndAwait(ana, "/liarscard call", "opens: 9 cards")

	release()
	h.Want(h.WakeDue("once the DMs are free"), "Your hand for round 2", "!Your hand for round 1")
}

func TestAHandWhoseDMFailsForNowIsShownInTheChannelOnce(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Outage(bottest.IsChannelPost)
	h.Want(h.Table("", h.User("Ana"), h.User("Ben")), "only Ana", "only Ben", "!DM to")

	h.Discord.Intercept(nil)
	h.Want(h.Pass(10*time.Second), "DM to Ana", "DM to Ben", "!only")
}

func TestBehindALongQueueAHandIsShownAtOnceAndOneThatCannotBeShownGoesFirst(t *testing.T) {
	t.Parallel()
	// The bot's patience outlasts the test's, so only a wait that the bot foresees can show a hand in time.
	const (
		perSecond = 2
		patience  = 2 * bottest.Patience
		queued    = 300
	)
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.World.Pace.PerSecond = perSecond
		h.World.Pace.Patience = patience
	})
	defer h.Bot.Tasks.Stop(0)
	for range queued {
		job := discord.Job{Scope: bottest.ID(h.Guild), Priority: discord.Copy}
		user := bottest.ID(h.User("Sailor").ID)
		h.Bot.Tasks.Go(func(ctx context.Context) { _, _ = h.Bot.Client.OpenDM(ctx, job, user) })
	}
	h.Await("the queue to fill", func() bool { return h.Bot.Client.WouldWait(bottest.ID(h.Guild), 0) })

	ana, ben := h.User("Ana"), h.User("Ben")
	dealWithoutWaiting(h, ana, ben)
	h.Await("both hands", func() bool { return seesHand(h, ana, h.Channel) && seesHand(h, ben, h.Channel) })

	cleo, dev := h.User("Cleo"), h.User("Dev")
	h.Channel = h.AddChannel("other")
	h.Outage(bottest.IsFollowUp)
	dealWithoutWaiting(h, cleo, dev)
	h.Await("Cleo's DM", func() bool { return seesHand(h, cleo, h.Discord.DM(cleo)) })
	h.Await("Dev's DM", func() bool { return seesHand(h, dev, h.Discord.DM(dev)) })
	h.Want(h.Transcribe("with the copies waiting"), "!DM to Ana", "!DM to Ben")
}

func TestAWaitingCopyDoesNotHoldUpADMToTheSamePlayer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.PerSecond = 5 })
	defer h.Bot.Tasks.Stop(0)
	ana := h.User("Ana")
	needed := discord.Job{Scope: bottest.ID(h.Guild), Priority: discord.DM}
	channel, err := h.Bot.Client.OpenDM(t.Context(), needed, bottest.ID(ana.ID))
	h.Must(err)

	asCopy := discord.Job{Scope: needed.Scope, Priority: discord.Copy}
	for i := range 40 {
		h.Bot.Tasks.Go(func(ctx context.Context) {
			_, _ = h.Bot.Client.Post(ctx, asCopy, channel, chat.Message{Content: "copy"}, fmt.Sprint(i))
		})
	}
	dms := func() []bottest.Message {
		seen, _ := h.Discord.Seen(nil)
		return seen
	}
	h.Await("the first copies", func() bool { return len(dms()) >= 3 })
	_, err = h.Bot.Client.Post(t.Context(), needed, channel, chat.Message{Content: "hand"}, "hand")
	h.Must(err)

	if ahead := slices.IndexFunc(dms(), func(m bottest.Message) bool { return m.Content == "hand" }); ahead > 30 {
		t.Errorf("the hand came after %d copies", ahead)
	}
}

func TestAskingForAShufflesCardStopsNoDMOfAnotherGame(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ana, "My card")
	h.Run(ana, "/shuffle stop")

	h.Table("format:match", ana, ben)
	h.Bid(ben, "1 Low")
	h.Want(h.Press(ana, "Liar!")+h.Pass(time.Minute), "DM to Ana")
}
