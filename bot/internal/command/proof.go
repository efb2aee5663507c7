package command

import (
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/internal/proof"
)

// ShowProof gives anyone the line that deals a finished game again.
var ShowProof = Route{Action: game.AskProof, AllowsBanned: true, Run: showProof}

func showProof(r *Request) error {
	line, err := proof.Unpack(r.Arg, r.description().ProofTermNames())
	if err != nil {
		return ErrUnknown
	}
	r.Page.Line("command.proof", text.Fields{"Proof": line})
	return nil
}
