package fakediscord

import "testing"

func TestAnAnswerSaysWhatItAnswers(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	callback, _ := p.ask()
	p.want(accepted, "POST", callback, `{"type":4,"data":{"content":"asked","components":[
		{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"}]}]}}`)
	seen, _ := p.Seen(p.ana)

	click, err := p.Click(p.ben, seen[0], "go")
	if err != nil {
		t.Fatal(err)
	}
	p.want(accepted, "POST", "/interactions/"+click.ID+"/"+click.Token+"/callback", `{"type":4,"data":{"content":"a"}}`)
	p.want(accepted, "POST", "/webhooks/"+BotID+"/"+click.Token, `{"content":"follow-up"}`)
	p.want(accepted, "POST", messagesPath(p.channel.ID), `{"content":"post"}`)

	seen, _ = p.Seen(p.ana)
	asked, answer, followUp, post := seen[0], seen[1], seen[2], seen[3]
	if asked.Command != "/a b" || asked.CommandUser != p.ana.ID || asked.RepliesTo != "" {
		t.Errorf("the answer to a command is %+v", asked)
	}
	if answer.RepliesTo != asked.ID || answer.Command != "" {
		t.Errorf("the answer to a click is %+v", answer)
	}
	if followUp.RepliesTo != answer.ID {
		t.Errorf("the follow-up is %+v", followUp)
	}
	if post.RepliesTo != "" {
		t.Errorf("the channel post is %+v", post)
	}
}
