package command_test

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

func TestARepeatedDeliveryIsOneMove(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{bottest.AlreadyAcknowledged}
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")
	in, err := h.Discord.Run(ana, h.Channel, "/shuffle guess red")
	for range 7 {
		h.Discord.Redeliver(in)
	}
	h.Settle(in, err)
	h.Restart(0)
	h.Discord.Redeliver(in)
	h.Pass(5 * time.Second)
	h.Discord.Redeliver(in)

	h.Run(ana, "/liarscard start")
	add, _ := bottest.Labelled(h.Live(), "Add computer")
	in, err = h.Discord.Click(ana, h.Live(), add.ID)
	h.Discord.Redeliver(in)
	h.Settle(in, err)

	// One card was guessed, and one computer was added. A second computer would be named Barnacle.
	h.Run(ana, "/shuffle table")
	h.Want(h.Transcript.String(), "Card 2 of", "!Card 3 of", "Polly 🤖\n", "!Barnacle")
}

func TestOnlyAReplayThatCanStillBeAnsweredIsPlayed(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{bottest.UnknownInteraction}
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")

	// Discord replays all three guesses when the bot resumes, but only the last is recent enough to be answered.
	h.Discord.Silence()
	var last *fakediscord.Interaction
	for range 3 {
		h.Advance(10 * time.Second)
		last, _ = h.Discord.Run(ana, h.Channel, "/shuffle guess red")
	}
	h.Discord.Disconnect(0)
	h.Settle(last, nil)
	h.Want(h.Transcribe("the resume"), "Card 2 of", "!Card 3 of")
}

func TestADoubleClickIsOneMove(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	doubleClick := func(u bottest.User, label string) {
		m := h.Live()
		button, _ := bottest.Labelled(m, label)
		first, err := h.Discord.Click(u, m, button.ID)
		h.Settle(h.Discord.Click(u, m, button.ID))
		h.Settle(first, err)

		// One click makes the move in public, and the other is refused in private.
		got := h.Transcribe("twice")
		if strings.Count(got, "  #games") != 1 || strings.Count(got, "  only ") != 1 {
			t.Errorf("two presses of %s gave:\n%s", label, got)
		}
	}
	doubleClick(ben, "1 Low")
	doubleClick(ana, "Liar!")
	h.WantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
}

func TestALateAnswerIsDeferredInPrivate(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, opts *fakediscord.Options) {
		opts.Now = time.Now
		h.World.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			// Discord allows three seconds for the first answer.
			time.Sleep(3100 * time.Millisecond)
			return deck
		}
	})
	got := h.Run(h.User("Ana"), "/shuffle draw")
	h.Want(got, "only Ana\n", "!thinking", "#games\n    **Liar's Shuffle**", "DM to Ana")
}

func TestUnknownControlsAreAnswered(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard start")
	game := strings.Split(h.Live().Controls()[0].ID, "/")[1]
	controls := []string{
		"poker/1/0/fold/",
		"liarscard/" + game + "/0/bid/many",
		"shuffle/" + game + "/0/guess/red",
		"liarscard/" + game + "/0/review/",
		"x",
	}
	for _, control := range controls {
		m := bottest.WithButton(h.Live(), "?", control)
		h.Want(h.PressOn(ana, m, "?"), "only Ana", "!went wrong")
	}
}

func TestARefusedAnswerIsFollowedByAPlainerOne(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{bottest.BlockedByAutoMod}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Discord.Filter("hand.png")
	h.Want(h.Press(ana, "My hand"), "only Ana", "Your hand", "!.png")
	h.Discord.Filter("ranked games")
	h.Want(h.Run(ana, "/liarscard stats"), "only Ana", "wouldn't take my answer")
}

func TestAModalReachesItsControlsRoute(t *testing.T) {
	t.Parallel()
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(disktest.New())))
	o.Do(1, bottest.Typed("highcard start"))
	o.Do(2, bottest.Typed("highcard join"))
	_, posts := o.Do(1, bottest.Typed("highcard deal"))
	button := posts[0].Rows[0].Buttons[1]
	_, posts = o.Do(2, chat.Interaction{Kind: chat.Submit, Control: button.ID, Values: []string{"swap"}})
	if len(posts) != 1 || !strings.Contains(posts[0].Content, "has chosen") {
		t.Errorf("got %+v", posts)
	}
}

func TestPermissions(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{bottest.MissingPermissions}
	ana, ben := h.User("Ana"), h.User("Ben")
	allow := func(thread bool, may int64) {
		h.Discord.Edit(func() { h.Channel.Thread, h.Channel.BotMay = thread, may })
	}
	allow(false, 0)
	h.Want(h.Run(ana, "/liarscard start"), "only Ana", "**View Channel** and **Send Messages**")
	allow(true, fakediscord.View|fakediscord.Send)
	h.Want(h.Run(ana, "/shuffle draw"), "only Ana", "I need **Send Messages in Threads**")

	allow(true, fakediscord.View|fakediscord.SendInThreads)
	h.Table("", ana, ben)
	h.Want(h.Press(ben, "My hand"), "Your hand", "!.png")
	h.Press(ben, "1 Low")

	// The outage delays the reveal, which is then posted with no interaction to list the bot's permissions.
	// The bot tries to attach the picture, is refused, and posts the text alone.
	h.Outage(bottest.IsPost)
	h.Press(ana, "Liar!")
	h.Discord.Intercept(nil)
	h.Want(h.Pass(10*time.Second), "a liar on", "!.png")
}
