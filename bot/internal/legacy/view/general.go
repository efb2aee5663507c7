package view

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
)

// Short answers.
var (
	Done        = say("Done.")
	Unknown     = say("I don't know that one. `/liarsbot help` lists what I can do.")
	ServersOnly = say("Games are played in a server's channels. DMs are just for reading your cards.")
	NeedsStake  = say("A `currency` needs a `stake` to go with it.")
	Forgotten   = say("Your records in this server are erased.")
	Kept        = say("Nothing was erased.")
)

// Help introduces the bot.
var Help = prose(`**Liar's Card** is Liar's Dice with playing cards, for 2 to 20. Bid on what all the hands hold, or call the last bid a lie.
{/liarscard start} opens a table. Add {computers} to play alone.

**Liar's Shuffle** is a slow duel for two. One draws a card and swears to its colour; the other decides whether to believe it.
{/shuffle draw} starts one, and {/shuffle solo} plays the computer.

Each has {rules}, {stats} and {leaderboard}. {/liarsbot games} lists your open games, and {/liarsbot dms} turns my DMs off.
-# For each server I store your Discord id and name, your games, results and play debts. I can't read your messages. {/liarsbot forget} erases you.`)

// Rules explains a game.
func Rules(kind table.Kind) chat.Message {
	if kind == table.Shuffle {
		return prose(shuffleRules)
	}
	return prose(cardRules)
}

const cardRules = `**Liar's Card**
Everyone gets five hidden cards. Suits don't matter, only the category:
**Low** 2 3 4 · **Mid** 5 6 7 · **High** 8 9 10 · **Figure** J Q K A

A bid such as **3 Mid** claims that all the hands together hold at least three Mid cards. The first bid is in Low. On your turn:
• **Raise** the count, or step up one category, or both. Neither ever goes down.
• Or call **Liar!** All hands are shown. If the cards are there, the bidder wins. If not, you do.

Leave or run out of time and you lose, but your cards still count.

**Options for {/liarscard start}**
• {pick}: draw two extra cards and discard two.
• {deck:spanish}: six cards each. **Low** 2 3 · **Mid** 4 5 · **High** 6 7 · **Figure** Sota Caballo · **Crown** Rey As
• {format:match}: a round's loser drops a card. The last player with cards wins.
• {stake}: each loser owes the winner. Play debts only.
-# A game by Gabriel: <https://gboncoffee.dev.br/posts/liars-card.html>`

const shuffleRules = `**Liar's Shuffle**
The Liar draws a card in secret. Its suit says what they must argue:
♥ hearts: red, the truth
♠ spades: red, a lie
♣ clubs: black, the truth
♦ diamonds: black, a lie

Talk it over for as long as you like. Then the Decider names the true colour. A right guess goes on the success pile, a wrong one on the failure pile.
When the deck runs out, more successes win it for the Decider, and more failures for the Liar.

There is no timer: only the Liar says when to draw. For a card a day through April, start with {/shuffle draw cards:30} and set a {/shuffle ritual}.
-# From V Buckenham's blog: <https://blog.vbuckenham.com/play-pril-day-1-fool>`

// Games lists a player's open games.
func Games(games []table.Public, user chat.ID, page int) chat.Message {
	if len(games) == 0 {
		return say("You have no open games here. Try `/liarscard start` or `/shuffle draw`.")
	}
	lines := make([]string, len(games))
	for i, t := range games {
		state := "waiting for others"
		if t.WaitsOn(user) {
			state = "**your move**"
		} else if !t.Dealt() {
			state = "in the lobby"
		}
		lines[i] = fmt.Sprintf("[%s](<%s>) in <#%s>: %s", gameOf(t.Kind).title, link(t), t.Channel, state)
	}
	return paged("**Your games**", lines, Control{Scope: General, Action: MyGames}, page)
}

// DMs confirms a player's choice.
func DMs(enabled bool) chat.Message {
	if enabled {
		return say("Your cards from this server will come by DM.")
	}
	return say("No more DMs from this server. **My hand** and **My card** show your cards.")
}

// ConfirmForget asks before erasing.
func ConfirmForget() chat.Message {
	m := say("This erases your results, ratings, debts (owed and owing) and finished games in this server, and takes you out of any open game. It can't be undone.")
	m.Rows = []chat.Row{row(
		chat.Button{Label: "Erase my records", Style: chat.Danger, ID: Control{Scope: General, Action: Forget}.String()},
		chat.Button{Label: "Keep them", Style: chat.Secondary, ID: Control{Scope: General, Action: Cancel}.String()},
	)}
	return m
}

// prose lets a raw string hold code, which it writes as {this}.
func prose(text string) chat.Message {
	return say("%s", strings.NewReplacer("{", "`", "}", "`").Replace(text))
}
